//go:build cgo

package render

import (
	"cmp"

	"github.com/flinch-game/flinch/internal/gfx/gpu"
)

const bloomThreshold = 2.1 // A white surface in full sun stays below this.

// postTargets holds the render targets of the main view and of post-processing. Those that a quality does not use are free.
type postTargets struct {
	window     surface
	world      surface
	copied     surface    // a copy of the world that shaders can read while it is drawn, with its samples resolved
	bloom      [5]surface // each half the size of the last
	toneMapped surface    // the input of post-process anti-aliasing
}

// prepare sizes the targets for an output and a render scale, and returns the one into which to draw the world.
// That may be the output itself, unless shaders are to sample it.
func (f *postTargets) prepare(out *surface, d *qualityPreset, scale float32, sampled bool) (*surface, error) {
	const maxSize = 8192 // The render scale is reduced to stay within this many pixels a side.
	scale = min(scale, max(1, maxSize/float32(max(out.width, out.height))))
	width, height := max(1, int32(float32(out.width)*scale)), max(1, int32(float32(out.height)*scale))
	var world, copied, toneMapped, bloom surfaceFormat
	switch {
	case d.hdr:
		copied = surfaceFormat{width: width, height: height, format: gpu.HDR, depth: true}
		world = copied
		world.samples = d.samples
		// The bloom pyramid is about the same size at any resolution, so that a glow covers the same share of the screen.
		bloom = surfaceFormat{width: width * min(height, 720) / height, height: min(height, 720), format: gpu.HDR}
	case scale != 1 || sampled:
		world = surfaceFormat{width: width, height: height, format: gpu.RGBA8, depth: true}
	}
	if d.hdr && d.samples == 0 {
		toneMapped = surfaceFormat{width: min(width, out.width), height: min(height, out.height), format: gpu.RGBA8}
	}
	err := cmp.Or(f.world.allocate(world), f.copied.allocate(copied), f.toneMapped.allocate(toneMapped))
	for i := range f.bloom {
		if d.hdr {
			bloom.width, bloom.height = max(1, bloom.width/2), max(1, bloom.height/2)
		}
		err = cmp.Or(err, f.bloom[i].allocate(bloom))
	}
	if world == (surfaceFormat{}) {
		return out, err
	}
	return &f.world, err
}

// postProcess applies bloom, tone mapping and anti-aliasing. Without HDR it only rescales the image. It leaves the output
// bound.
func (r *Renderer) postProcess(world, out *surface) {
	gpu.SetDepthTest(false)
	gpu.SetBlending(false)
	f := &r.post
	switch {
	case !r.preset.hdr:
		if world != out {
			world.copyTo(out, gpu.Linear)
			out.bind()
		}
	case world.samples > 0:
		world.copyTo(&f.copied, gpu.Nearest)
		r.toneMap(&f.copied, out)
	default:
		r.toneMap(world, &f.toneMapped)
		out.bind()
		r.use(programKey{name: "antialias"})
		f.toneMapped.texture.Bind(patternUnit)
		r.drawFullscreen()
	}
}

// toneMap adds bloom to an HDR picture, and maps it to display colours.
func (r *Renderer) toneMap(from, to *surface) {
	r.bloom(from)
	to.bind()
	key := programKey{name: "tonemap"}
	key.Luma = to == &r.post.toneMapped
	key.Scaled = from.width != to.width || from.height != to.height
	r.use(key)
	from.texture.Bind(patternUnit)
	r.post.bloom[0].texture.Bind(bloomUnit)
	r.drawFullscreen()
}

// bloom downsamples the light above the threshold through the pyramid, and then adds each level to the next larger one.
func (r *Renderer) bloom(picture *surface) {
	p := r.use(programKey{name: "bloom"})
	f := &r.post
	blur := func(from, to *surface, threshold, share float32) {
		to.bind()
		from.texture.Bind(patternUnit)
		p.values.SetVec4(0.5/float32(min(from.width, to.width)), 0.5/float32(min(from.height, to.height)), threshold, share)
		r.drawFullscreen()
	}
	blur(picture, &f.bloom[0], bloomThreshold, 1)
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
