package terrain

import (
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins/terrain/internal/land"
)

// farEnds begin the keys by which an entity names a second place, as a road and a teleporter do.
var farEnds = [...]string{"to", "to_"}

// settle takes each height in a map to be above the ground. A brush that
// would be buried whole is left out: it is the floor for a game without terrain.
func (e *estate) settle(m *maps.Map) error {
	const half = 0.45 // metres: so that a body or a crate on a slope starts clear of it
	m.Brushes = slices.DeleteFunc(m.Brushes, func(b maps.Brush) bool { return b.Shape.Bounds().Max.Y <= 1e-3 })
	for i := range m.Brushes {
		b := &m.Brushes[i]
		if err := raise(b, e.land.Height(b.Shape.Bounds().Centre())); err != nil {
			return err
		}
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
		entity := &m.Entities[i]
		if isTerrain(*entity) {
			continue
		}
		lift := e.rest(entity.Bounds().Centre(), half)
		entity.At.Y += lift
		for _, prefix := range farEnds {
			if to, err := entity.Vector(prefix, geom.Vec3{}); err == nil && entity.Keys[prefix+"x"]+entity.Keys[prefix+"z"] != "" && entity.Laid == nil {
				entity.Keys[prefix+"y"] = fmt.Sprint(to.Y + e.rest(to, half))
			}
		}
		for j := range entity.Brushes {
			if err := raise(&entity.Brushes[j], lift); err != nil {
				return err
			}
		}
	}
	return nil
}

func raise(b *maps.Brush, lift float32) (err error) {
	var planes []geom.Plane
	var sides []maps.Side
	for _, face := range b.Shape.Faces {
		planes = append(planes, geom.Plane{Normal: face.Plane.Normal, Dist: face.Plane.Dist + lift*face.Plane.Normal.Y})
		if b.Sides != nil {
			sides = append(sides, b.Sides[face.Index])
		}
	}
	b.Sides = sides
	b.Shape, err = geom.NewConvex(planes)
	return err
}

// makeRoom keeps what grows away from what a map has.
func makeRoom(site *land.Site, m *maps.Map) {
	const room = 6 // metres: enough for a tank beside the largest rock
	for _, e := range m.Entities {
		if !isTerrain(e) {
			site.Spare(land.Strip{From: e.At, To: e.At, Radius: room})
		}
	}
	for _, b := range m.Brushes {
		if box := b.Shape.Bounds(); b.Solid && box.Max.Y > site.Height(box.Centre()) {
			site.Spare(land.Strip{From: box.Centre(), To: box.Centre(), Radius: min(box.Size().Flat().Len()/2, 10*room) + room/2})
			site.Pave(b.Shape)
		}
	}
}
