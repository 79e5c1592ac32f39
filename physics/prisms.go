package physics

import (
	"errors"
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/slab"
)

const (
	collinearTolerance = 5e-5 // metres: a corner that stands out less than this is dropped
	concaveTolerance   = 1e-3 // metres: an outline with a deeper dent than this is not convex
)

// NewPrism returns the shape of a convex, anticlockwise outline in the plane Z = 0,
// from Z = -thickness/2 to thickness/2. It is much quicker than NewShape.
// Repeated corners, and those on a straight side, do no harm.
func NewPrism(outline []geom.Vec3, thickness float32) (*Shape, error) {
	return new(Prisms).New(outline, thickness)
}

// Prisms is a slab allocator for many prisms, such as the shards of a pane. Prisms made at about the same time share
// memory, which is freed when none of them is in use. The zero value is ready.
type Prisms struct {
	shapes  slab.Slab[Shape]
	corners slab.Slab[geom.Vec3]
	planes  slab.Slab[geom.Plane]
	loops   slab.Slab[int32]
	edges   slab.Slab[edge]
}

// New is like [NewPrism].
func (ps *Prisms) New(outline []geom.Vec3, thickness float32) (*Shape, error) {
	if !(thickness > 0 && thickness < far) {
		return nil, fmt.Errorf("a prism cannot be %g m thick", thickness)
	}
	var buffer [16]geom.Vec3
	corners := buffer[:0]
	for _, p := range outline {
		p.Z = 0
		if !finite(p) {
			return nil, fmt.Errorf("a prism's outline cannot pass through %v", p)
		}
		corners = append(corners, p)
	}
	corners = dropCollinear(corners)
	if len(corners) < 3 {
		return nil, errors.New("a prism's outline has no area, or runs clockwise")
	}
	h := ps.extrude(corners, thickness)
	for _, side := range h.planes[:len(corners)] {
		for _, p := range outline {
			if side.Height(p) > concaveTolerance {
				return nil, errors.New("a prism's outline must be convex and anticlockwise")
			}
		}
	}
	s := &ps.shapes.Take(1)[0]
	*s = shapeOf(h)
	return s, nil
}

// dropCollinear removes the points at which an outline runs straight on, or nearly so.
func dropCollinear(points []geom.Vec3) []geom.Vec3 {
	for i := 0; i < len(points) && len(points) >= 3; i++ {
		before, after := points[(i+len(points)-1)%len(points)], points[(i+1)%len(points)]
		chord := after.Sub(before)
		if out, length := points[i].Sub(before).Cross(chord).Z, chord.Len(); out <= collinearTolerance*length && out >= -concaveTolerance*length {
			points = slices.Delete(points, i, i+1)
			i = -1
		}
	}
	return points
}

// extrude returns a prism's hull. The front corners come before the back ones, and the side faces before the caps.
func (ps *Prisms) extrude(outline []geom.Vec3, thickness float32) hull {
	size := len(outline)
	h := hull{corners: ps.corners.Take(2 * size), planes: ps.planes.Take(size + 2), loops: ps.loops.Take(7*size + 3), edges: ps.edges.Take(3 * size)[:0]}
	n := int32(size)
	front, back := n, n+1
	sides, caps := n+3, 5*n+3 // where their loops begin
	for i := range n {
		j := (i + 1) % n
		p, along := outline[i], outline[j].Sub(outline[i])
		h.corners[i], h.corners[n+i] = geom.V(p.X, p.Y, thickness/2), geom.V(p.X, p.Y, -thickness/2)
		normal := geom.V(along.Y, -along.X, 0).Unit()
		h.planes[i] = geom.Plane{Normal: normal, Dist: normal.Dot(p)}
		h.loops[i] = sides + 4*i
		h.loops[caps+i] = i
		h.loops[caps+n+i] = 2*n - 1 - i
		*(*[4]int32)(h.loops[sides+4*i:]) = [4]int32{j, i, n + i, n + j}
		h.edges = append(h.edges, edge{i, j, front, i}, edge{n + j, n + i, back, i}, edge{n + j, j, i, j})
	}
	h.planes[front] = geom.Plane{Normal: geom.Vec3{Z: 1}, Dist: thickness / 2}
	h.planes[back] = geom.Plane{Normal: geom.Vec3{Z: -1}, Dist: thickness / 2}
	h.loops[front] = caps
	h.loops[back] = caps + n
	h.loops[back+1] = caps + 2*n
	return h
}
