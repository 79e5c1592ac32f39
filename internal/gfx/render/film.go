//go:build cgo

package render

import (
	"cmp"

	"github.com/go-gl/gl/v3.3-core/gl"
)

const bloomsAbove = 2.1 // white in full sun stays below it

// film is the surfaces between the world and the finished picture.
type film struct {
	window  surface
	samples surface
	light   surface
	bloom   [5]surface // each half the size of the last
}

// load returns the surface on which to draw the world, for a picture on another.
func (f *film) load(out *surface, d *detail, scale float32) (*surface, error) {
	const largest = 8192 // pixels a side; a larger scale gives way to it
	scale = min(scale, max(1, largest/float32(max(out.width, out.height))))
	l := layout{width: max(1, int32(float32(out.width)*scale)), height: max(1, int32(float32(out.height)*scale)), format: gl.RGBA8, depth: true}
	if !d.hdr {
		if f.samples.framebuffer != 0 {
			f.samples.free()
			f.light.free()
		}
		if scale == 1 {
			return out, nil
		}
		return &f.light, f.light.shape(l)
	}
	l.format, l.samples = gl.R11F_G11F_B10F, d.samples
	err := f.samples.shape(l)
	l.samples, l.depth = 0, false
	err = cmp.Or(err, f.light.shape(l))
	// The pyramid has much the same size for any picture, so that a glow spreads as far in each.
	l.width, l.height = l.width*min(l.height, 720)/l.height, min(l.height, 720)
	for i := range f.bloom {
		l.width, l.height = max(1, l.width/2), max(1, l.height/2)
		err = cmp.Or(err, f.bloom[i].shape(l))
	}
	return &f.samples, err
}

// develop turns the world's surface into the picture, and leaves that bound.
func (r *Renderer) develop(world, out *surface) {
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.BLEND)
	f := &r.film
	if !r.detail.hdr {
		if world != out {
			world.copyTo(out, gl.LINEAR)
			out.bind()
		}
		return
	}
	world.copyTo(&f.light, gl.NEAREST)
	r.bloom()
	out.bind()
	r.use(recipe{name: "finish"})
	bind(patternUnit, gl.TEXTURE_2D, f.light.texture)
	bind(bloomUnit, gl.TEXTURE_2D, f.bloom[0].texture)
	r.cover()
}

// bloom spreads what is brighter than white down the pyramid, and gathers it on the way back up.
func (r *Renderer) bloom() {
	p, f := r.use(recipe{name: "bloom"}), &r.film
	blur := func(from, to *surface, threshold, share float32) {
		to.bind()
		bind(patternUnit, gl.TEXTURE_2D, from.texture)
		gl.Uniform4f(p.values, 0.5/float32(min(from.width, to.width)), 0.5/float32(min(from.height, to.height)), threshold, share)
		r.cover()
	}
	blur(&f.light, &f.bloom[0], bloomsAbove, 1)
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

// cover draws the program in use over the whole surface.
func (r *Renderer) cover() {
	gl.BindVertexArray(r.quads.none)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
	r.calls++
}
