package glass

import (
	"slices"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// batch merges many pieces of one material into one mesh, for one draw call.
type batch struct {
	object scene.Object
	mesh   model.Mesh
	stale  bool // whether the mesh has changed since it was last uploaded
}

// newBatch reserves memory for some vertices from the start, since growing costs as much as a break.
func newBatch(s *scene.Scene, material scene.Material, vertices int) batch {
	b := batch{object: scene.Object{Mesh: s.Meshes.Add(nil), Material: material}}
	b.mesh.Vertices = slices.Grow(b.mesh.Vertices, vertices)
	b.mesh.Indices = slices.Grow(b.mesh.Indices, 2*vertices)
	return b
}

// refill empties the batch, and returns its mesh to be filled before the next draw.
func (b *batch) refill() *model.Mesh {
	b.stale = true
	b.mesh.Vertices = b.mesh.Vertices[:0]
	b.mesh.Indices = b.mesh.Indices[:0]
	return &b.mesh
}

func (b *batch) draw(s *scene.Scene) {
	if len(b.mesh.Indices) == 0 {
		return
	}
	if b.stale {
		b.stale = false
		s.Meshes.Set(b.object.Mesh, &b.mesh)
	}
	s.Draw(b.object)
}

// closePolygon triangulates the vertices from an index on as a convex polygon. It faces the side from which they run
// anticlockwise or, if it is reversed, the other.
func closePolygon(m *model.Mesh, first int, reversed bool) {
	for i := first + 2; i < len(m.Vertices); i++ {
		b, c := uint32(i-1), uint32(i)
		if reversed {
			b, c = c, b
		}
		m.Indices = append(m.Indices, uint32(first), b, c)
	}
}

// addQuad adds a flat quadrilateral, whose corners run anticlockwise.
func addQuad(m *model.Mesh, corners [4]geom.Vec3, normal geom.Vec3, paint model.Paint) {
	first := len(m.Vertices)
	for _, at := range corners {
		m.Vertices = append(m.Vertices, model.Vertex{At: at, Normal: normal, Paint: paint})
	}
	closePolygon(m, first, false)
}

// basis is a pose as three axes, which transforms many points faster than a quaternion does.
type basis struct{ origin, x, y, z geom.Vec3 }

func basisOf(p geom.Pose) basis {
	x := p.Turn.Rotate(geom.V(1, 0, 0))
	y := p.Turn.Rotate(geom.V(0, 1, 0))
	return basis{p.At, x, y, x.Cross(y)}
}

func (b *basis) turn(v geom.Vec3) geom.Vec3 { return b.x.Scale(v.X).Along(b.y, v.Y).Along(b.z, v.Z) }

func (b *basis) apply(v geom.Vec3) geom.Vec3 { return b.origin.Add(b.turn(v)) }

// sideOf returns 1 if a point is on the side of the XY plane that Z points to, and otherwise -1.
func (b *basis) sideOf(point geom.Vec3) float32 {
	if point.Sub(b.origin).Dot(b.z) < 0 {
		return -1
	}
	return 1
}
