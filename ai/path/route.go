package path

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

// Reached is how near a body must come to a node to count as being at it, in metres. It may be tuned.
const Reached = 0.3

// Nearest returns the nearest node that a body can walk or drop to from a place, or failing
// that the nearest on about its floor. It is Nowhere if there is none within a metre or so.
func (m *Mesh) Nearest(feet geom.Vec3) Node {
	var buffer [24]Node
	near := buffer[:0]
	here := columnOf(feet)
	for z := int32(-1); z <= 1; z++ {
		for x := int32(-1); x <= 1; x++ {
			for _, n := range m.nodesIn(column{here.x + x, here.z + z}) {
				if geom.Abs(m.At(n).Y-feet.Y) < m.walker.Height {
					near = append(near, n)
				}
			}
		}
	}
	slices.SortStableFunc(near, func(a, b Node) int { return cmp.Compare(m.At(a).Dist(feet), m.At(b).Dist(feet)) })
	for _, n := range near {
		if m.walk(feet, m.At(n), m.walker.Drop) {
			return n
		}
	}
	if len(near) == 0 {
		return Nowhere
	}
	return near[0]
}

// NextCorner returns the node that a body should walk toward next, on its way to a field's target. The body's feet are
// at or near the node from. The answer is the furthest node of the path that it can reach in a straight line, which
// smooths the path. In a tight spot that may be from itself, which the body must first come within [Reached] of.
func (m *Mesh) NextCorner(f *Field, feet geom.Vec3, from Node) Node {
	var buffer [12]Node
	ahead := buffer[:0]
	for n := f.Next(from); n != Nowhere && len(ahead) < cap(ahead); n = f.Next(n) {
		ahead = append(ahead, n)
	}
	if len(ahead) == 0 {
		return from
	}
	for count := len(ahead); count > 0; count = count * 2 / 3 {
		if m.Walkable(feet, m.At(ahead[count-1])) {
			return ahead[count-1]
		}
	}
	if m.At(from).Sub(feet).Flat().Len() > Reached {
		return from
	}
	return ahead[0] // the link is a drop, or brushes a corner
}

// Route appends the corners of the smoothed path from a place to a field's target.
// With no path, it appends nothing.
func (m *Mesh) Route(corners []geom.Vec3, f *Field, feet geom.Vec3) []geom.Vec3 {
	n := m.Nearest(feet)
	if f.Distance(n) == 0 {
		return append(corners, m.At(n))
	}
	for f.Next(n) != Nowhere {
		n = m.NextCorner(f, feet, n)
		feet = m.At(n)
		corners = append(corners, feet)
	}
	return corners
}
