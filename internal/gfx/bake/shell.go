package bake

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
)

// shell is the solid brushes, sky included, that seal an imported level off from the void, as in Quake. Nobody goes outside
// it, so no light is baked there in detail. It is empty if the level is open.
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

// excludes reports whether a point is in the void outside the shell. In doubt, it counts as inside.
func (s *shell) excludes(p geom.Vec3) bool {
	dirs := [...]geom.Vec3{{Y: 1}, {Y: -1}, {X: 1}, {X: -1}, {Z: 1}, {Z: -1}}
	return s.solids != nil && slices.ContainsFunc(dirs[:], func(dir geom.Vec3) bool { return s.escapes(p, dir) })
}

func (s *shell) escapes(from, dir geom.Vec3) bool {
	const far = 1000 // metres
	ray, free := geom.Sweep{From: from, To: from.Along(dir, far)}, true
	s.tree.Sweep(ray, func(i int) float32 {
		if _, met := s.solids[i].Sweep(ray); met || !free {
			free = false
			return -1
		}
		return 1
	})
	return free
}

// facesOutside reports whether a face looks out of the level.
func (s *shell) facesOutside(face geom.Face, middle geom.Vec3) bool {
	outside := func(p geom.Vec3) bool { return s.excludes(p.Along(face.Plane.Normal, surfaceOffset)) }
	return outside(middle) && !slices.ContainsFunc(face.Corners, func(corner geom.Vec3) bool { return !outside(corner.Lerp(middle, 0.3)) })
}
