package simplify

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// weldDistance is the grid, in metres, on which positions are compared.
const weldDistance = 1e-4

// weld joins the vertices that share a position into points, and leaves out the triangles that have no area.
func (s *Simplifier) weld() {
	snap := func(x float32) int32 { return int32(math.Round(float64(x / weldDistance))) }
	known := map[[3]int32]int{}
	pointOf := make([]int, len(s.source.Vertices))
	for i, v := range s.source.Vertices {
		key := [3]int32{snap(v.At.X), snap(v.At.Y), snap(v.At.Z)}
		if _, seen := known[key]; !seen {
			known[key] = len(s.points)
			s.points = append(s.points, point{at: v.At, piece: -1})
		}
		pointOf[i] = known[key]
	}
	for corners := range slices.Chunk(s.source.Indices, 3) {
		t := triangle{vertices: [3]uint32(corners), points: [3]int{pointOf[corners[0]], pointOf[corners[1]], pointOf[corners[2]]}}
		cross := s.cross(t.points)
		if cross.Len() < weldDistance*weldDistance {
			continue
		}
		t.normal = cross.Scale(1 / cross.Len())
		for _, i := range t.points {
			s.points[i].triangles = append(s.points[i].triangles, len(s.triangles))
		}
		s.triangles = append(s.triangles, t)
	}
}

// addPlanes gives each point the planes of its triangles, and one that stands upright on each border that it lies on.
func (s *Simplifier) addPlanes() {
	for i, t := range s.triangles {
		normal := t.normal
		if s.paint(i).Glow > 0 {
			normal = normal.Scale(glowWeight)
		}
		for corner, index := range t.points {
			next := t.points[(corner+1)%3]
			a, b := &s.points[index], &s.points[next]
			a.addPlane(geom.Plane{Normal: normal, Dist: normal.Dot(a.at)})
			if s.isBorder(i, index, next) {
				across := b.at.Sub(a.at).Unit().Cross(normal).Scale(borderWeight)
				a.addPlane(geom.Plane{Normal: across, Dist: across.Dot(a.at)})
				b.addPlane(geom.Plane{Normal: across, Dist: across.Dot(a.at)})
			}
		}
	}
}

// isBorder reports whether no other triangle of the same paint shares a triangle's edge.
func (s *Simplifier) isBorder(index, from, to int) bool {
	return !slices.ContainsFunc(s.points[from].triangles, func(other int) bool {
		return other != index && slices.Contains(s.triangles[other].points[:], to) && s.paint(other) == s.paint(index)
	})
}

func (s *Simplifier) paint(index int) model.Paint {
	return s.source.Vertices[s.triangles[index].vertices[0]].Paint
}

func (p *point) addPlane(plane geom.Plane) {
	same := func(other geom.Plane) bool {
		return geom.Abs(other.Dist-plane.Dist) < weldDistance && other.Normal.Dist(plane.Normal) < weldDistance
	}
	if !slices.ContainsFunc(p.planes, same) {
		p.planes = append(p.planes, plane)
	}
}

// findPieces labels each point with the first point of its connected component.
func (s *Simplifier) findPieces() {
	var stack []int
	for first := range s.points {
		stack = append(stack, first)
		for len(stack) > 0 {
			p := &s.points[stack[len(stack)-1]]
			stack = stack[:len(stack)-1]
			if p.piece >= 0 {
				continue
			}
			p.piece = first
			for _, i := range p.triangles {
				stack = append(stack, s.triangles[i].points[:]...)
			}
		}
	}
}
