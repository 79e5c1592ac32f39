//go:build cgo

package render

import (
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
	depth       gpu.Renderbuffer // It is created when the world is first drawn into the target.
	stale       bool             // whether its mipmaps need generating
	busy        bool             // whether a pass is drawing into it
}

func (r *Renderer) target(handle scene.Target, unit uint32) *target {
	const maxSize = 4096
	format, revision := privileged.Of(&r.scene.Targets).Revised(handle)
	t := slot(&r.targets, handle)
	if t.revision == revision {
		return t
	}
	t.texture.Delete()
	t.depth.Delete()
	format.Size = min(max(format.Size, 1), maxSize)
	format.Levels = min(max(format.Levels, 1), bits.Len(uint(format.Size)))
	*t = target{TargetFormat: format, revision: revision, framebuffer: t.framebuffer}
	if t.framebuffer == 0 {
		t.framebuffer = gpu.NewFramebuffer()
	}
	t.allocate(unit)
	return t
}

// allocate creates the target's texture, all black, and leaves it bound to a unit.
func (t *target) allocate(unit uint32) {
	kind, faces := gpu.Texture2D, 1
	if t.Cube {
		kind, faces = gpu.TextureCube, 6
	}
	format := gpu.RGBA8
	if t.HDR {
		format = gpu.HDR
	}
	t.texture = gpu.NewTexture(kind)
	t.texture.Bind(unit)
	black := make([]uint8, 4*t.Size*t.Size)
	for level := range t.Levels {
		size := int32(t.Size >> level)
		for face := range faces {
			t.texture.Upload(gpu.Image{Format: format, Width: size, Height: size, Face: face, Level: level, Pixels: black})
		}
	}
	t.texture.SetMaxLevel(t.Levels - 1)
	t.texture.SetFilter(gpu.Trilinear, gpu.Linear)
	t.texture.Clamp()
}

// bindTarget binds a target for reading. While it is being drawn into, it reads as black.
func (r *Renderer) bindTarget(unit uint32, handle scene.Target) {
	t := r.target(handle, unit)
	if t.busy {
		t.texture.Unbind(unit)
		return
	}
	t.texture.Bind(unit)
	if t.stale {
		t.texture.GenerateMipmaps()
		t.stale = false
	}
}

// runPasses draws the scene's own passes, such as reflections, into their targets.
func (r *Renderer) runPasses() {
	r.offScreen = true
	for i := range r.scene.Passes {
		r.runPass(&r.scene.Passes[i])
		r.yieldAfterPass()
	}
	r.offScreen = false
}

func (r *Renderer) runPass(pass *scene.Pass) {
	t := r.target(pass.Into, patternUnit)
	if pass.Into == 0 || pass.Level < 0 || pass.Level >= t.Levels || pass.Face < 0 || pass.Face >= 6 {
		return
	}
	t.busy = true
	r.programs.current = nil // The next program binds its uniforms afresh, and so stops reading the target.
	defer func() {
		t.busy = false
		r.programs.current = nil
	}()
	size := int32(t.Size >> pass.Level)
	t.framebuffer.AttachColour(t.texture, pass.Face, pass.Level)
	t.framebuffer.Bind(size, size)
	b := &r.frame.block[0]
	b.exposure, b.discs = 1, 0
	if pass.Shader != 0 {
		r.paint(pass)
		return
	}
	if t.depth == 0 {
		t.depth = gpu.NewRenderbuffer(gpu.Depth24, int32(t.Size), int32(t.Size), 0)
		t.framebuffer.AttachDepthBuffer(t.depth)
	}
	beginOpaque()
	r.drawView(&pass.View, !t.HDR)
	t.stale = t.Levels > 1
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
