package physics

import (
	"errors"
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

const (
	straight = 5e-5 // metres: a corner that stands out less is no corner
	dented   = 1e-3 // metres: an outline that is hollow by more is not convex
)

// NewPrism returns the shape of a convex, anticlockwise outline in the plane Z = 0,
// from Z = -thickness/2 to thickness/2. It is much quicker than NewShape.
// Repeated corners, and those on a straight side, do no harm.
func NewPrism(outline []geom.Vec3, thickness float32) (*Shape, error) {
	return new(Prisms).New(outline, thickness)
}

// Prisms makes hundreds of prisms with a few allocations. Their memory is freed
// when those made at about the same time are all out of use. The zero value is ready.
type Prisms struct {
	shapes  slab[Shape]
	corners slab[geom.Vec3]
	planes  slab[geom.Plane]
	loops   slab[int32]
	edges   slab[edge]
}

// New is like [NewPrism].
func (ps *Prisms) New(outline []geom.Vec3, thickness float32) (*Shape, error) {
	if !(thickness > 0 && thickness < far) {
		return nil, fmt.Errorf("a prism cannot be %g m thick", thickness)
	}
	var room [16]geom.Vec3
	corners := room[:0]
	for _, p := range outline {
		if p.Z = 0; !finite(p) {
			return nil, fmt.Errorf("a prism's outline cannot pass through %v", p)
		}
		corners = append(corners, p)
	}
	corners = trueCorners(corners)
	if len(corners) < 3 {
		return nil, errors.New("a prism's outline has no area, or runs clockwise")
	}
	h := ps.extrude(corners, thickness)
	for _, side := range h.planes[:len(corners)] {
		for _, p := range outline {
			if side.Height(p) > dented {
				return nil, errors.New("a prism's outline must be convex and anticlockwise")
			}
		}
	}
	s := &ps.shapes.take(1)[0]
	*s = shapeOf(h)
	return s, nil
}

// trueCorners drops the points at which an outline runs straight on, or nearly so.
func trueCorners(points []geom.Vec3) []geom.Vec3 {
	for i := 0; i < len(points) && len(points) >= 3; i++ {
		before, after := points[(i+len(points)-1)%len(points)], points[(i+1)%len(points)]
		chord := after.Sub(before)
		if out, length := points[i].Sub(before).Cross(chord).Z, chord.Len(); out <= straight*length && out >= -dented*length {
			points, i = slices.Delete(points, i, i+1), -1
		}
	}
	return points
}

// extrude returns a prism's hull. The front corners come first, and the sides' faces.
func (ps *Prisms) extrude(outline []geom.Vec3, thickness float32) hull {
	n := int32(len(outline))
	front, back := n, n+1
	h := hull{corners: ps.corners.take(2 * n), planes: ps.planes.take(n + 2), loops: ps.loops.take(7*n + 3), edges: ps.edges.take(3 * n)[:0]}
	sides, caps := n+3, 5*n+3 // where their loops begin
	for i := range n {
		j := (i + 1) % n
		p, along := outline[i], outline[j].Sub(outline[i])
		h.corners[i], h.corners[n+i] = geom.V(p.X, p.Y, thickness/2), geom.V(p.X, p.Y, -thickness/2)
		normal := geom.V(along.Y, -along.X, 0).Unit()
		h.planes[i] = geom.Plane{Normal: normal, Dist: normal.Dot(p)}
		h.loops[i], h.loops[caps+i], h.loops[caps+n+i] = sides+4*i, i, 2*n-1-i
		*(*[4]int32)(h.loops[sides+4*i:]) = [4]int32{j, i, n + i, n + j}
		h.edges = append(h.edges, edge{i, j, front, i}, edge{n + j, n + i, back, i}, edge{n + j, j, i, j})
	}
	h.planes[front] = geom.Plane{Normal: geom.Vec3{Z: 1}, Dist: thickness / 2}
	h.planes[back] = geom.Plane{Normal: geom.Vec3{Z: -1}, Dist: thickness / 2}
	h.loops[front], h.loops[back], h.loops[back+1] = caps, caps+n, caps+2*n
	return h
}

// slab hands out pieces of a block of memory, and starts another when that runs out.
type slab[T any] struct {
	rest   []T
	pieces int // that the block was made for
}

// take returns n zero items. The first block is no larger than that, so that a lone prism wastes nothing.
func (s *slab[T]) take(n int32) []T {
	const growth, mostPieces = 16, 256
	if int(n) > len(s.rest) {
		s.pieces = min(max(1, growth*s.pieces), mostPieces)
		s.rest = make([]T, int(n)*s.pieces)
	}
	piece := s.rest[:n:n]
	s.rest = s.rest[n:]
	return piece
}
