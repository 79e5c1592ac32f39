// Package model holds triangle meshes, the skeletons and clips that move them, and
// the simple shapes from which the game's robots, guns and props are put together.
// Posing needs no OpenGL, and allocates nothing once its slices have grown.
package model

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
)

// Mesh is a list of triangles, anticlockwise from outside.
type Mesh struct {
	Vertices []Vertex
	Indices  []uint32
	Skin     []Binding    // one for each vertex, or none
	Lightmap [][2]float32 // lightmap coordinates for each vertex, from 0 to 1; only the engine's baker fills it
}

// MostJoints is the maximum number of joints in a skin.
const MostJoints = 256

// Binding is a vertex's skin weights. They add up to 1, and the heaviest comes first.
type Binding struct {
	Joints  [4]uint8
	Weights [4]float32
}

// Vertex is a corner of a mesh.
type Vertex struct {
	At, Normal geom.Vec3
	U, V       float32 // metres across the surface
	Paint
}

// Paint is a vertex colour and emission, so that one material can serve a whole mesh.
type Paint struct {
	Colour colour.RGBA
	Glow   float32 // emission, as a multiple of the colour
}

// Add appends a copy of a shape, placed and painted.
func (m *Mesh) Add(shape *Mesh, pose geom.Pose, paint Paint) {
	first := uint32(len(m.Vertices))
	for _, v := range shape.Vertices {
		v.At = pose.Apply(v.At)
		v.Normal = pose.Turn.Rotate(v.Normal)
		v.Paint = paint
		m.Vertices = append(m.Vertices, v)
	}
	for _, i := range shape.Indices {
		m.Indices = append(m.Indices, first+i)
	}
}

// AddFace appends one face of a solid, in white. Normals are smoothed across edges at which the solid bends only a little.
func (m *Mesh) AddFace(solid *geom.Convex, face geom.Face) {
	first := uint32(len(m.Vertices))
	u, v := face.Plane.Normal.Tangents()
	for i, corner := range face.Corners {
		m.Vertices = append(m.Vertices, Vertex{
			At: corner, Normal: roundedNormal(solid, face.Plane.Normal, corner),
			U: corner.Dot(u), V: corner.Dot(v), Paint: Paint{Colour: colour.White},
		})
		if i >= 2 {
			m.Indices = append(m.Indices, first, first+uint32(i-1), first+uint32(i))
		}
	}
}

func roundedNormal(solid *geom.Convex, normal, corner geom.Vec3) geom.Vec3 {
	const round = 0.92 // the cosine of the sharpest bend that counts as round, 23°
	var sum geom.Vec3
	for _, f := range solid.Faces {
		if f.Plane.Normal.Dot(normal) > round && geom.Abs(f.Plane.Height(corner)) < 1e-3 {
			sum = sum.Add(f.Plane.Normal)
		}
	}
	if sum == (geom.Vec3{}) {
		return normal
	}
	return sum.Unit()
}
