//go:build cgo

package render

import (
	"cmp"

	"github.com/go-gl/gl/v3.3-core/gl"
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
	const largest = 8192 // The render scale is reduced to stay within this many pixels a side.
	scale = min(scale, max(1, largest/float32(max(out.width, out.height))))
	l := layout{width: max(1, int32(float32(out.width)*scale)), height: max(1, int32(float32(out.height)*scale)), format: gl.RGBA8, depth: true}
	if !d.hdr {
		if f.multisampled.framebuffer != 0 {
			f.multisampled.free()
			f.resolved.free()
		}
		if scale == 1 {
			return out, nil
		}
		return &f.resolved, f.resolved.shape(l)
	}
	l.format, l.samples = gl.R11F_G11F_B10F, d.samples
	err := f.multisampled.shape(l)
	l.samples, l.depth = 0, false
	err = cmp.Or(err, f.resolved.shape(l))
	// The bloom pyramid is about the same size at any resolution, so that a glow covers the same share of the screen.
	l.width, l.height = l.width*min(l.height, 720)/l.height, min(l.height, 720)
	for i := range f.bloom {
		l.width, l.height = max(1, l.width/2), max(1, l.height/2)
		err = cmp.Or(err, f.bloom[i].shape(l))
	}
	return &f.multisampled, err
}

// postProcess resolves multisampling and applies bloom and tone mapping. Without HDR it only rescales the image. It leaves
// the output bound.
func (r *Renderer) postProcess(world, out *surface) {
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.BLEND)
	f := &r.post
	if !r.preset.hdr {
		if world != out {
			world.copyTo(out, gl.LINEAR)
			out.bind()
		}
		return
	}
	world.copyTo(&f.resolved, gl.NEAREST)
	r.bloom()
	out.bind()
	r.use(programKey{name: "tonemap"})
	bind(patternUnit, gl.TEXTURE_2D, f.resolved.texture)
	bind(bloomUnit, gl.TEXTURE_2D, f.bloom[0].texture)
	r.drawFullscreen()
}

// bloom downsamples the light above the threshold through the pyramid, and then adds each level to the next larger one.
func (r *Renderer) bloom() {
	p, f := r.use(programKey{name: "bloom"}), &r.post
	blur := func(from, to *surface, threshold, share float32) {
		to.bind()
		bind(patternUnit, gl.TEXTURE_2D, from.texture)
		gl.Uniform4f(p.values, 0.5/float32(min(from.width, to.width)), 0.5/float32(min(from.height, to.height)), threshold, share)
		r.drawFullscreen()
	}
	blur(&f.resolved, &f.bloom[0], bloomThreshold, 1)
	for i := 1; i < len(f.bloom); i++ {
		blur(&f.bloom[i-1], &f.bloom[i], 0, 1)
	}
	gl.Enable(gl.BLEND)
	blend(gl.ONE, gl.ONE)
	for i := len(f.bloom) - 1; i > 0; i-- {
		blur(&f.bloom[i], &f.bloom[i-1], 0, 0.95)
	}
	gl.Disable(gl.BLEND)
}

// drawFullscreen draws one triangle that covers the viewport, with the current program.
func (r *Renderer) drawFullscreen() {
	gl.BindVertexArray(r.quads.none)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
	r.calls++
}
