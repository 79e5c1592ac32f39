package rides

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	burstRange = 4   // of the rider, within which a strike bursts a pane; it leaves those further off for later
	boltHole   = 0.4 // the radius of the hole that a bolt makes in a pane
	strikeHole = 1.5 // likewise for a strike
	riderHole  = 1.7 // likewise for a rider
	bowLength  = 0.9 // how far ahead of a rider's head panes give way
	shardSpeed = 5   // with which shards follow an attack
	lookAhead  = 2 * sim.TickSeconds
)

// breakGlass bursts the panes that attacks fly through, so that their shards come with them, and those that are left on
// the path.
func (s *system) breakGlass(w *sim.World) {
	for _, strike := range sim.Strikes.All(w) {
		target := sim.Places.Get(w, strike.Target)
		if target == nil || strike.Outcome != sim.StrikePending {
			continue
		}
		eye := target.At.Raised(sim.EyeHeight)
		way := eye.Sub(strike.Origin)
		from := max(0, 1-burstRange/max(way.Len(), 1))
		to := min(1, strike.Progress(w.Tick().Seconds()+lookAhead))
		if to > from {
			flown := geom.Sweep{From: strike.Origin.Along(way, from), To: strike.Origin.Along(way, to)}
			ram(w, strike.Shooter, flown, way.Unit().Scale(shardSpeed), strikeHole)
		}
	}
	for e, bolt := range sim.Bolts.All(w) {
		if s.riders.Get(w, bolt.Target) != nil {
			at := sim.Places.Get(w, e).At
			ahead := geom.Sweep{From: at, To: at.Along(bolt.Velocity, lookAhead)}
			ram(w, bolt.Shooter, ahead, bolt.Velocity.Unit().Scale(shardSpeed), boltHole)
		}
	}
	for player := range s.riders.All(w) {
		velocity := sim.Bodies.Get(w, player).Velocity
		if velocity.Len() == 0 {
			continue
		}
		chest := sim.Places.Get(w, player).At.Raised(sim.EyeHeight - sim.DuckDepth/2)
		bow := geom.Sweep{From: chest, To: chest.Along(velocity.Unit(), bowLength), Half: geom.V(sim.LeanReach, sim.DuckDepth, sim.LeanReach)}
		ram(w, player, bow, velocity.Scale(2), riderHole)
	}
}

// ram runs into the first thing on a sweep. Its plugin decides whether it gives way.
func ram(w *sim.World, by sim.Entity, way geom.Sweep, velocity geom.Vec3, hole float32) {
	contact := w.Collision().SweepAs(by, way, sim.Movement)
	if contact.Entity != 0 {
		w.Emit(&plugins.Ramming{By: by, On: contact.Entity, At: contact.At, Velocity: velocity, Radius: hole})
	}
}
