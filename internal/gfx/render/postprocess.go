//go:build cgo

package render

import (
	"cmp"

	"github.com/flinch-game/flinch/internal/gfx/gpu"
)

const bloomThreshold = 2.1 // A white surface in full sun stays below this.

// postTargets holds the render targets for post-processing.
type postTargets struct {
	window       surface
	multisampled surface
	resolved     surface
	bloom        [5]surface // each half the size of the last
}

// prepare sizes the targets for an output and a render scale, and returns the one into which to draw the world.
func (f *postTargets) prepare(out *surface, d *qualityPreset, scale float32) (*surface, error) {
	const maxSize = 8192 // The render scale is reduced to stay within this many pixels a side.
	scale = min(scale, max(1, maxSize/float32(max(out.width, out.height))))
	l := surfaceFormat{width: max(1, int32(float32(out.width)*scale)), height: max(1, int32(float32(out.height)*scale)), format: gpu.RGBA8, depth: true}
	if !d.hdr {
		if f.multisampled.framebuffer != 0 {
			f.multisampled.free()
			f.resolved.free()
		}
		if scale == 1 {
			return out, nil
		}
		return &f.resolved, f.resolved.allocate(l)
	}
	l.format = gpu.HDR
	l.samples = d.samples
	err := f.multisampled.allocate(l)
	l.samples = 0
	l.depth = false
	err = cmp.Or(err, f.resolved.allocate(l))
	// The bloom pyramid is about the same size at any resolution, so that a glow covers the same share of the screen.
	l.width, l.height = l.width*min(l.height, 720)/l.height, min(l.height, 720)
	for i := range f.bloom {
		l.width, l.height = max(1, l.width/2), max(1, l.height/2)
		err = cmp.Or(err, f.bloom[i].allocate(l))
	}
	return &f.multisampled, err
}

// postProcess resolves multisampling and applies bloom and tone mapping. Without HDR it only rescales the image. It leaves
// the output bound.
func (r *Renderer) postProcess(world, out *surface) {
	gpu.SetDepthTest(false)
	gpu.SetBlending(false)
	f := &r.post
	if !r.preset.hdr {
		if world != out {
			world.copyTo(out, gpu.Linear)
			out.bind()
		}
		return
	}
	world.copyTo(&f.resolved, gpu.Nearest)
	r.bloom()
	out.bind()
	r.use(programKey{name: "tonemap"})
	f.resolved.texture.Bind(patternUnit)
	f.bloom[0].texture.Bind(bloomUnit)
	r.drawFullscreen()
}

// bloom downsamples the light above the threshold through the pyramid, and then adds each level to the next larger one.
func (r *Renderer) bloom() {
	p := r.use(programKey{name: "bloom"})
	f := &r.post
	blur := func(from, to *surface, threshold, share float32) {
		to.bind()
		from.texture.Bind(patternUnit)
		p.values.SetVec4(0.5/float32(min(from.width, to.width)), 0.5/float32(min(from.height, to.height)), threshold, share)
		r.drawFullscreen()
	}
	blur(&f.resolved, &f.bloom[0], bloomThreshold, 1)
	for i := 1; i < len(f.bloom); i++ {
		blur(&f.bloom[i-1], &f.bloom[i], 0, 1)
	}
	gpu.SetBlending(true)
	gpu.SetBlendMode(gpu.BlendAdd)
	for i := len(f.bloom) - 1; i > 0; i-- {
		blur(&f.bloom[i], &f.bloom[i-1], 0, 0.95)
	}
	gpu.SetBlending(false)
}

// drawFullscreen draws one triangle that covers the viewport, with the current program.
func (r *Renderer) drawFullscreen() {
	r.quads.emptyArray.Draw(3)
	r.calls++
}
