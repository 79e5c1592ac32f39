//go:build cgo

package render

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/shaders"
)

const shadowDepth = 400 // metres toward the sun and away from it

// shadowMaps are the sun's cascaded shadow maps: ever larger squares around the camera.
type shadowMaps struct {
	framebuffer gpu.Framebuffer
	texture     gpu.Texture
	preset      *qualityPreset
	centres     [3]geom.Vec3
	drawn       staticShadowKey // what they were last drawn from, with static shadows

	hills       hillShade
	hillTexture gpu.Texture
}

// staticShadowKey is the state on which cached static shadows depend.
type staticShadowKey struct {
	sun      geom.Vec3
	seconds  float32
	checksum int // a sum over the static objects
}

func (m *shadowMaps) fit(d *qualityPreset) {
	if m.preset == d {
		return
	}
	m.preset = d
	m.drawn = staticShadowKey{}
	if !m.texture.Exists() {
		m.framebuffer = gpu.NewFramebuffer()
		m.texture = gpu.NewTexture(gpu.TextureArray)
	}
	filter := gpu.Nearest
	if d.filtered {
		filter = gpu.Linear
	}
	m.texture.Bind(shadowUnit)
	m.texture.Upload(gpu.Image{Format: gpu.Depth32F, Width: d.shadowSize, Height: d.shadowSize, Depth: int32(len(d.cascades))})
	m.texture.SetFilter(filter, filter)
	m.texture.Clamp()
	m.texture.CompareDepth()
	m.framebuffer.DisableColour()
}

// moveCascade moves a cascade toward a point, and returns its projection. It snaps to whole texels, or shadow edges would
// shimmer. As the sun moves, the cascade rotates about its own centre.
func (m *shadowMaps) moveCascade(cascade int, goal, sun geom.Vec3, texel float32) geom.Mat4 {
	yaw, pitch := sun.Scale(-1).Angles()
	eye := geom.Pose{At: m.centres[cascade]}.Turned(yaw, pitch, 0)
	snap := func(x float32) float32 { return float32(math.Round(float64(x/texel))) * texel }
	step := eye.Inverse().Apply(goal)
	eye.At = eye.Apply(geom.V(snap(step.X), snap(step.Y), snap(step.Z)))
	m.centres[cascade] = eye.At
	reach := m.preset.cascades[cascade]
	orthographic := geom.Mat4{0: 1 / reach, 5: 1 / reach, 10: -1.0 / shadowDepth, 15: 1}
	return orthographic.Mul(eye.Inverse().Matrix())
}

// staticShadowsAreStale reports whether the sun, the camera or the static objects have changed enough to redraw the shadow
// maps.
func (r *Renderer) staticShadowsAreStale() bool {
	const sunStep, eyeStep = 0.04 * geom.Degree, 6 // metres
	const soonest = 0.4                            // seconds, however fast the sun moves
	m := &r.shadows
	now := staticShadowKey{sun: r.scene.Sky.Sun, seconds: r.scene.Sky.Seconds}
	for _, it := range r.queue.static {
		if !it.NoShadow {
			now.checksum += int(it.Mesh) + it.mesh.revision + it.part.To + int(it.sphere.at.Dot(geom.V(101, 103, 107)))
		}
	}
	turn := now.sun.Dist(m.drawn.sun)
	age := now.seconds - m.drawn.seconds
	if now.checksum == m.drawn.checksum && (turn < sunStep || age > 0 && age < soonest) && m.centres[0].Dist(r.scene.Camera.Pose.At) < eyeStep {
		return false
	}
	m.drawn = now
	return true
}

func (r *Renderer) bindRelief() {
	m := &r.shadows
	if r.scene.Relief == nil || !m.hills.update(r.scene.Relief, r.scene.Sky.Sun) {
		return
	}
	if !m.hillTexture.Exists() {
		m.hillTexture = gpu.NewTexture(gpu.Texture2D)
	}
	m.hillTexture.Bind(reliefUnit)
	m.hillTexture.Upload(gpu.Image{Format: gpu.RG32F, Width: int32(m.hills.columns), Height: int32(m.hills.rows), Pixels: gpu.Bytes(m.hills.texels)})
	m.hillTexture.SetFilter(gpu.Linear, gpu.Linear)
	m.hillTexture.Clamp()
	r.frame.block[0].reliefChart = m.hills.uvTransform()
}

func (r *Renderer) drawShadows() {
	m := &r.shadows
	b := &r.frame.block[0]
	size := r.preset.shadowSize
	m.fit(r.preset)
	lead := float32(0.55) // the share of its reach by which a cascade lies ahead of the eye
	if r.preset.staticShadows {
		lead = 0
		if !r.staticShadowsAreStale() {
			return
		}
	}
	useDepthProgram := func(it *item) *program {
		return r.use(programKey{name: "depth", Variant: shaders.Variant{Influences: it.mesh.influences}})
	}
	m.framebuffer.Bind(size, size)
	for cascade, reach := range r.preset.cascades {
		texel := 2 * reach / float32(size)
		toClip := m.moveCascade(cascade, r.scene.Camera.Pose.Apply(geom.V(0, 0, -lead*reach)), r.scene.Sky.Sun, texel)
		toUnitCube := geom.Mat4{0: 0.5, 5: 0.5, 10: 0.5, 12: 0.5, 13: 0.5, 14: 0.5, 15: 1}
		b.toShadow[cascade] = toUnitCube.Mul(toClip)
		b.shadowTexels[cascade] = texel
		r.frame.setProjection(toClip)
		m.framebuffer.AttachDepthLayer(m.texture, cascade)
		beginOpaque()
		casters := drawFilter{minRadius: 5 * texel, shadowPass: true}
		r.drawItems(r.queue.static, casters, useDepthProgram)
		if !r.preset.staticShadows {
			r.drawItems(r.queue.moving, casters, useDepthProgram)
		}
	}
}
