package maps

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

// bodyHalf is half the size of what walks, in metres.
var bodyHalf = geom.V(0.4, 0.86, 0.4)

// ground is a map's solids, for finding where things can stand.
type ground struct {
	solids []Brush
	tree   geom.Tree
}

func newGround(brushes []Brush) ground {
	g := ground{solids: slices.DeleteFunc(slices.Clone(brushes), func(b Brush) bool { return !b.Solid })}
	boxes := make([]geom.Box, len(g.solids))
	for i, b := range g.solids {
		boxes[i] = b.Shape.Bounds()
	}
	g.tree = geom.NewTree(boxes)
	return g
}

// sweep returns the share of the way that is free, and whether anything was met.
func (g *ground) sweep(s geom.Sweep) (free float32, met bool) {
	free = 1
	g.tree.Sweep(s, func(i int) float32 {
		if met && free == 0 {
			return -1
		}
		if hit, ok := g.solids[i].Shape.Sweep(s); ok {
			free, met = min(free, hit.Fraction), true
		}
		return free
	})
	return free, met
}

func (g *ground) fits(feet geom.Vec3) bool {
	middle := feet.Raised(bodyHalf.Y + 0.01)
	_, met := g.sweep(geom.Sweep{From: middle, To: middle, Half: bodyHalf})
	return !met
}

// stand finds room for a body near a place, and lets it fall. It reports whether there was both room and a floor.
func (g *ground) stand(near geom.Vec3, drop float32) (feet geom.Vec3, stands bool) {
	for _, aside := range [...]geom.Vec3{{}, {X: 0.5}, {X: -0.5}, {Z: 0.5}, {Z: -0.5}} {
		for _, rise := range [...]float32{0, -0.375, -0.75, 0.25, 0.5, 0.75, 1} {
			feet = near.Add(aside).Raised(rise)
			if !g.fits(feet) {
				continue
			}
			middle := feet.Raised(bodyHalf.Y + 0.01)
			free, met := g.sweep(geom.Sweep{From: middle, To: middle.Raised(-drop), Half: bodyHalf})
			if met {
				feet = feet.Raised(0.01 - free*drop)
			}
			return feet, met
		}
	}
	return near, false
}

// lay returns the floor under a small thing, or its own place if there is none.
func (g *ground) lay(at geom.Vec3) geom.Vec3 {
	fall := geom.Sweep{From: at.Raised(0.3), To: at.Raised(-longDrop), Half: geom.V(0.2, 0, 0.2)}
	if free, met := g.sweep(fall); met && free > 0 {
		return fall.At(free)
	}
	return at
}

// roomiest returns the middle of the largest floor that has room to stand, and if it can, one that is not a roof.
func (g *ground) roomiest() (feet geom.Vec3) {
	const mostTries = 200
	var floors []geom.Face
	for _, b := range g.solids {
		for _, face := range b.Shape.Faces {
			if face.Plane.Normal.Y > 0.8 && b.MaterialOf(face) != "" {
				floors = append(floors, face)
			}
		}
	}
	slices.SortStableFunc(floors, func(a, b geom.Face) int { return cmp.Compare(areaOf(b), areaOf(a)) })
	var best float32
	for _, floor := range floors[:min(len(floors), mostTries)] {
		at, stands := g.stand(middleOf(floor), shortDrop)
		worth := areaOf(floor)
		if _, covered := g.sweep(geom.Sweep{From: at.Raised(1), To: at.Raised(reach)}); covered {
			worth *= 4
		}
		if stands && worth > best {
			feet, best = at, worth
		}
	}
	return feet
}
