//go:build cgo

package render

import (
	"image"
	"slices"

	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/shaders"
)

const viewModelDepth = 0.05 // The view model gets this front part of the depth range, so that it never clips into walls.

// drawMainView draws the view model and the world from the scene's camera.
func (r *Renderer) drawMainView(aspect float32) {
	s := r.scene
	b := &r.frame.block[0]
	b.exposure, b.discs = 1, 1
	if s.Exposure > 0 {
		b.exposure = s.Exposure
	}
	world := s.Camera.View(aspect)
	viewModel := scene.Camera{Pose: s.Camera.Pose, FOV: scene.HeldFOV}.View(aspect)
	toneMap := !r.preset.hdr
	beginOpaque()
	gpu.SetDepthRange(0, viewModelDepth)
	r.frame.setView(&viewModel)
	r.drawSurfaces(r.queue.viewModel, toneMap)
	r.endPass("view_model")
	gpu.SetDepthRange(viewModelDepth, 1)
	r.drawView(&world, toneMap)
	gpu.SetDepthRange(0, viewModelDepth)
	r.frame.setView(&viewModel)
	gpu.SetBlendMode(gpu.BlendAlpha)
	r.drawSurfaces(r.queue.transparentViewModel, toneMap)
	r.drawParticles(&viewModel, true, toneMap)
	gpu.SetDepthRange(0, 1)
	r.endPass("particles")
}

func beginOpaque() {
	setOpaqueState()
	gpu.ClearDepth()
}

func setOpaqueState() {
	gpu.SetBlending(false)
	gpu.SetCulling(true)
	gpu.SetDepthTest(true)
	gpu.SetDepthWrite(true)
}

// drawView draws everything but the view model. Call beginOpaque first.
func (r *Renderer) drawView(v *scene.View, toneMap bool) {
	r.frame.setView(v)
	r.drawOccluders(v)
	r.drawSurfaces(r.queue.static, toneMap)
	r.endPass("static")
	if v.Moving {
		r.drawSurfaces(r.queue.moving, toneMap)
	}
	r.endPass("moving")
	gpu.SetDepthWrite(false)
	r.use(programKey{name: "sky", Variant: shaders.Variant{Quality: int(r.scene.Quality), ToneMap: toneMap, Starry: r.scene.Sky.Night > 0}})
	r.bindTexture(patternUnit, r.scene.Sky.Clouds, backdrop)
	r.drawFullscreen()
	r.endPass("sky")
	if !v.Moving {
		return
	}
	gpu.SetBlending(true)
	r.drawDecals(toneMap)
	r.copyOpaque()
	gpu.SetBlendMode(gpu.BlendAlpha)
	r.drawSurfaces(r.queue.transparent, toneMap)
	r.endPass("transparent")
	r.drawParticles(v, false, toneMap)
}

// copyOpaque copies what has been drawn of the main view, for the shaders of soft particles and of refraction.
func (r *Renderer) copyOpaque() {
	if !r.preset.hdr || r.offScreen {
		return
	}
	world, copied := &r.post.world, &r.post.copied
	view := frustumOf(&r.frame.block[0].toClip)
	refracting := slices.ContainsFunc(r.queue.transparent, func(it item) bool {
		finish := r.scene.Materials.Get(it.Material)
		return r.refracts(&finish) && view.intersectsSphere(it.sphere.at, it.sphere.radius)
	})
	if refracting {
		world.copyTo(copied, gpu.Nearest)
	}
	if refracting || r.hasBillboards() {
		gpu.CopyDepth(world.framebuffer, copied.framebuffer, image.Rect(0, 0, int(world.width), int(world.height)))
	}
	world.bind()
	copied.texture.Bind(opaqueColourUnit)
	copied.depthTexture.Bind(opaqueDepthUnit)
	r.endPass("copy")
}

// refracts reports whether a finish displaces what lies behind it, in the view that is being drawn.
func (r *Renderer) refracts(finish *scene.Finish) bool {
	return r.preset.refraction && !r.offScreen && finish.Transparency > 0 && finish.Refraction > 0
}

func (r *Renderer) drawSurfaces(items []item, toneMap bool) {
	r.drawItems(items, drawFilter{}, func(it *item) *program {
		finish := scene.Plain()
		if it.Material != 0 {
			finish = r.scene.Materials.Get(it.Material)
		}
		// A software renderer takes a tenth of a second to build a program, so HDR passes at low quality use fewer variants.
		p := r.use(r.programKeyFor(&finish, it, toneMap, !toneMap && !r.preset.hdr))
		tint := finish.Colour.Linear()
		p.tint.SetVec3(tint.X, tint.Y, tint.Z)
		p.finish.SetVec4(finish.Roughness, finish.Metal, finish.Glow, finish.Transparency)
		p.grain.SetVec3(finish.Polish, finish.Bump, finish.Refraction)
		p.repeats.SetFloat(1 / max(finish.Tile, 0.001))
		r.bindTexture(patternUnit, finish.Texture, tiled)
		if finish.NormalMap != 0 && r.preset.bumps {
			r.bindTexture(normalUnit, finish.NormalMap, tiled)
		}
		return p
	})
}

func (r *Renderer) programKeyFor(finish *scene.Finish, it *item, toneMap, simplified bool) programKey {
	m := it.mesh
	key := programKey{name: r.preset.program, Variant: shaders.Variant{
		Quality: int(r.scene.Quality), Influences: m.influences, ToneMap: toneMap, Lightmapped: m.lightmapped, Textured: m.lightmapped || finish.Texture != 0,
		Relief: r.scene.Relief != nil,
	}, hooks: hookSet{3: finish.Shape}}
	if simplified {
		return key
	}
	key.Bumped = r.preset.bumps && finish.NormalMap != 0
	key.Shiny = finish.Roughness < r.preset.shinyBelow || finish.Metal > 0.5 || finish.Polish > 0.1 && r.preset.hdr
	key.Refracting = !it.Held && r.refracts(finish)
	key.Distant = finish.Distant && r.scene.Quality == scene.Low
	key.PerVertex = key.Distant && !key.Textured && !key.Shiny && finish.Shader == 0 && finish.Glow == 0 && finish.Transparency == 0
	key.hooks[0] = finish.Shader
	if key.Shiny {
		key.hooks[1] = finish.Environment
	}
	return key
}
