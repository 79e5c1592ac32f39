package landscape

import (
	"github.com/flinch-game/flinch/geom"
)

// Obstacles is one collision shape for all of a landscape's tree trunks and rocks.
type Obstacles struct {
	land   *Land
	bounds geom.Box
	tree   geom.Tree // of the trees, then the rocks
}

// The solids of a tree and a rock of size 1. They reach below 0, for the sake of slopes.
var (
	trunk   = geom.Box{Min: geom.V(-0.022, -0.1, -0.022), Max: geom.V(0.022, 0.7, 0.022)}
	boulder = geom.Box{Min: geom.V(-0.42, -0.4, -0.42), Max: geom.V(0.42, 0.42, 0.42)}
)

const maxPlanes = 14

// NewObstacles returns a landscape's obstacles.
func NewObstacles(l *Land) *Obstacles {
	o := &Obstacles{land: l, bounds: geom.BoxAround(l.Point(0, 0))}
	boxes := make([]geom.Box, len(l.Trees)+len(l.Rocks))
	for i := range boxes {
		boxes[i] = o.box(i)
		o.bounds = o.bounds.Union(boxes[i])
	}
	o.tree = geom.NewTree(boxes)
	return o
}

func (o *Obstacles) box(number int) geom.Box {
	things, unit := o.land.Trees, trunk
	if number >= len(things) {
		things, unit, number = o.land.Rocks, boulder, number-len(things)
	}
	t := things[number]
	return geom.Box{Min: t.At.Along(unit.Min, t.Size), Max: t.At.Along(unit.Max, t.Size)}
}

// hull fills an empty slice with an obstacle's planes: those of its box, and for a rock those that cut off the edges.
func (o *Obstacles) hull(planes geom.Hull, number int) geom.Hull {
	const cut, diagonal = 0.76, 0.70710678 // the share of the way to an edge that is kept; √½
	box := o.box(number)
	middle, half := box.Centre(), box.Size().Scale(0.5)
	add := func(normal geom.Vec3, share float32) {
		out := geom.Abs(normal.X)*half.X + geom.Abs(normal.Y)*half.Y + geom.Abs(normal.Z)*half.Z
		planes = append(planes, geom.Plane{Normal: normal, Dist: normal.Dot(middle) + share*out})
	}
	add(geom.V(0, 1, 0), 1)
	add(geom.V(0, -1, 0), 1)
	for _, side := range [...]geom.Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
		add(side, 1)
		if number >= len(o.land.Trees) {
			add(side.Raised(1).Scale(diagonal), cut)
			add(geom.V(side.X-side.Z, 0, side.X+side.Z).Scale(diagonal), cut)
		}
	}
	return planes
}

// Bounds returns the box around all the obstacles.
func (o *Obstacles) Bounds() geom.Box { return o.bounds }

// Sweep returns where s first touches an obstacle.
func (o *Obstacles) Sweep(s geom.Sweep) (first geom.Hit, met bool) {
	first.Fraction = 1
	o.tree.Sweep(s, func(number int) float32 {
		var planes [maxPlanes]geom.Plane
		if hit, ok := o.hull(planes[:0], number).Sweep(s); ok && (!met || hit.Fraction < first.Fraction) {
			first, met = hit, true
		}
		return first.Fraction
	})
	return first, met
}

// Near appends the indices of the obstacles that may touch a box.
func (o *Obstacles) Near(pieces []int, box geom.Box) []int {
	o.tree.Sweep(geom.Sweep{From: box.Centre(), To: box.Centre(), Half: box.Size().Scale(0.5)}, func(number int) float32 {
		pieces = append(pieces, number)
		return 1
	})
	return pieces
}

// Piece returns one obstacle as a convex solid.
func (o *Obstacles) Piece(number int) *geom.Convex {
	solid, _ := geom.NewConvex(o.hull(nil, number)) // they all have a volume
	return solid
}
