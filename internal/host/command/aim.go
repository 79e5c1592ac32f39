package command

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In metres.
const (
	aimRange   = 200
	pickRadius = 0.6 // within which the crosshair picks an entity that it misses
	pickHeight = 0.4 // of that entity's middle, above its place
)

// aim traces a shot from the camera. If that hits no entity, it picks the one that lies nearest to its path, such as a
// pickup, or else a figure that it narrowly misses.
func aim(v View) sim.Contact {
	from := v.Camera.At
	forward := v.Camera.Turn.Rotate(geom.V(0, 0, -1))
	contact := v.Collision.Shot(v.Now, v.Player, from, from.Along(forward, aimRange), 0)
	if contact.Entity != 0 {
		return contact
	}
	nearest := float32(pickRadius)
	for e, place := range sim.Places.All(v.Now) {
		offset := place.At.Raised(pickHeight).Sub(from)
		along := geom.Clamp(offset.Dot(forward), 0, contact.Fraction*aimRange)
		distance := offset.Along(forward, -along).Len()
		if distance < nearest && e != v.Player {
			nearest = distance
			contact.Entity = e
		}
	}
	if contact.Entity == 0 {
		contact.Entity = nearFigure(v, from, contact.At)
	}
	return contact
}

// nearFigure returns the first figure within pickRadius of a line, or 0. A robot has gaps, as between its legs.
func nearFigure(v View, from, to geom.Vec3) (nearest sim.Entity) {
	fraction := float32(1)
	for e := range sim.Figures.All(v.Now) {
		if e == v.Player || e == sim.VehicleOf(v.Now, v.Player) {
			continue
		}
		if contact := sim.ShotAt(v.Now, e, from, to, pickRadius); contact.Hit && contact.Fraction <= fraction {
			nearest = e
			fraction = contact.Fraction
		}
	}
	return nearest
}
