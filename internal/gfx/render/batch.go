//go:build cgo

package render

import (
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/flinch-game/flinch/geom"
)

// batch is the input of one draw call: either instances of one mesh, or the visible index ranges of large meshes.
type batch struct {
	buffer  uint32
	first   *item
	rows    []vec4
	sent    []vec4 // what the buffer holds
	counts  []int32
	offsets []uintptr
}

const (
	batchRows = 1024 // as in instancing.glsl
	rowBytes  = 16
)

// drawFilter selects the items that a pass draws, and the program for them.
type drawFilter struct {
	minRadius  float32                 // Items with a smaller bounding sphere are skipped.
	prepare    func(it *item) *program // It is called with the first item of each batch.
	shadowPass bool                    // A shadow pass batches across materials.
}

// drawItems does frustum culling against the current projection, and draws the visible items in as few calls as their order
// allows.
func (r *Renderer) drawItems(items []item, s drawFilter) {
	b, toClip := &r.queue.batch, &r.frame.block[0].toClip
	view := frustumOf(toClip)
	for i := range items {
		it := &items[i]
		if s.shadowPass && it.NoShadow || it.sphere.radius < s.minRadius || !view.intersectsSphere(it.sphere.at, it.sphere.radius) {
			continue
		}
		rows, large := r.queue.rows[it.from:it.to], it.mesh.isLarge()
		alike := b.first != nil && r.arrayOf(b.first.mesh) == r.arrayOf(it.mesh) && (s.shadowPass || b.first.Material == it.Material)
		switch {
		case alike && large && slices.Equal(b.rows, rows): // another part of the same thing, or of the pool
			b.addVisible(it, toClip)
		case alike && !large && b.first.part == it.part && it.part.From == 0 && len(b.rows)+len(rows) <= batchRows:
			b.rows = append(b.rows, rows...)
		default:
			r.flush(s)
			b.first, b.rows = it, append(b.rows, rows...)
			if large {
				b.addVisible(it, toClip)
			} else {
				b.addRun(it.part.From, it.part.To)
			}
		}
	}
	r.flush(s)
}

func (r *Renderer) arrayOf(m *mesh) uint32 {
	if m.isPooled() {
		return r.pool.array
	}
	return m.array
}

func (b *batch) addVisible(it *item, toClip *geom.Mat4) {
	local := toClip.Mul(it.Pose.Matrix())
	view, first := frustumOf(&local), it.mesh.allocation.indices.from
	for c := it.part.From / clusterSize; c*clusterSize < it.part.To; c++ {
		if view.intersectsBox(&it.mesh.clusters[c]) {
			b.addRun(first+max(c*clusterSize, it.part.From), first+min((c+1)*clusterSize, it.part.To))
		}
	}
}

func (b *batch) addRun(from, to int) {
	const indexBytes = 4
	if last := len(b.counts) - 1; last >= 0 && b.offsets[last]+indexBytes*uintptr(b.counts[last]) == indexBytes*uintptr(from) {
		b.counts[last] += int32(to - from)
		return
	}
	b.counts, b.offsets = append(b.counts, int32(to-from)), append(b.offsets, indexBytes*uintptr(from))
}

func (r *Renderer) flush(s drawFilter) {
	b := &r.queue.batch
	if len(b.counts) > 0 {
		stride := b.first.to - b.first.from
		gl.Uniform1i(s.prepare(b.first).stride, int32(stride))
		b.sendRows()
		gl.BindVertexArray(r.arrayOf(b.first.mesh))
		if instances := len(b.rows) / stride; instances > 1 {
			gl.DrawElementsInstanced(gl.TRIANGLES, b.counts[0], gl.UNSIGNED_INT, nil, int32(instances))
		} else {
			gl.MultiDrawElements(gl.TRIANGLES, &b.counts[0], gl.UNSIGNED_INT, (*unsafe.Pointer)(unsafe.Pointer(&b.offsets[0])), int32(len(b.counts)))
		}
		r.calls++
		r.yield()
	}
	b.first = nil
	b.rows = b.rows[:0]
	b.counts = b.counts[:0]
	b.offsets = b.offsets[:0]
}

// allocate binds the buffer and gives it fresh storage, so that no write waits for a draw that reads the old.
func (b *batch) allocate() {
	gl.BindBuffer(gl.UNIFORM_BUFFER, b.buffer)
	gl.BufferData(gl.UNIFORM_BUFFER, batchRows*rowBytes, nil, gl.STREAM_DRAW)
}

func (b *batch) sendRows() {
	if !slices.Equal(b.rows, b.sent) {
		b.sent = append(b.sent[:0], b.rows...)
		b.allocate()
		gl.BufferSubData(gl.UNIFORM_BUFFER, 0, len(b.rows)*rowBytes, unsafe.Pointer(&b.rows[0]))
	}
}
