//go:build cgo

package render

import (
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

const shadowDepth = 400 // metres toward the sun and away from it

// shadowMap is the world's depth as the sun sees it, around the camera.
type shadowMap struct{ framebuffer, texture uint32 }

func (m *shadowMap) resize(size int32) {
	if m.texture == 0 {
		gl.GenFramebuffers(1, &m.framebuffer)
		gl.GenTextures(1, &m.texture)
	}
	gl.ActiveTexture(gl.TEXTURE0 + shadowUnit)
	defer gl.ActiveTexture(gl.TEXTURE0 + patternUnit)
	gl.BindTexture(gl.TEXTURE_2D, m.texture)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT24, size, size, 0, gl.DEPTH_COMPONENT, gl.UNSIGNED_INT, nil)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
	gl.BindFramebuffer(gl.FRAMEBUFFER, m.framebuffer)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, m.texture, 0)
	gl.DrawBuffer(gl.NONE)
	gl.ReadBuffer(gl.NONE)
}

func (r *Renderer) drawShadows(s *scene.Scene) {
	reach := r.detail.shadowReach
	texel := 2 * reach / float32(r.detail.shadowSize)
	yaw, pitch := s.Sky.Sun.Scale(-1).Angles()
	view := geom.Pose{}.Turned(yaw, pitch, 0).Inverse()
	// The map moves by whole texels, or the shadows' edges would crawl.
	middle := view.Apply(s.Camera.Pose.Apply(geom.V(0, 0, -0.6*reach)))
	snap := func(x float32) float32 { return float32(math.Round(float64(x/texel))) * texel }
	view.At = geom.V(-snap(middle.X), -snap(middle.Y), -middle.Z)
	toClip := geom.Orthographic(geom.V(reach, reach, shadowDepth)).Mul(view.Matrix())

	toUnitCube := geom.Mat4{0: 0.5, 5: 0.5, 10: 0.5, 12: 0.5, 13: 0.5, 14: 0.5, 15: 1}
	r.frame.block[0].toShadow, r.frame.block[0].shadowTexel = toUnitCube.Mul(toClip), texel
	r.frame.project(toClip)

	gl.BindFramebuffer(gl.FRAMEBUFFER, r.shadows.framebuffer)
	gl.Viewport(0, 0, r.detail.shadowSize, r.detail.shadowSize)
	beginSolids()
	gl.UseProgram(r.depth.id)
	for _, o := range r.opaque {
		r.depth.place(o.Pose.Matrix())
		r.store.drawMesh(s, o.Mesh)
	}
}
