package enemies

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In seconds, metres and radians.
const (
	gracePeriod   = 1.5 // nobody winds up at a player for this long after they join
	unseenWarning = 0.7 // added to the wind-up of a robot that the player is not facing
	playerView    = 40 * geom.Degree
	afterVolley   = 0.4 // added to the gap, for the player to stand up
	reachBeyond   = 1.3 // times its range, up to which it fires as it closes in
)

// difficultyScale holds what a difficulty changes. All fields but gap are factors.
type difficultyScale struct {
	gap                       float32 // seconds between two bolts at one player
	windUp, boltSpeed, damage float32
}

var difficultyScales = map[sim.Difficulty]difficultyScale{
	sim.Easy:   {gap: 1.6, windUp: 1.3, boltSpeed: 0.8, damage: 0.6},
	sim.Normal: {gap: 1, windUp: 1, boltSpeed: 1, damage: 1},
	sim.Hard:   {gap: 0.75, windUp: 0.8, boltSpeed: 1.2, damage: 1.4},
}

// gun is the state of a robot's cannon.
type gun struct {
	Began, Fires sim.Tick // its wind-up; Fires is 0 outside one
	Rested       sim.Tick `net:"-"` // when it may wind up again
}

// aim begins a wind-up, if the robot is ready and it is its turn. Bolts at one
// player leave and arrive a gap apart, so that a person can dodge every one.
func (r *robot) aim() {
	head := sim.Figures.Get(r.world, r.Target).Eye()
	to := head.Sub(r.muzzle())
	inReach := to.Len() < reachBeyond*r.kind.Range || r.holding() || r.Orders.Stay || r.Legs.Lost || r.Branch == retreat
	facing := to.Flat().Len() < 1.5 || to.Flat().Unit().Dot(geom.Heading(r.Yaw, 0)) > 0.9
	if r.Gun.Fires != 0 || r.now < r.Gun.Rested || !inReach || !facing || r.Orders.Ceasefire {
		return
	}
	// Whoever has waited longest is likeliest to take the turn.
	if r.world.Random().Float32() > 0.3+(r.now-r.Gun.Rested).Seconds()/2 {
		return
	}
	pace, player := r.difficultyScale(), sim.Places.Get(r.world, r.Target)
	windUp, gap := r.kind.WindUp*pace.windUp, pace.gap
	if -to.Unit().Dot(geom.Heading(player.Yaw, player.Pitch)) < geom.Cos(playerView) {
		windUp += unseenWarning
	}
	if r.kind.Volley > 0 {
		gap += afterVolley
	}
	q, fires := r.targetInfo, r.now+max(1, sim.Ticks(windUp))
	arrives := fires + sim.Ticks(max(0.7, to.Len()/(r.kind.BoltSpeed*pace.boltSpeed)))
	if r.now < q.WindUp || fires < q.Launch || !q.reserveArrival(arrives, sim.Ticks(gap), r.now) {
		return
	}
	// The next wind-up waits for this one to be over, or those with long ones would book every turn.
	q.WindUp, q.Launch = fires, fires+sim.Ticks(gap)
	r.Gun.Began, r.Gun.Fires = r.now, fires
	r.animation.play(windingUp, r.now, fires-r.now)
	r.world.Emit(sim.WindUp{Enemy: r.self, At: sim.Figures.Get(r.world, r.self).Eye(), Ticks: fires - r.now, Wide: r.kind.Volley > 0})
}

// reserveArrival reserves the interval from a bolt's arrival until a gap later, unless it overlaps another reservation.
// A near robot's bolt may overtake a far one's.
func (q *targetInfo) reserveArrival(arrives, gap, now sim.Tick) bool {
	free := -1
	for i, taken := range q.Arrivals {
		if arrives < taken.To && taken.From < arrives+gap {
			return false
		}
		if taken.To <= now {
			free = i
		}
	}
	if free >= 0 {
		q.Arrivals[free].From, q.Arrivals[free].To = arrives, arrives+gap
	}
	return free >= 0
}

// shoot fires when the wind-up is over.
func (r *robot) shoot() {
	if r.Gun.Fires == 0 || r.now < r.Gun.Fires {
		return
	}
	w, pace := r.world, r.difficultyScale()
	aim := sim.Aim{Shooter: r.self, Target: r.Target, From: r.muzzle(), Speed: r.kind.BoltSpeed * pace.boltSpeed, Damage: r.kind.Damage * pace.damage}
	// There is no ducking under a row that is aimed at a ducked head or a hull, so those get a single bolt.
	if body := sim.Bodies.Get(w, r.Target); body != nil && body.Stance.Duck < 0.3 && sim.VehicleOf(w, r.Target) == 0 {
		aim.Width = r.kind.Volley
	}
	aim.Chest = aim.Width == 0 && w.Random().IntN(3) == 0 && w.Collision().Sees(aim.From, sim.Figures.Get(w, r.Target).Heart())
	rest := r.kind.Rest / r.haste()
	r.Gun = gun{Rested: r.now + randomTicks(w, 0.8*rest, 1.2*rest) + thinkEvery}
	r.animation.play(shooting, r.now, r.kind.shotTicks())
	w.Launch(aim)
}

// muzzle returns the mouth of a robot's raised cannon, from where it also sees.
// It lies within the box that the robot walks with, so it is never inside a wall.
func (r *robot) muzzle() geom.Vec3 {
	return geom.Pose{At: r.At}.Turned(r.Yaw, 0, 0).Apply(geom.V(0.27, r.kind.muzzleHeight(), -0.28))
}

func (k *kind) muzzleHeight() float32 {
	const lowest, usual = 0.85, 1.56
	if k.custom != nil {
		return geom.Clamp(k.custom.muzzle.height, lowest, usual)
	}
	return usual * min(1, k.Stature/defaultStature)
}

// shotTicks returns how long the clip of a shot lasts.
func (k *kind) shotTicks() sim.Tick {
	if k.custom != nil && k.custom.actions[shooting].whole != nil {
		return sim.Ticks(geom.Clamp(k.custom.actions[shooting].whole.Seconds, shotSeconds, 1.2))
	}
	return sim.Ticks(shotSeconds)
}
