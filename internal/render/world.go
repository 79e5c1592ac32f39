//go:build cgo

package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

const (
	nearest, furthest = 0.07, 3000 // metres
	heldDepth         = 0.05       // the front of the depth buffer is kept for held things
)

func (r *Renderer) drawWorld(s *scene.Scene, aspect float32) {
	beginSolids()
	r.look(s.Camera, aspect, true)
	r.drawObjects(s, r.held)
	r.look(s.Camera, aspect, false)
	r.drawObjects(s, r.opaque)
	r.drawSky(s, aspect)

	gl.Enable(gl.BLEND)
	gl.DepthMask(false)
	r.drawObjects(s, r.clear)
	gl.Disable(gl.CULL_FACE)
	for _, held := range [...]bool{false, true} {
		r.look(s.Camera, aspect, held)
		r.drawGlows(s, held)
	}
}

func beginSolids() {
	gl.Disable(gl.BLEND)
	gl.Enable(gl.CULL_FACE)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthRange(0, 1)
	gl.DepthMask(true)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
}

func (r *Renderer) look(camera scene.Camera, aspect float32, held bool) {
	if held {
		gl.DepthRange(0, heldDepth)
		camera.FOV = scene.HeldFOV
	} else {
		gl.DepthRange(heldDepth, 1)
	}
	r.frame.project(geom.Perspective(camera.FOV, aspect, nearest, furthest).Mul(camera.Pose.Inverse().Matrix()))
}

// sort divides the objects into the passes that draw them. Clear ones go from back to front.
func (r *Renderer) sort(s *scene.Scene) {
	r.held, r.opaque, r.clear = r.held[:0], r.opaque[:0], r.clear[:0]
	for i := range s.Objects {
		o, list := &s.Objects[i], &r.opaque
		if finish, _ := s.Materials.Get(o.Material); o.Held {
			list = &r.held
		} else if finish.Clear > 0 {
			list = &r.clear
		}
		*list = append(*list, o)
	}
	eye := s.Camera.Pose.At
	slices.SortStableFunc(r.clear, func(a, b *scene.Object) int { return cmp.Compare(b.Pose.At.Dist(eye), a.Pose.At.Dist(eye)) })
}

func (r *Renderer) drawObjects(s *scene.Scene, objects []*scene.Object) {
	p := &r.surface
	gl.UseProgram(p.id)
	material := ^scene.Material(0)
	for _, o := range objects {
		if o.Material != material {
			material = o.Material
			r.useMaterial(s, material)
		}
		flash := o.Flash.Bytes()
		gl.Uniform4f(p.flash, float32(flash[0])/255, float32(flash[1])/255, float32(flash[2])/255, float32(flash[3])/255)
		p.place(o.Pose.Matrix())
		r.store.drawMesh(s, o.Mesh)
	}
}

func (r *Renderer) useMaterial(s *scene.Scene, material scene.Material) {
	finish := scene.Finish{Colour: colour.White, Roughness: 0.6}
	if material != 0 {
		finish, _ = s.Materials.Get(material)
	}
	tint := finish.Colour.Linear()
	gl.Uniform3f(r.surface.tint, tint.X, tint.Y, tint.Z)
	gl.Uniform4f(r.surface.finish, finish.Roughness, finish.Metal, finish.Glow, finish.Clear)
	gl.Uniform1f(r.surface.repeats, 1/max(finish.Tile, 0.001))
	r.store.bindTexture(s, finish.Texture)
}

func (r *Renderer) drawSky(s *scene.Scene, aspect float32) {
	up := geom.Sin(s.Camera.FOV/2) / geom.Cos(s.Camera.FOV/2)
	gl.UseProgram(r.sky.id)
	r.sky.place(s.Camera.Pose.Matrix().Mul(geom.Mat4{0: up * aspect, 5: up, 10: 1, 15: 1}))
	r.store.bindTexture(s, s.Sky.Clouds)
	gl.BindVertexArray(r.sprites.none)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
}
