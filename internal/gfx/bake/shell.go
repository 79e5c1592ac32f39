package bake

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
)

// shell is what seals a level in, as Quake's are: its solids, sky and all. Nobody goes
// outside it, so no light need be spent there. It is empty if the level is open.
type shell struct {
	solids []*geom.Convex
	tree   geom.Tree
}

func newShell(m *maps.Map) shell {
	if m.Import == nil {
		return shell{}
	}
	var s shell
	var boxes []geom.Box
	for _, b := range m.Brushes {
		if b.Solid {
			s.solids, boxes = append(s.solids, b.Shape), append(boxes, b.Shape.Bounds())
		}
	}
	s.tree = geom.NewTree(boxes)
	var inside, outside int
	for _, e := range m.Entities {
		if s.excludes(e.At.Raised(1)) {
			outside++
		} else {
			inside++
		}
	}
	if outside*10 > inside { // a few may be strays
		return shell{}
	}
	return s
}

// excludes reports whether a point is outside. It errs toward inside.
func (s *shell) excludes(p geom.Vec3) bool {
	ways := [...]geom.Vec3{{Y: 1}, {Y: -1}, {X: 1}, {X: -1}, {Z: 1}, {Z: -1}}
	return s.solids != nil && slices.ContainsFunc(ways[:], func(way geom.Vec3) bool { return s.escapes(p, way) })
}

func (s *shell) escapes(from, way geom.Vec3) bool {
	const far = 1000 // metres
	ray, free := geom.Sweep{From: from, To: from.Along(way, far)}, true
	s.tree.Sweep(ray, func(i int) float32 {
		if _, met := s.solids[i].Sweep(ray); met || !free {
			free = false
			return -1
		}
		return 1
	})
	return free
}

// turnsAway reports whether a face looks out of the level.
func (s *shell) turnsAway(face geom.Face, middle geom.Vec3) bool {
	outside := func(p geom.Vec3) bool { return s.excludes(p.Along(face.Plane.Normal, lift)) }
	return outside(middle) && !slices.ContainsFunc(face.Corners, func(corner geom.Vec3) bool { return !outside(corner.Lerp(middle, 0.3)) })
}
