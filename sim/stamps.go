package sim

import (
	"slices"
	"weak"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
)

// placedStamps is the solid brushes of a map's stamps, in all their places. They take tens of megabytes in a large city,
// so a match shares them with the one that it replaces.
type placedStamps struct {
	of     *maps.Map
	shapes []*geom.Convex // by stamp, then by pose, then by brush
}

// placeStamps returns a map's placed stamps: those of the last world, if that is on the same map and still in memory.
func (r *Rules) placeStamps(m *maps.Map) *placedStamps {
	last, _ := r.lastStamps.Load().(weak.Pointer[placedStamps])
	if placed := last.Value(); placed != nil && placed.of == m {
		return placed
	}
	placed := &placedStamps{of: m}
	for _, stamp := range m.Stamps {
		solids := solidBrushes(stamp)
		for _, pose := range stamp.Poses {
			for _, b := range solids {
				placed.shapes = append(placed.shapes, b.Shape.Placed(pose))
			}
		}
	}
	r.lastStamps.Store(weak.Make(placed))
	return placed
}

func (w *World) addStamps(m *maps.Map) {
	if len(m.Stamps) == 0 {
		return
	}
	w.stamps = w.rules.placeStamps(m)
	shapes := w.stamps.shapes
	for _, stamp := range m.Stamps {
		solids := solidBrushes(stamp)
		for range stamp.Poses {
			for i := range solids {
				solids[i].Shape = shapes[i]
			}
			w.addBrushes(solids)
			shapes = shapes[len(solids):]
		}
	}
}

// solidBrushes returns a copy of the stamp's brushes that are solid.
func solidBrushes(s maps.Stamp) []maps.Brush {
	return slices.DeleteFunc(slices.Clone(s.Brushes), func(b maps.Brush) bool { return !b.Solid })
}
