package bake

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
)

// In metres.
const (
	terrainWidth = 200 // the width from which a solid is a landscape, and no part of the arena
	arenaMargin  = 16  // around the arena, in which a landscape is still finely lit
)

func (b *brush) isTerrain() bool { return b.midExtent > terrainWidth }

// faces returns a brush's faces. The top of a landscape is cut in nine around the arena, so that
// the middle piece can have fine light however far the rest reaches.
func (w *world) faces(b *brush) []geom.Face {
	if !b.Solid || !b.isTerrain() || b.Sides != nil {
		return b.Shape.Faces
	}
	box := w.arena.Grown(geom.V(arenaMargin, 0, arenaMargin))
	thirds := func(axis geom.Vec3) [3][]geom.Plane {
		low := box.Min.Dot(axis)
		high := box.Max.Dot(axis)
		back := axis.Scale(-1)
		return [3][]geom.Plane{{{Normal: axis, Dist: low}}, {{Normal: back, Dist: -low}, {Normal: axis, Dist: high}}, {{Normal: back, Dist: -high}}}
	}
	var planes []geom.Plane
	for _, f := range b.Shape.Faces {
		planes = append(planes, f.Plane)
	}
	isTop := func(f geom.Face) bool { return f.Plane.Normal.Y > 0.5 }
	faces := slices.DeleteFunc(slices.Clone(b.Shape.Faces), isTop)
	for _, across := range thirds(geom.V(1, 0, 0)) {
		for _, along := range thirds(geom.V(0, 0, 1)) {
			if piece, err := geom.NewConvex(slices.Concat(planes, across, along)); err == nil { // else it does not reach there
				faces = append(faces, slices.DeleteFunc(piece.Faces, func(f geom.Face) bool { return !isTop(f) })...)
			}
		}
	}
	return faces
}
