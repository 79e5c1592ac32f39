package bake

import (
	stdmaps "maps"
	"reflect"
	"slices"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/maps"
)

// Same reports whether two maps bake to the same level. It compares all that [Map] reads.
func Same(a, b *maps.Map) bool {
	sameOptics := func(a, b assets.Material) bool { return a.Optics == b.Optics }
	samePlace := func(a, b maps.Entity) bool { return a.At == b.At && (a.Laid == nil) == (b.Laid == nil) }
	return a.Fill == b.Fill &&
		slices.Equal(a.Lamps, b.Lamps) &&
		slices.EqualFunc(a.Entities, b.Entities, samePlace) &&
		stdmaps.EqualFunc(a.Materials, b.Materials, sameOptics) &&
		reflect.DeepEqual(a.Brushes, b.Brushes) &&
		reflect.DeepEqual(a.Stamps, b.Stamps)
}
