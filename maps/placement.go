package maps

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

// bodyHalf is the half extents of a character's collision box, in metres.
var bodyHalf = geom.V(0.4, 0.86, 0.4)

// collisionWorld holds a map's solid brushes, for finding where entities can stand.
type collisionWorld struct {
	solids []Brush
	tree   geom.Tree
}

func newCollisionWorld(brushes []Brush) collisionWorld {
	g := collisionWorld{solids: slices.DeleteFunc(slices.Clone(brushes), func(b Brush) bool { return !b.Solid })}
	boxes := make([]geom.Box, len(g.solids))
	for i, b := range g.solids {
		boxes[i] = b.Shape.Bounds()
	}
	g.tree = geom.NewTree(boxes)
	return g
}

// sweep returns the fraction of the sweep that is unobstructed, and whether it hit anything.
func (g *collisionWorld) sweep(s geom.Sweep) (free float32, blocked bool) {
	free = 1
	g.tree.Sweep(s, func(i int) float32 {
		if blocked && free == 0 {
			return -1
		}
		if hit, ok := g.solids[i].Shape.Sweep(s); ok {
			free, blocked = min(free, hit.Fraction), true
		}
		return free
	})
	return free, blocked
}

func (g *collisionWorld) fits(feet geom.Vec3) bool {
	middle := feet.Raised(bodyHalf.Y + 0.01)
	_, blocked := g.sweep(geom.Sweep{From: middle, To: middle, Half: bodyHalf})
	return !blocked
}

// placeBody finds room for a character near a place, and drops it to the floor. It reports whether there was both room
// and a floor.
func (g *collisionWorld) placeBody(near geom.Vec3, drop float32) (feet geom.Vec3, stands bool) {
	for _, aside := range [...]geom.Vec3{{}, {X: 0.5}, {X: -0.5}, {Z: 0.5}, {Z: -0.5}} {
		for _, rise := range [...]float32{0, -0.375, -0.75, 0.25, 0.5, 0.75, 1} {
			feet = near.Add(aside).Raised(rise)
			if !g.fits(feet) {
				continue
			}
			middle := feet.Raised(bodyHalf.Y + 0.01)
			free, blocked := g.sweep(geom.Sweep{From: middle, To: middle.Raised(-drop), Half: bodyHalf})
			if blocked {
				feet = feet.Raised(0.01 - free*drop)
			}
			return feet, blocked
		}
	}
	return near, false
}

// placeItem returns the floor position under a small item, or the item's own position if there is no floor.
func (g *collisionWorld) placeItem(at geom.Vec3) geom.Vec3 {
	fall := geom.Sweep{From: at.Raised(0.3), To: at.Raised(-longDrop), Half: geom.V(0.2, 0, 0.2)}
	if free, blocked := g.sweep(fall); blocked && free > 0 {
		return fall.At(free)
	}
	return at
}

// fallbackSpawnPoint returns the centre of the largest floor that has room to stand, preferring one that is not a roof.
func (g *collisionWorld) fallbackSpawnPoint() (feet geom.Vec3) {
	const maxTries = 200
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
	for _, floor := range floors[:min(len(floors), maxTries)] {
		at, stands := g.placeBody(centreOf(floor), shortDrop)
		score := areaOf(floor)
		if _, covered := g.sweep(geom.Sweep{From: at.Raised(1), To: at.Raised(maxCoordinate)}); covered {
			score *= 4
		}
		if stands && score > best {
			feet, best = at, score
		}
	}
	return feet
}
