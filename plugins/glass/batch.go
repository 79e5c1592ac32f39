package glass

import (
	"slices"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// batch merges many pieces of one material into one mesh, for one draw call.
type batch struct {
	handle scene.Mesh
	mesh   model.Mesh
	stale  bool
}

// newBatch reserves memory for a full budget of shards from the start, since growing costs as much as a break.
func newBatch(s *scene.Scene) batch {
	const corners = 6 * fullBudget
	b := batch{handle: s.Meshes.Add(nil)}
	reserve(&b.mesh, corners)
	return b
}

// reserve makes room in a mesh for more plates, of so many corners in all.
func reserve(m *model.Mesh, corners int) {
	m.Vertices = slices.Grow(m.Vertices, 6*corners)
	m.Indices = slices.Grow(m.Indices, 18*corners)
}

// spareCapacity returns an empty mesh that uses the unused capacity of another, which must not grow afterward.
func spareCapacity(m *model.Mesh) model.Mesh {
	return model.Mesh{Vertices: m.Vertices[len(m.Vertices):], Indices: m.Indices[len(m.Indices):]}
}

func clearMesh(m *model.Mesh) { m.Vertices, m.Indices = m.Vertices[:0], m.Indices[:0] }

// draw submits the batch, which it first fills again if it is stale.
func (b *batch) draw(s *scene.Scene, material scene.Material, fill func(*model.Mesh)) {
	if b.stale {
		b.stale = false
		clearMesh(&b.mesh)
		fill(&b.mesh)
		s.Meshes.Set(b.handle, &b.mesh)
	}
	if len(b.mesh.Indices) > 0 {
		s.Draw(scene.Object{Mesh: b.handle, Material: material})
	}
}

// appendTransformed appends a piece at a pose and a scale. The piece keeps its own paint.
func appendTransformed(all, piece *model.Mesh, pose geom.Pose, size float32) {
	first := uint32(len(all.Vertices))
	x := pose.Turn.Rotate(geom.V(1, 0, 0))
	y := pose.Turn.Rotate(geom.V(0, 1, 0))
	z := pose.Turn.Rotate(geom.V(0, 0, 1))
	turn := func(v geom.Vec3) geom.Vec3 { return x.Scale(v.X).Along(y, v.Y).Along(z, v.Z) }
	all.Vertices = append(all.Vertices, piece.Vertices...)
	for i := range piece.Vertices {
		v := &all.Vertices[int(first)+i]
		v.At = pose.At.Along(turn(v.At), size)
		v.Normal = turn(v.Normal)
	}
	for _, i := range piece.Indices {
		all.Indices = append(all.Indices, first+i)
	}
}
