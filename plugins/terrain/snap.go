package terrain

import (
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins/terrain/internal/landscape"
)

// snapToGround treats each height in a map as relative to the ground. A brush that would be wholly buried is dropped,
// since it is the floor for a game without terrain.
func (e *mapTerrain) snapToGround(m *maps.Map) {
	m.Brushes = slices.DeleteFunc(m.Brushes, func(b maps.Brush) bool { return b.Shape.Bounds().Max.Y <= 1e-3 })
	for i := range m.Brushes {
		b := &m.Brushes[i]
		raise(b, e.land.Height(b.Shape.Bounds().Centre()))
	}
	for _, stamp := range m.Stamps {
		for i, pose := range stamp.Poses {
			stamp.Poses[i].At.Y += e.land.Height(pose.At)
		}
	}
	for i := range m.Lamps {
		m.Lamps[i].At.Y += e.land.Height(m.Lamps[i].At)
	}
	for i := range m.Entities {
		if !isTerrain(m.Entities[i]) {
			e.snapEntity(&m.Entities[i])
		}
	}
}

func (e *mapTerrain) snapEntity(entity *maps.Entity) {
	const half = 0.45 // metres: so that a body or a crate on a slope starts clear of it
	lift := e.restHeight(entity.Bounds().Centre(), half)
	entity.At.Y += lift
	for i := range entity.Brushes {
		raise(&entity.Brushes[i], lift)
	}
	if entity.Laid != nil { // a modifier, whose far end has no height
		return
	}
	// A road or a teleporter names a second place.
	if to, err := entity.Vector("to", geom.Vec3{}); err == nil && entity.Keys["to_x"]+entity.Keys["to_z"] != "" {
		entity.Keys["to_y"] = fmt.Sprint(to.Y + e.restHeight(to, half))
	}
}

func raise(b *maps.Brush, lift float32) { b.Shape = b.Shape.Placed(geom.At(0, lift, 0)) }

// clearVegetation keeps trees, rocks and grass away from a map's entities and brushes.
func clearVegetation(site *landscape.Site, m *maps.Map) {
	const room = 6 // metres: enough for a tank beside the largest rock
	for _, e := range m.Entities {
		if !isTerrain(e) {
			site.ExcludeProps(landscape.Strip{From: e.At, To: e.At, Radius: room})
		}
	}
	for _, b := range m.Brushes {
		if box := b.Shape.Bounds(); b.Solid && box.Max.Y > site.Height(box.Centre()) {
			site.ExcludeProps(landscape.Strip{From: box.Centre(), To: box.Centre(), Radius: min(box.Size().Flat().Len()/2, 10*room) + room/2})
			site.ExcludeGrass(b.Shape)
		}
	}
}
