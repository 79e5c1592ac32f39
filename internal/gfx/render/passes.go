//go:build cgo

package render

import (
	"errors"
	"math/bits"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/shaders"
)

// target is the GPU side of a scene's render target.
type target struct {
	scene.TargetFormat
	revision    int
	texture     gpu.Texture
	framebuffer gpu.Framebuffer
	depth       gpu.Texture // It is created when the world is first drawn into the target.
	stale       bool        // whether its mipmaps need generating
	busy        bool        // whether a pass is drawing into it
}

func (r *Renderer) target(handle scene.Target, unit uint32) *target {
	const maxSize = 4096
	format, revision := privileged.Of(&r.scene.Targets).Revised(handle)
	t := slot(&r.targets, handle)
	if t.revision == revision {
		return t
	}
	t.free()
	format.Size = min(max(format.Size, 1), maxSize)
	if format.Cube || format.Height <= 0 {
		format.Height = format.Size
	}
	format.Height = min(format.Height, maxSize)
	format.Levels = min(max(format.Levels, 1), bits.Len(uint(min(format.Size, format.Height))))
	*t = target{TargetFormat: format, revision: revision, framebuffer: gpu.NewFramebuffer()}
	t.allocate(unit)
	return t
}

func (t *target) free() {
	t.texture.Delete()
	t.depth.Delete()
	t.framebuffer.Delete()
	*t = target{}
}

// allocate creates the target's texture, all black, and leaves it bound to a unit.
func (t *target) allocate(unit uint32) {
	kind, faces := gpu.Texture2D, 1
	if t.Cube {
		kind, faces = gpu.TextureCube, 6
	}
	format := gpu.RGBA8
	switch {
	case t.HDR && t.Alpha:
		format = gpu.RGBA16F
	case t.HDR:
		format = gpu.HDR
	}
	t.texture = gpu.NewTexture(kind)
	t.texture.Bind(unit)
	black := make([]uint8, 4*t.Size*t.Height)
	for level := range t.Levels {
		width, height := t.sizeAt(level)
		for face := range faces {
			t.texture.Upload(gpu.Image{Format: format, Width: width, Height: height, Face: face, Level: level, Pixels: black})
		}
	}
	t.texture.SetMaxLevel(t.Levels - 1)
	if t.Levels > 1 {
		t.texture.SetFilter(gpu.Trilinear, gpu.Linear)
	} else {
		t.texture.SetFilter(gpu.Linear, gpu.Linear)
	}
	t.texture.Clamp()
}

func (t *target) sizeAt(level int) (width, height int32) {
	return int32(t.Size >> level), int32(t.Height >> level)
}

// attachDepth gives the target a depth texture, if it has none yet. It spoils what is bound to a unit.
func (t *target) attachDepth(unit uint32) {
	if t.depth.Exists() {
		return
	}
	width, height := t.sizeAt(0)
	t.depth = gpu.NewTexture(gpu.Texture2D)
	t.depth.Bind(unit)
	t.depth.Upload(gpu.Image{Format: gpu.Depth24, Width: width, Height: height})
	t.depth.SetFilter(gpu.Nearest, gpu.Nearest)
	t.depth.Clamp()
	t.depth.Unbind(unit)
	t.framebuffer.AttachDepth(t.depth)
}

// bindTarget binds a target's colour or depth for reading. While it is being drawn into, it reads as black.
func (r *Renderer) bindTarget(unit uint32, handle scene.Target, depth bool) {
	t := r.target(handle, unit)
	texture := t.texture
	if depth && t.depth.Exists() {
		texture = t.depth
	}
	if t.busy {
		texture.Unbind(unit)
		return
	}
	texture.Bind(unit)
	if t.stale && !depth {
		t.texture.GenerateMipmaps()
		t.stale = false
	}
}

// runPasses draws the scene's own passes, such as reflections, into their targets.
func (r *Renderer) runPasses() {
	r.offScreen = true
	for i := range r.scene.Passes {
		if pass := &r.scene.Passes[i]; pass.Into != 0 {
			r.runPass(pass)
		}
		r.yieldAfterPass()
	}
	r.offScreen = false
}

func (r *Renderer) runPass(pass *scene.Pass) {
	t := r.target(pass.Into, patternUnit)
	if pass.Level < 0 || pass.Level >= t.Levels || pass.Face < 0 || pass.Face >= 6 {
		r.refusePass(pass, "its target has no such Face or Level")
		return
	}
	t.busy = true
	r.programs.current = nil // The next program binds its uniforms afresh, and so stops reading the target.
	defer func() {
		t.busy = false
		r.programs.current = nil
	}()
	t.framebuffer.AttachColour(t.texture, pass.Face, pass.Level)
	t.framebuffer.Bind(t.sizeAt(pass.Level))
	if pass.Clear {
		gpu.ClearColour(0, 0, 0, 0)
	}
	if !pass.Area.Empty() {
		gpu.SetViewport(pass.Area)
	}
	b := &r.frame.block[0]
	b.exposure, b.discs = 1, 0
	if pass.Shader != 0 {
		r.paint(pass)
		return
	}
	t.attachDepth(patternUnit)
	beginOpaque()
	if pass.OnlyMoving {
		r.drawOnlyMoving(&pass.View, !t.HDR)
	} else {
		r.drawView(&pass.View, !t.HDR)
	}
	t.stale = t.Levels > 1
}

// refusePass reports, once, why a pass is left out.
func (r *Renderer) refusePass(pass *scene.Pass, why string) {
	message := "a render pass is left out: " + why
	if name := r.usableVersion(pass.Shader).file.Name; name != "" {
		message = name + ": " + message
	}
	if !r.warned[message] {
		r.warned[message] = true
		r.warn(errors.New(message))
	}
}

// drawOnlyMoving draws the opaque moving objects and the particles, behind the depths of the static objects.
func (r *Renderer) drawOnlyMoving(v *scene.View, toneMap bool) {
	r.frame.setView(v)
	gpu.SetColourWrite(false)
	r.drawItems(r.queue.static, drawFilter{shadowPass: true}, r.useDepthProgram)
	gpu.SetColourWrite(true)
	r.drawSurfaces(r.queue.moving, toneMap)
	gpu.SetDepthWrite(false)
	gpu.SetBlending(true)
	r.drawParticles(v, false, toneMap)
}

func (r *Renderer) paint(pass *scene.Pass) {
	gpu.SetDepthTest(false)
	gpu.SetBlending(false)
	face := scene.CubeView(r.scene.Camera.Pose.At, pass.Face)
	r.frame.setView(&face)
	p := r.use(programKey{name: "paint", Variant: shaders.Variant{Quality: int(r.scene.Quality)}, hooks: hookSet{2: pass.Shader}})
	p.values.SetVec4(pass.Values[0], pass.Values[1], pass.Values[2], pass.Values[3])
	r.drawFullscreen()
}
