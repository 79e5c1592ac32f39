package plugins

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// Explode emits a blast and deals splash damage, which falls off linearly to zero at the blast's radius.
//
// Walls shield from it, and a vehicle shields its rider. Glass breaks first, and shields nobody. Whoever set it
// off takes half the damage, and an enemy's blast does not hurt other enemies.
func Explode(w *sim.World, b Blast) {
	const ownShare = 0.5
	w.Emit(b)
	hostile := sim.Enemies.Get(w, b.By) != nil
	own := sim.VehicleOf(w, b.By)
	for e, figure := range sim.Figures.All(w) {
		if sim.Rides.Get(w, e) != nil || hostile && sim.Enemies.Get(w, e) != nil {
			continue
		}
		nearest, gap := b.exposed(w.Collision(), e, figure)
		damage := b.Damage * (1 - gap/b.Radius)
		if e == b.By || e == own {
			damage *= ownShare
		} else if b.MostToPlayer > 0 && sim.Players.Get(w, e) != nil {
			damage *= min(1, b.MostToPlayer/b.Damage)
		}
		if damage > 0 {
			w.Hurt(sim.Hit{Target: e, By: b.By, Damage: damage, Splash: true, At: nearest, From: b.At})
		}
	}
}

// exposed returns the nearest point of an entity that no wall hides from the blast, and the distance to that point,
// which is at most the blast's radius.
func (b Blast) exposed(solid *sim.Collision, e sim.Entity, f *sim.Figure) (nearest geom.Vec3, gap float32) {
	const touching, widestHull = 0.06, 6 // metres; widestHull is the furthest that an entity's collider lies from its figure
	gap = b.Radius
	for _, part := range [...]geom.Capsule{f.Head, f.Chest, f.Legs} {
		point := part.Nearest(b.At)
		d := point.Dist(b.At) - part.Radius
		if d > gap+widestHull {
			continue
		}
		if wall := solid.Sweep(geom.Sweep{From: b.At, To: point}, sim.Shots); wall.Entity == e {
			point, d = wall.At, wall.At.Dist(b.At)
		} else if wall.Hit {
			continue
		}
		d = max(0, d-touching)
		if d < gap {
			nearest, gap = point, d
		}
	}
	return nearest, gap
}
