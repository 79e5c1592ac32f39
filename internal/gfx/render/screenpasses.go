//go:build cgo

package render

import (
	"cmp"
	"image"
	"slices"

	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/shaders"
)

// screenPasses holds the passes that paint over the finished view.
type screenPasses struct {
	sorted   []scene.Pass
	pictures [2]surface // Pass i reads picture i%2, and writes the other. Those that no pass reads are free.
}

// sortScreenPasses lists the frame's screen passes in the order in which they run. It leaves out those that cannot.
func (r *Renderer) sortScreenPasses() {
	sorted := r.screen.sorted[:0]
	for i := range r.scene.Passes {
		switch pass := &r.scene.Passes[i]; {
		case pass.Into != 0:
		case pass.Shader == 0:
			r.refusePass(pass, "it needs a target in Into, or a Shader to be a screen pass")
		case pass.Face != 0 || pass.Level != 0 || !pass.Area.Empty() || pass.Clear || pass.OnlyMoving || pass.View != scene.View{}:
			r.refusePass(pass, "without a target in Into it is a screen pass, which has only Shader, Values and Order")
		case r.usableVersion(pass.Shader).revision != 0:
			sorted = append(sorted, *pass)
		}
	}
	// Handles and the order of submission depend on the order of the plugins, so they must not decide between two programs.
	slices.SortStableFunc(sorted, func(a, b scene.Pass) int {
		p, q := r.scene.Shaders.Get(a.Shader), r.scene.Shaders.Get(b.Shader)
		return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(p.Name, q.Name), cmp.Compare(p.Text, q.Text))
	})
	r.screen.sorted = sorted
}

// prepare sizes the pictures for an output. Without HDR, the first pass reads the world and needs no picture.
func (s *screenPasses) prepare(out *surface, d *qualityPreset) error {
	var formats [2]surfaceFormat
	for i := range s.sorted {
		if i > 0 || d.hdr {
			formats[i%2] = surfaceFormat{width: out.width, height: out.height, format: gpu.RGBA8}
		}
	}
	return cmp.Or(s.pictures[0].allocate(formats[0]), s.pictures[1].allocate(formats[1]))
}

// postProcessWithScreenPasses is postProcess followed by the screen passes, the last of which draws into the output.
func (r *Renderer) postProcessWithScreenPasses(world, out *surface) {
	gpu.SetDepthTest(false)
	gpu.SetBlending(false)
	from := world
	if r.preset.hdr {
		from = &r.screen.pictures[0]
		r.postProcess(world, from)
	}
	depth := r.resolveDepth(world)
	view := r.scene.Camera.View(float32(out.width) / float32(out.height))
	r.frame.setView(&view)
	variant := shaders.Variant{Quality: int(r.scene.Quality), Scaled: world.width != out.width || world.height != out.height}
	for i := range r.screen.sorted {
		pass := &r.screen.sorted[i]
		to := &r.screen.pictures[(i+1)%2]
		if i == len(r.screen.sorted)-1 {
			to = out
		}
		p := r.use(programKey{name: "screenpass", Variant: variant, hooks: hookSet{2: pass.Shader}})
		p.values.SetVec4(pass.Values[0], pass.Values[1], pass.Values[2], pass.Values[3])
		p.find("sceneSize").SetVec2(float32(out.width), float32(out.height))
		from.texture.Bind(patternUnit)
		depth.Bind(depthUnit)
		to.bind()
		r.drawFullscreen()
		from = to
	}
	depth.Unbind(depthUnit) // The next frame draws into it.
}

// resolveDepth returns a texture with the depth of the main view.
func (r *Renderer) resolveDepth(world *surface) gpu.Texture {
	if world.samples == 0 {
		return world.depthTexture
	}
	copied := &r.post.copied
	gpu.CopyDepth(world.framebuffer, copied.framebuffer, image.Rect(0, 0, int(world.width), int(world.height)))
	return copied.depthTexture
}
