//go:build cgo

package render

import (
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/shaders"
)

const heldDepth = 0.05 // the front of the depth buffer is kept for held things

// drawPicture draws what the camera sees.
func (r *Renderer) drawPicture(aspect float32) {
	s, b := r.scene, &r.frame.block[0]
	b.exposure, b.discs = 1, 1
	if s.Exposure > 0 {
		b.exposure = s.Exposure
	}
	world, held := s.Camera.View(aspect), scene.Camera{Pose: s.Camera.Pose, FOV: scene.HeldFOV}.View(aspect)
	develop := !r.detail.hdr
	beginSolids()
	gl.DepthRange(0, heldDepth)
	r.frame.look(&held)
	r.drawSurfaces(r.queue.held, develop)
	gl.Flush()
	gl.DepthRange(heldDepth, 1)
	r.drawView(&world, develop)
	gl.DepthRange(0, heldDepth)
	r.frame.look(&held)
	r.drawParticles(&held, true, develop)
	gl.DepthRange(0, 1)
}

func beginSolids() {
	gl.Disable(gl.BLEND)
	gl.Enable(gl.CULL_FACE)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthMask(true)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
}

// drawView draws all but held things, after beginSolids.
func (r *Renderer) drawView(v *scene.View, develop bool) {
	r.frame.look(v)
	r.drawSurfaces(r.queue.static, develop)
	gl.Flush() // a software renderer can fill these pixels while it places the vertices of the rest
	if v.Moving {
		r.drawSurfaces(r.queue.moving, develop)
	}
	gl.DepthMask(false)
	r.use(recipe{name: "sky", Variant: shaders.Variant{Quality: int(r.scene.Quality), Develop: develop, Starry: r.scene.Sky.Night > 0}})
	r.bindTexture(patternUnit, r.scene.Sky.Clouds, backdrop)
	r.cover()
	if !v.Moving {
		return
	}
	gl.Enable(gl.BLEND)
	r.drawMarks(develop)
	blend(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA)
	r.drawSurfaces(r.queue.clear, develop)
	r.drawParticles(v, false, develop)
}

func (r *Renderer) drawSurfaces(items []item, develop bool) {
	r.drawItems(items, sieve{prepare: func(it *item) *program {
		finish := scene.Plain()
		if it.Material != 0 {
			finish = r.scene.Materials.Get(it.Material)
		}
		// A software renderer takes a tenth of a second to build a program, so at low a pass makes do with few.
		p := r.use(r.recipeFor(&finish, it.mesh, develop, !develop && !r.detail.hdr))
		tint := finish.Colour.Linear()
		gl.Uniform3f(p.tint, tint.X, tint.Y, tint.Z)
		gl.Uniform4f(p.finish, finish.Roughness, finish.Metal, finish.Glow, finish.Transparency)
		gl.Uniform2f(p.grain, finish.Polish, finish.Bump)
		gl.Uniform1f(p.repeats, 1/max(finish.Tile, 0.001))
		r.bindTexture(patternUnit, finish.Texture, tiled)
		if finish.NormalMap != 0 && r.detail.bumps {
			r.bindTexture(normalUnit, finish.NormalMap, tiled)
		}
		return p
	}})
}

func (r *Renderer) recipeFor(finish *scene.Finish, m *mesh, develop, rough bool) recipe {
	want := recipe{name: r.detail.program, Variant: shaders.Variant{
		Quality: int(r.scene.Quality), Influences: m.influences, Develop: develop, Charted: m.charted, Textured: m.charted || finish.Texture != 0,
		Relief: r.scene.Relief != nil,
	}, hooks: hookSet{3: finish.Shape}}
	if rough {
		return want
	}
	want.Bumped = r.detail.bumps && finish.NormalMap != 0
	want.Shiny = finish.Roughness < r.detail.shinyBelow || finish.Metal > 0.5 || finish.Polish > 0.1 && r.detail.hdr
	want.hooks[0] = finish.Shader
	if want.Shiny {
		want.hooks[1] = finish.Environment
	}
	return want
}

// blend says how colours mix. Alpha is left alone, or a compositor might show the desktop through it.
func blend(source, destination uint32) { gl.BlendFuncSeparate(source, destination, gl.ZERO, gl.ONE) }
