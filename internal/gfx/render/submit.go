//go:build cgo

package render

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/occlusion"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/scene"
)

// buildQueue uploads the meshes that have changed, and fills and sorts the render queue.
func (r *Renderer) buildQueue() {
	r.queue.reset()
	for i := range r.scene.Objects {
		m := r.mesh(r.scene.Objects[i].Mesh)
		r.yield()
		r.queue.add(r.scene, i, m)
	}
	r.queue.sort(r.scene.Camera.Pose.At)
}

// drawOccluders prepares occlusion culling for the current projection, which is that of a view that shows the static items.
func (r *Renderer) drawOccluders(v *scene.View) {
	if v.Clip.Normal != (geom.Vec3{}) {
		return // An occluder behind the plane, such as the wall that a mirror hangs on, would hide everything.
	}
	view := occlusion.View{Eye: v.Eye, Low: v.Low, High: v.High, ToClip: r.frame.block[0].toClip}
	r.drawList.occluders.Draw(privileged.Of(r.scene).Baked().Occluders, view, r.scene.Camera.Pose.At)
}

// drawItems culls items against the current projection, and submits a draw call for each batch. The function prepare
// is given the batch's first item, and makes a program current for it.
func (r *Renderer) drawItems(items []item, filter drawFilter, prepare func(it *item) *program) {
	l := &r.drawList
	filter.foregroundFirst = !filter.shadowPass && !r.offScreen
	l.build(items, r.queue.rows, &r.frame.block[0].toClip, filter)
	for _, b := range l.batches {
		rows := l.rows[b.rowsFrom:b.rowsTo]
		stride := b.first.to - b.first.from
		p := prepare(b.first)
		p.stride.SetInt(int32(stride))
		r.instances.upload(rows)
		array := b.first.mesh.array
		if b.first.mesh.isPooled() {
			array = r.pool.array
		}
		if b.first.mesh.lacksGlow {
			gpu.ZeroAttribute(glowLocation)
		}
		if instances := len(rows) / stride; instances > 1 {
			array.DrawInstanced(l.counts[b.rangesFrom], instances)
		} else {
			array.DrawRanges(l.counts[b.rangesFrom:b.rangesTo], l.offsets[b.rangesFrom:b.rangesTo])
		}
		r.calls++
		r.feedRasteriser()
		r.yield()
	}
}

// feedRasteriser flushes after every few triangles, so that a software renderer rasterises those on its other threads while
// this one transforms the rest. On a GPU a flush would only cost time.
func (r *Renderer) feedRasteriser() {
	const trianglesPerFlush = 3000
	if r.software && gpu.Triangles() >= r.flushedAt+trianglesPerFlush {
		r.flushedAt = gpu.Triangles()
		gpu.Flush()
	}
}

// instanceBuffer is the uniform buffer that holds one draw call's instance data.
type instanceBuffer struct {
	buffer   gpu.Buffer
	contents []vec4 // a copy, by which an identical upload is skipped
}

func newInstanceBuffer() instanceBuffer {
	b := instanceBuffer{buffer: gpu.NewBuffer(gpu.UniformBuffer)}
	b.allocate()
	b.buffer.BindBlock(instanceBinding)
	return b
}

func (b *instanceBuffer) allocate() {
	b.buffer.Allocate(maxInstanceRows*gpu.SizeOf[vec4](), gpu.Stream)
}

func (b *instanceBuffer) upload(rows []vec4) {
	if slices.Equal(rows, b.contents) {
		return
	}
	b.contents = append(b.contents[:0], rows...)
	b.allocate() // With fresh storage, the write need not wait for the last draw call.
	b.buffer.Write(0, gpu.Bytes(rows))
}
