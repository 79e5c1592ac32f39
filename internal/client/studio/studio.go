// Package studio frames and lights one model, of any size, on a plain stage.
package studio

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

const (
	diagonal    = 5    // metres, to which each model is scaled so that it suits the shadow maps
	fill        = 0.86 // the most of the picture's width or height that it takes
	fieldOfView = 34 * geom.Degree

	backdropColour colour.RGBA = 0x5f6873ff
)

// Stage returns a scene of a model in a posture. The viewpoint is optional, and is in the model's own units.
func Stage(m *model.Model, posture model.Posture, viewpoint *geom.Pose, width, height int) *scene.Scene {
	mesh := &model.Mesh{Vertices: m.Mesh.Deform(nil, m.Skeleton.Skin(nil, posture)), Indices: m.Mesh.Indices}
	box := mesh.Bounds()
	foot := geom.V(box.Centre().X, box.Min.Y, box.Centre().Z)
	scale := diagonal / max(box.Size().Len(), 1e-12)
	for i := range mesh.Vertices {
		mesh.Vertices[i].At = mesh.Vertices[i].At.Sub(foot).Scale(scale)
	}
	yaw, pitch := bestSide(mesh)
	s := &scene.Scene{}
	s.Begin(width, height)
	s.Camera = scene.Camera{Pose: frame(mesh, geom.Euler(yaw, pitch, 0), float32(width)/float32(height)), FOV: fieldOfView}
	if viewpoint != nil {
		s.Camera.Pose = geom.Pose{At: viewpoint.At.Sub(foot).Scale(scale), Turn: viewpoint.Turn}
	}
	light(s, yaw)
	matt := s.Materials.Add(scene.Finish{Optics: assets.Optics{Colour: colour.White, Roughness: 1}})
	s.Draw(scene.Object{Mesh: s.Meshes.Add(backdrop()), Material: matt, Pose: geom.At(0, -0.005, 0).Turned(yaw, 0, 0)})
	show(s, mesh, m.Parts)
	return s
}

// backdrop is a photographer's roll of paper: a floor that curves up into a wall toward -Z, with no horizon.
func backdrop() *model.Mesh {
	const steps, radius, far = 24, 3 * diagonal, 40 * diagonal
	mesh := &model.Mesh{}
	for i := range uint32(steps + 1) {
		angle := math.Pi / 2 * float32(i) / steps
		normal := geom.V(0, geom.Cos(angle), geom.Sin(angle))
		at := geom.V(0, radius, -diagonal).Along(normal, -radius)
		switch i {
		case 0:
			at.Z = far
		case steps:
			at.Y = far
		}
		for _, at.X = range [...]float32{-far, far} {
			mesh.Vertices = append(mesh.Vertices, model.Vertex{At: at, Normal: normal, Paint: model.Paint{Colour: backdropColour}})
		}
		if i > 0 {
			mesh.Indices = append(mesh.Indices, 2*i-2, 2*i-1, 2*i+1, 2*i-2, 2*i+1, 2*i)
		}
	}
	return mesh
}

// bestSide returns the way to look: at three quarters from the front, unless the mesh is a sheet or a board that faces elsewhere.
func bestSide(mesh *model.Mesh) (yaw, pitch float32) {
	var facing geom.Vec3
	var area float32
	for t := range slices.Chunk(mesh.Indices, 3) {
		a := mesh.Vertices[t[0]].At
		b := mesh.Vertices[t[1]].At
		c := mesh.Vertices[t[2]].At
		normal := b.Sub(a).Cross(c.Sub(a))
		facing = facing.Add(normal)
		area += normal.Len()
	}
	const slightly, down = 12 * geom.Degree, -18 * geom.Degree
	switch size := mesh.Bounds().Size(); {
	case size.Y < 0.15*min(size.X, size.Z):
		yaw, pitch = slightly, -50*geom.Degree
	case facing.Flat().Len() > 0.6*area:
		yaw, pitch = geom.Atan2(facing.X, facing.Z)+slightly, down/2
	case size.Z < 0.25*min(size.X, size.Y):
		yaw, pitch = slightly, down/2
	case size.X < 0.35*size.Z:
		yaw, pitch = math.Pi/2-2*slightly, down
	default:
		yaw, pitch = 32*geom.Degree, down
	}
	if facing.Dot(geom.Heading(yaw, 0)) > 0.08*area { // a gun for the hand often lacks the side that its holder cannot see
		yaw += math.Pi
	}
	return yaw, pitch
}

// frame returns the nearest camera pose, with that rotation, from which the whole mesh is centred in the picture.
func frame(mesh *model.Mesh, turn geom.Quat, aspect float32) geom.Pose {
	slope := fill * geom.Sin(fieldOfView/2) / geom.Cos(fieldOfView/2)
	var eye geom.Vec3 // in the camera's axes
	centre := func(slope float32, across func(geom.Vec3) float32) float32 {
		low, high := float32(math.MaxFloat32), float32(-math.MaxFloat32) // where the view's two sides cross Z = 0, once they touch the mesh
		for _, i := range mesh.Indices {
			p := turn.Inverse().Rotate(mesh.Vertices[i].At)
			low, high = min(low, across(p)-slope*p.Z), max(high, across(p)+slope*p.Z)
			eye.Z = max(eye.Z, p.Z+0.5)
		}
		eye.Z = max(eye.Z, (high-low)/(2*slope))
		return (low + high) / 2
	}
	eye.X = centre(slope*aspect, func(p geom.Vec3) float32 { return p.X })
	eye.Y = centre(slope, func(p geom.Vec3) float32 { return p.Y })
	return geom.Pose{At: turn.Rotate(eye), Turn: turn}
}

// light sets up nearly white lighting, to show true colours: a warm key light over the camera's left shoulder, and a
// cool rim light from behind.
func light(s *scene.Scene, yaw float32) {
	around := geom.Euler(yaw, 0, 0)
	s.Exposure = 1
	s.Sky = scene.Sky{
		Sun: around.Rotate(geom.V(-0.55, 0.72, 0.62).Unit()), Sunlight: geom.V(1.25, 1.17, 1.04),
		Zenith: geom.V(0.75, 0.8, 0.9), Horizon: geom.V(0.42, 0.47, 0.56),
		Skylight: geom.V(0.46, 0.49, 0.55), Groundlight: geom.V(0.3, 0.3, 0.32),
	}
	s.Light(scene.Light{At: around.Rotate(geom.V(diagonal, diagonal, -diagonal/2)), Colour: colour.Mist, Strength: 1, Range: 3 * diagonal})
}

func show(s *scene.Scene, mesh *model.Mesh, parts []model.Part) {
	shape := s.Meshes.Add(mesh)
	if len(parts) == 0 {
		s.Draw(scene.Object{Mesh: shape})
	}
	textures := map[*assets.Picture]scene.Texture{}
	texture := func(p *assets.Picture) scene.Texture {
		if p != nil && textures[p] == 0 {
			textures[p] = s.Textures.Add(p.Texels())
		}
		return textures[p]
	}
	for _, part := range parts {
		m := part.Material
		finish := scene.Finish{Optics: m.Optics, Texture: texture(m.Texture), NormalMap: texture(m.NormalMap)}
		if m.Shader.Name != "" {
			finish.Shader = s.Shaders.Add(&scene.Program{GLSL: m.Shader})
		}
		s.Draw(scene.Object{Mesh: shape, Part: scene.Part{From: part.From, To: part.To}, Material: s.Materials.Add(finish)})
	}
}
