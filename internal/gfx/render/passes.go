//go:build cgo

package render

import (
	"math/bits"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/flinch-game/flinch/internal/base/backstage"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/shaders"
)

// target is the GPU side of a scene's render target.
type target struct {
	scene.TargetFormat
	revision             int
	kind                 uint32
	texture, framebuffer uint32
	depth                uint32 // It is created when the world is first drawn into the target.
	stale                bool   // whether its mipmaps need generating
	busy                 bool   // whether a pass is drawing into it
}

func (r *Renderer) target(handle scene.Target, unit uint32) *target {
	const largest = 4096
	format, revision := backstage.Of(&r.scene.Targets).Revised(handle)
	t := slot(&r.targets, handle)
	if t.revision == revision {
		return t
	}
	gl.DeleteTextures(1, &t.texture)
	gl.DeleteRenderbuffers(1, &t.depth)
	format.Size = min(max(format.Size, 1), largest)
	format.Levels = min(max(format.Levels, 1), bits.Len(uint(format.Size)))
	*t = (target{TargetFormat: format, revision: revision, kind: gl.TEXTURE_2D, framebuffer: t.framebuffer})
	if t.framebuffer == 0 {
		gl.GenFramebuffers(1, &t.framebuffer)
	}
	faces, pixels := 1, int32(gl.RGBA8)
	if t.Cube {
		t.kind, faces = gl.TEXTURE_CUBE_MAP, 6
	}
	if t.HDR {
		pixels = gl.R11F_G11F_B10F
	}
	gl.GenTextures(1, &t.texture)
	bind(unit, t.kind, t.texture)
	black := make([]uint8, 4*t.Size*t.Size)
	for i := range faces * t.Levels {
		level := int32(i / faces)
		gl.TexImage2D(t.face(i%faces), level, pixels, int32(t.Size)>>level, int32(t.Size)>>level, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(black))
	}
	gl.TexParameteri(t.kind, gl.TEXTURE_MAX_LEVEL, int32(t.Levels-1))
	clamp(t.kind, gl.LINEAR_MIPMAP_LINEAR)
	return t
}

func (t *target) face(i int) uint32 {
	if t.Cube {
		return gl.TEXTURE_CUBE_MAP_POSITIVE_X + uint32(i)
	}
	return gl.TEXTURE_2D
}

// bindTarget binds a target for reading. While it is being drawn into, it reads as black.
func (r *Renderer) bindTarget(unit uint32, handle scene.Target) {
	t := r.target(handle, unit)
	if t.busy {
		bind(unit, t.kind, 0)
		return
	}
	bind(unit, t.kind, t.texture)
	if t.stale {
		gl.GenerateMipmap(t.kind)
		t.stale = false
	}
}

func (r *Renderer) runPass(pass *scene.Pass) {
	t := r.target(pass.Into, patternUnit)
	if pass.Into == 0 || pass.Level < 0 || pass.Level >= t.Levels || pass.Face < 0 || pass.Face >= 6 {
		return
	}
	t.busy, r.programs.current = true, nil // so that its uniforms are bound afresh
	defer func() { t.busy, r.programs.current = false, nil }()
	size := int32(t.Size >> pass.Level)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, t.face(pass.Face), t.texture, int32(pass.Level))
	gl.Viewport(0, 0, size, size)
	b := &r.frame.block[0]
	b.exposure, b.discs = 1, 0
	if pass.Shader != 0 {
		r.paint(pass)
		return
	}
	if t.depth == 0 {
		gl.GenRenderbuffers(1, &t.depth)
		gl.BindRenderbuffer(gl.RENDERBUFFER, t.depth)
		gl.RenderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, int32(t.Size), int32(t.Size))
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, t.depth)
	}
	beginOpaque()
	r.drawView(&pass.View, !t.HDR)
	t.stale = t.Levels > 1
}

func (r *Renderer) paint(pass *scene.Pass) {
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.BLEND)
	face := scene.CubeView(r.scene.Camera.Pose.At, pass.Face)
	r.frame.setView(&face)
	p := r.use(programKey{name: "paint", Variant: shaders.Variant{Quality: int(r.scene.Quality)}, hooks: hookSet{2: pass.Shader}})
	gl.Uniform4f(p.values, pass.Values[0], pass.Values[1], pass.Values[2], pass.Values[3])
	r.drawFullscreen()
}
