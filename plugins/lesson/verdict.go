package lesson

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// What a player is told when something has gone wrong.
const (
	tooEarly     = "Too early: it aims as it fires. Stay upright until then"
	tooLate      = "Too late: move as soon as the bolt leaves"
	tooLittle    = "Nearly! Move a little further"
	backTooSoon  = "Good start! Stay there until it has gone by"
	tooWide      = "A row is too wide to lean out of: duck"
	tooLow       = "That one came too low to duck: lean"
	lookedAway   = "Face the robot, so that you see it fire"
	faceLost     = "The camera lost your face: sit where it can see you"
	walkedAway   = "It missed by luck. Keep your feet still, and dodge it"
	outOfSight   = "It cannot see you: step out into the open"
	shieldedHint = "It is shielded for now: dodge first, and shoot later"
)

const offCentre = 0.3 // of a full lean or duck

// anticipation is what a player has done since a wind-up began.
type anticipation struct {
	nearest float32 // the closest that they have been to upright
	moved   bool    // whether they have moved away from that
}

func (a *anticipation) note(held sim.Stance) {
	out := max(geom.Abs(held.Lean), held.Duck)
	a.nearest = min(a.nearest, out)
	a.moved = a.moved || out-a.nearest > offCentre
}

// attempt is what a player has done about one bolt.
type attempt struct {
	bolt, shooter sim.Entity
	from          geom.Vec3
	coming        sim.Tick // when it was last on its way
	wide, unseen  bool
	early         bool       // whether they moved during the wind-up
	locked, held  sim.Stance // as it was fired, and now
	furthest      float32    // that they have been from the locked stance
	movedAt       sim.Tick   // when they left the locked stance, or 0
}

// moved returns how far the player is from the stance that was aimed at, by leaning and by ducking.
func (a *attempt) moved() (lean, duck float32) {
	return geom.Abs(a.held.Lean - a.locked.Lean), geom.Abs(a.held.Duck - a.locked.Duck)
}

func (a *attempt) note(held sim.Stance, now sim.Tick) {
	const stir = 0.15 // of a full lean or duck
	a.held = held
	a.furthest = max(a.furthest, max(a.moved()))
	if a.furthest > stir && a.movedAt == 0 {
		a.movedAt = now
	}
}

// missed reports whether the bolt has gone by, with time to spare for the news of a hit or a dodge to come.
func (a *attempt) missed(f *plugins.Frame) bool {
	const spare = 0.3 // seconds
	if bolt := sim.Bolts.Get(f.Now, a.bolt); bolt != nil && f.Place(a.bolt).At.Sub(f.Scene.Camera.Pose.At).Dot(bolt.Velocity) < 0 {
		a.coming = f.Now.Tick()
	}
	return a.bolt != 0 && f.Now.Tick() > a.coming+sim.Ticks(spare)
}

// verdict says why the bolt hit. The tracker may be to blame, if it has lost a head that it had.
func (a *attempt) verdict(now sim.Tick, headLost bool, moves sim.Moves) string {
	const lastMoment = 0.2 // seconds
	switch lean, duck := a.moved(); {
	case headLost && max(lean, duck) < offCentre:
		return faceLost
	case a.unseen:
		return lookedAway
	case a.early && a.movedAt == 0, a.locked.Duck > offCentre || !a.wide && geom.Abs(a.locked.Lean) > offCentre:
		return tooEarly
	case a.movedAt == 0 || now-a.movedAt < sim.Ticks(lastMoment):
		return tooLate
	case a.furthest >= farEnough && max(lean, duck) < offCentre:
		return backTooSoon
	case a.wide && lean > duck && moves.Duck:
		return tooWide
	case !a.wide && duck >= farEnough && moves.Lean:
		return tooLow
	}
	return tooLittle
}
