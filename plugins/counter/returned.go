package counter

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const (
	returnDamage = 150
	returnPoints = 150 // before the multiplier
	returnFlight = 0.3 // seconds, however far
	retargetSpan = 25  // metres from where a bolt was fired, within which another enemy stands in for its shooter
)

// returnedBolt is the component of a bolt on its way back. It homes on its target and nothing stops it, so it is no
// [sim.Bolt].
type returnedBolt struct {
	Player   sim.Entity `net:"-"`
	Target   sim.Entity `net:"-"` // or 0, and it flies to where it was fired from
	From, To geom.Vec3  `net:"0.01"`
	Launched sim.Tick
}

// Return is the event of a player sending a marked bolt back.
type Return struct {
	Player sim.Entity `json:"player"`
	Target sim.Entity `json:"target"` // its shooter, or the nearest enemy if that is gone, or else 0
	At     geom.Vec3  `json:"at"`
}

// returnImpact is the event of a returned bolt ending its flight.
type returnImpact struct {
	Player sim.Entity `json:"player"`
	At     geom.Vec3  `json:"at"`
}

// EventName returns "return".
func (Return) EventName() string { return "return" }

// EventName returns "return_impact".
func (returnImpact) EventName() string { return "return_impact" }

// returnBolt turns a bolt round. That counts as dodging it, for the streak and for whatever else waits on a dodge.
func (sys *system) returnBolt(w *sim.World, player sim.Entity, a arrival) {
	eye := sim.Figures.Get(w, player).Eye()
	back := returnedBolt{
		Player: player, Target: returnTarget(w, eye, a),
		From: eye.Along(a.Origin.Sub(eye).Unit(), parryReach), To: a.Origin, Launched: w.Tick(),
	}
	w.Despawn(a.Bolt)
	sys.returned.Set(w, w.Spawn(), back)
	if !a.Dodged {
		w.Emit(sim.Dodge{Player: player, At: back.From, Shooter: a.Shooter})
	}
	w.Emit(Return{Player: player, Target: back.Target, At: back.From})
}

func canBeHit(w *sim.World, e sim.Entity) bool {
	return sim.Living(w, e) && sim.Figures.Get(w, e) != nil
}

// returnTarget returns a bolt's shooter or, failing that, the enemy in sight that is nearest to where it was fired from.
func returnTarget(w *sim.World, eye geom.Vec3, a arrival) (target sim.Entity) {
	if canBeHit(w, a.Shooter) {
		return a.Shooter
	}
	nearest := float32(retargetSpan)
	for e := range sim.Enemies.All(w) {
		if !canBeHit(w, e) {
			continue
		}
		heart := sim.Figures.Get(w, e).Heart()
		if distance := heart.Dist(a.Origin); distance < nearest && w.Collision().Sees(eye, heart) {
			target = e
			nearest = distance
		}
	}
	return target
}

func (sys *system) flyReturnedBolts(w *sim.World) {
	for e, bolt := range sys.returned.All(w) {
		if figure := sim.Figures.Get(w, bolt.Target); figure != nil {
			bolt.To = figure.Heart()
		}
		if w.Tick() >= bolt.Launched+sim.Ticks(returnFlight) {
			sys.land(w, *bolt)
			w.Despawn(e)
		}
	}
}

// land ends a returned bolt's flight. Unless the match is scripted, it earns points only if it lands, so that an
// enemy which cannot be hurt is no source of them.
func (sys *system) land(w *sim.World, bolt returnedBolt) {
	w.Emit(returnImpact{Player: bolt.Player, At: bolt.To})
	landed := sys.hurt(w, sim.Hit{Target: bolt.Target, By: bolt.Player, Damage: returnDamage, At: bolt.To, From: bolt.From})
	if landed || w.Match().Scripted {
		w.Award(bolt.Player, returnPoints)
	}
}
