// Package simplify reduces a mesh's triangles within an error bound, to make its levels of detail.
//
// It uses half-edge collapses, with Ronfard and Rossignac's error: the distance from a point to the planes of all the
// original triangles that it stands for. Open edges, and the borders between paints, add planes that hold them in place.
package simplify

import (
	"slices"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

const (
	borderWeight  = 2     // how much more a border's displacement counts than a surface's
	glowWeight    = 4     // likewise, for a surface that glows
	minAlignment  = 0.5   // the cosine of the angle by which a triangle may turn from its original
	oppositeBelow = -0.95 // the cosine at which two faces count as the two sides of a plate
)

// Simplifier holds a mesh that is reduced step by step.
type Simplifier struct {
	source    *model.Mesh
	points    []point
	triangles []triangle
	scratch   []int
}

// point is all the vertices that share a position.
type point struct {
	at        geom.Vec3
	planes    []geom.Plane // Each is scaled by its weight.
	triangles []int
	piece     int // the connected component
}

type triangle struct {
	points   [3]int
	vertices [3]uint32 // These give each corner's attributes other than its position.
	normal   geom.Vec3 // the original one
	removed  bool
}

// New prepares to simplify a mesh that has neither a skin nor a lightmap. It does not change the mesh.
func New(m *model.Mesh) *Simplifier {
	s := &Simplifier{source: m}
	s.weld()
	s.addPlanes()
	s.findPieces()
	return s
}

// Reduce returns the mesh with its surface moved by up to about a tolerance in metres, and without the pieces that are
// not much larger than that. Each call goes on from the last, so the tolerances must rise.
func (s *Simplifier) Reduce(tolerance float32) *model.Mesh {
	s.removeSmallPieces(tolerance)
	for _, share := range [...]float32{0.7, 1, 1} { // The cheaper collapses go first.
		for from := range s.points {
			if to, found := s.cheapestCollapse(from, share*tolerance); found {
				s.collapse(from, to)
			}
		}
	}
	return s.mesh()
}

// removeSmallPieces removes the pieces that would cover less than a square of twice the tolerance. What glows
// stays, since it shows from much further.
func (s *Simplifier) removeSmallPieces(tolerance float32) {
	const projectedShare = 0.25 // of its surface, which a convex shape covers on average (Cauchy)
	areas := make([]float32, len(s.points))
	for _, t := range s.triangles {
		if !t.removed {
			areas[s.points[t.points[0]].piece] += s.cross(t.points).Len() / 2
		}
	}
	for i, t := range s.triangles {
		if !t.removed && s.paint(i).Glow == 0 && projectedShare*areas[s.points[t.points[0]].piece] < 4*tolerance*tolerance {
			s.remove(i)
		}
	}
}

// cheapestCollapse returns the neighbour to which a point can move with the least error, if that is within a limit.
func (s *Simplifier) cheapestCollapse(from int, limit float32) (best int, found bool) {
	s.scratch = append(s.scratch[:0], from) // the points that have been tried
	for _, i := range s.points[from].triangles {
		for _, to := range s.triangles[i].points {
			if slices.Contains(s.scratch, to) {
				continue
			}
			s.scratch = append(s.scratch, to)
			if cost := s.cost(from, to, limit); cost < limit && !s.folds(from, to) && !s.flattens(from, to) {
				best = to
				limit = cost
				found = true
			}
		}
	}
	return best, found
}

// cost returns the error of a collapse. It stops early once that reaches a limit.
func (s *Simplifier) cost(from, to int, limit float32) (worst float32) {
	at := s.points[to].at
	for _, plane := range s.points[from].planes {
		worst = max(worst, geom.Abs(plane.Normal.Dot(at)-plane.Dist))
		if worst >= limit {
			break
		}
	}
	return worst
}

// folds reports whether a collapse would turn a triangle too far, or leave it without area.
func (s *Simplifier) folds(from, to int) bool {
	for _, i := range s.points[from].triangles {
		t := s.triangles[i]
		if slices.Contains(t.points[:], to) {
			continue
		}
		t.points[slices.Index(t.points[:], from)] = to
		if cross := s.cross(t.points); cross.Dot(t.normal) <= minAlignment*cross.Len() {
			return true
		}
	}
	return false
}

// flattens reports whether a collapse would join the two sides of a plate. One that lies on another surface, such as a
// lamp or a stripe, would sink into it and be lost.
func (s *Simplifier) flattens(from, to int) bool {
	for _, i := range s.points[from].triangles {
		a := &s.triangles[i]
		for _, j := range s.points[to].triangles {
			b := &s.triangles[j]
			if a.normal.Dot(b.normal) < oppositeBelow && !slices.Contains(a.points[:], to) && !slices.Contains(b.points[:], from) {
				return true
			}
		}
	}
	return false
}

// collapse moves a point onto its neighbour, and removes the triangles between them.
func (s *Simplifier) collapse(from, to int) {
	source, target := &s.points[from], &s.points[to]
	s.scratch = append(s.scratch[:0], source.triangles...)
	for _, i := range s.scratch {
		t := &s.triangles[i]
		if corner := slices.Index(t.points[:], to); corner >= 0 {
			s.remove(i)
			s.replaceVertex(from, t.vertices[slices.Index(t.points[:], from)], t.vertices[corner])
		}
	}
	for _, i := range source.triangles {
		t := &s.triangles[i]
		t.points[slices.Index(t.points[:], from)] = to
	}
	target.triangles = append(target.triangles, source.triangles...)
	for _, plane := range source.planes {
		target.addPlane(plane)
	}
	source.triangles = nil
	source.planes = nil
}

// replaceVertex gives the corners at a point that have one vertex's attributes those of another, so that a smooth
// surface stays smooth. Corners beyond a crease keep their own.
func (s *Simplifier) replaceVertex(at int, old, replacement uint32) {
	for _, i := range s.points[at].triangles {
		t := &s.triangles[i]
		if corner := slices.Index(t.points[:], at); t.vertices[corner] == old {
			t.vertices[corner] = replacement
		}
	}
}

func (s *Simplifier) remove(index int) {
	s.triangles[index].removed = true
	for _, i := range s.triangles[index].points {
		p := &s.points[i]
		p.triangles = slices.DeleteFunc(p.triangles, func(other int) bool { return other == index })
	}
}

// cross returns a triangle's normal, with a length of twice its area.
func (s *Simplifier) cross(points [3]int) geom.Vec3 {
	first := s.points[points[0]].at
	return s.points[points[1]].at.Sub(first).Cross(s.points[points[2]].at.Sub(first))
}

// mesh returns the triangles that are left, in their original order.
func (s *Simplifier) mesh() *model.Mesh {
	m := &model.Mesh{}
	known := map[model.Vertex]uint32{}
	for _, t := range s.triangles {
		if t.removed {
			continue
		}
		for corner, at := range t.points {
			v := s.source.Vertices[t.vertices[corner]]
			v.At = s.points[at].at
			index, seen := known[v]
			if !seen {
				index = uint32(len(m.Vertices))
				known[v] = index
				m.Vertices = append(m.Vertices, v)
			}
			m.Indices = append(m.Indices, index)
		}
	}
	return m
}
