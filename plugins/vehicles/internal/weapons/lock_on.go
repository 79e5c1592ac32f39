package weapons

import (
	"cmp"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/sim"
)

// In seconds and radians.
const (
	LockTime = 0.7              // how long a target must be held for a lock-on
	seekCone = 14 * geom.Degree // the cone in which a target is acquired
	holdCone = 28 * geom.Degree // the cone in which it is then kept
)

// Locked reports whether a missile would follow the target.
func (s *Sight) Locked(now sim.Tick) bool { return s.Target != 0 && now-s.Since >= sim.Ticks(LockTime) }

// updateLock keeps the lock-on target while it is ahead and visible, and otherwise acquires the one nearest to the
// nose.
func (b *vehicleGuns) updateLock(reach float32) {
	if sim.Living(b.world, b.Target) && !b.isAlly(b.Target) && b.isAhead(b.Target, reach, geom.Cos(holdCone)) {
		return
	}
	if target := b.targetAhead(reach, seekCone); target != b.Target {
		b.Target, b.Since = target, b.world.Tick()
	}
}

// targetAhead returns the visible target within a cone that is nearest to the line of the barrel. A player targets
// enemies. An enemy, or a player who fights others, targets the players who are not allies, or their vehicles.
func (b *vehicleGuns) targetAhead(reach, cone float32) (best sim.Entity) {
	w := b.world
	minCosine := geom.Cos(cone)
	try := func(e sim.Entity) {
		if e != b.self && sim.Living(w, e) && b.isAhead(e, reach, minCosine) {
			best = e
			minCosine = centreOf(w, e).Sub(b.barrel.At).Unit().Dot(b.barrel.Turn.Forward())
		}
	}
	if b.hostile() || w.ModeRules().Versus {
		for player := range sim.Players.All(w) {
			if !b.isAlly(player) {
				try(cmp.Or(sim.VehicleOf(w, player), player))
			}
		}
		return best
	}
	for enemy := range sim.Enemies.All(w) {
		try(enemy)
	}
	return best
}

// isAlly reports whether an entity is an ally of the rider, or an ally's vehicle.
func (b *vehicleGuns) isAlly(e sim.Entity) bool {
	if v := b.Vehicles.Get(b.world, e); v != nil {
		e = v.Rider
	}
	return sim.Allied(b.world, b.vehicle.Rider, e)
}

func (b *vehicleGuns) isAhead(e sim.Entity, reach, cosine float32) bool {
	at := centreOf(b.world, e)
	to := at.Sub(b.barrel.At)
	return to.Len() < reach && to.Unit().Dot(b.barrel.Turn.Forward()) > cosine && b.world.Collision().Sees(b.barrel.At, at)
}

// centreOf returns where to aim at an entity.
func centreOf(s sim.State, e sim.Entity) geom.Vec3 {
	if figure := sim.Figures.Get(s, e); figure != nil {
		return figure.Chest.A.Lerp(figure.Chest.B, 0.5)
	}
	if place := sim.Places.Get(s, e); place != nil {
		return place.At
	}
	return geom.Vec3{}
}

// Incoming returns the seconds until the soonest missile that follows a vehicle arrives, if any does.
func (a *Weapons) Incoming(s sim.State, vehicle sim.Entity) (seconds float32, coming bool) {
	for e, p := range a.Projectiles.All(s) {
		if p.Round == vehiclesim.Missile && p.Target == vehicle && vehicle != 0 {
			if left := a.timeToTarget(s, sim.Places.Get(s, e).At, p); !coming || left < seconds {
				seconds, coming = left, true
			}
		}
	}
	return seconds, coming
}
