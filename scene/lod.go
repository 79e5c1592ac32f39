package scene

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/simplify"
)

const (
	maxLODError = 0.75     // pixels by which a level of detail may differ from its mesh
	finestLOD   = 1.0 / 64 // metres of error; each further level doubles it
	coarsestLOD = 1.0 / 12 // the greatest error, as a share of the mesh's size
	maxLODShare = 0.85     // of the last level's triangles; a level that keeps more is not worth having
)

// lodChain is the levels of detail of a mesh, from the finest.
type lodChain struct {
	radius float32 // of the mesh, about its origin
	levels []lod
}

type lod struct {
	mesh      Mesh
	tolerance float32 // metres
}

// AddWithLODs adds a rigid mesh, and generates its levels of detail. [Scene.Draw] then draws the coarsest one that differs
// from it by less than a pixel. This takes some milliseconds, so call it while loading, and do not change the mesh
// afterwards. A mesh that has a skin gets no levels, and an object with a Part uses none.
func (s *Scene) AddWithLODs(m *model.Mesh) Mesh {
	handle := s.Meshes.Add(m)
	if len(m.Skin) > 0 {
		return handle
	}
	var chain lodChain
	for _, v := range m.Vertices {
		chain.radius = max(chain.radius, v.At.Len())
	}
	simplifier := simplify.New(m)
	indices := len(m.Indices)
	size := m.Bounds().Size().Len()
	for tolerance := float32(finestLOD); tolerance < coarsestLOD*size; tolerance *= 2 {
		if reduced := simplifier.Reduce(tolerance); float32(len(reduced.Indices)) < maxLODShare*float32(indices) {
			indices = len(reduced.Indices)
			chain.levels = append(chain.levels, lod{s.Meshes.Add(reduced), tolerance})
		}
	}
	if s.lods == nil {
		s.lods = map[Mesh]lodChain{}
	}
	s.lods[handle] = chain
	return handle
}

// selectLOD returns the mesh to draw for an object, by screen-space error.
func (s *Scene) selectLOD(o *Object) Mesh {
	chain, found := s.lods[o.Mesh]
	if !found || o.Part != (Part{}) || o.Held {
		return o.Mesh
	}
	eye := s.Camera.Pose.At
	distance := max(o.Pose.At.Dist(eye)-chain.radius/2, 0)
	allowed := maxLODError * s.PixelSize(eye.Add(geom.V(distance, 0, 0)))
	mesh := o.Mesh
	for _, level := range chain.levels {
		if level.tolerance <= allowed {
			mesh = level.mesh
		}
	}
	return mesh
}
