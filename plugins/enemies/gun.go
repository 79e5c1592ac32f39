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
	Pattern      bool     // whether the wind-up is for an attack, which the attacks facade launches, and not for a bolt
	Row          bool     // whether that attack begins with a row

	Rested   sim.Tick `net:"-"` // when it may wind up again
	LastStep sim.Tick `net:"-"` // when the last step of its attack is launched; 0 afterwards
	Used     int      `net:"-"` // how many of its kind's attacks it has begun
	Ordered  int      `net:"-"` // one more than the index of the attack that a plugin has ordered, or 0
}

// isBusy reports whether the robot is winding up, or in the middle of a chain.
func (g *gun) isBusy(now sim.Tick) bool { return g.Fires != 0 || now < g.LastStep }

// cancelBolt ends the wind-up of a bolt. That of an attack goes on, since another plugin may have chosen its target.
func (g *gun) cancelBolt() {
	if !g.Pattern {
		g.Fires = 0
	}
}

// isWide reports whether the robot's wind-up is for a row.
func (m *brain) isWide(k *kind) bool {
	if m.Gun.Pattern {
		return m.Gun.Row
	}
	return k.Volley > 0
}

// canBegin reports whether the robot is idle and faces its target. The vector leads from the muzzle to their head.
func (r *robot) canBegin(to geom.Vec3) bool {
	facing := to.Flat().Len() < 1.5 || to.Flat().Unit().Dot(geom.Heading(r.Yaw, 0)) > 0.9
	return facing && !r.Gun.isBusy(r.now)
}

// toTarget returns the vector from the robot's muzzle to its target's head.
func (r *robot) toTarget() geom.Vec3 {
	return sim.Figures.Get(r.world, r.Target).Eye().Sub(r.shotOrigin())
}

// startOrderedAttack begins the attack that a plugin has ordered, if the target could read it and it is the robot's turn.
func (r *robot) startOrderedAttack() {
	attack := attackAt(r.attacks, r.Gun.Ordered-1)
	if to := r.toTarget(); attack != nil && r.canBegin(to) && r.canUse(attack, to) {
		r.startAttack(attack, to)
	}
}

// aim begins a wind-up, if the robot is ready and it is its turn.
func (r *robot) aim() {
	to := r.toTarget()
	isPosted := r.holding() || r.Orders.Stay || r.Move.State == atGoal
	inReach := to.Len() < reachBeyond*r.kind.Range || isPosted || r.Legs.Lost || r.Branch == retreat
	if !r.canBegin(to) || r.now < r.Gun.Rested || !inReach || r.Orders.Ceasefire {
		return
	}
	// Whoever has waited longest is likeliest to take the turn.
	if r.world.Random().Float32() > 0.3+(r.now-r.Gun.Rested).Seconds()/2 {
		return
	}
	switch attack := r.nextAttack(); {
	case attack != nil && r.canUse(attack, to):
		r.startAttack(attack, to)
	case attack != nil && !r.isInView(to) && r.targetInfo.isReadingAttack(r.now):
		// It waits, since a bolt would turn the player away from the attack in front of them.
	default:
		r.windUpBolt(to)
	}
}

// isInView reports whether the robot's target is looking its way. The vector leads from the muzzle to their head.
func (r *robot) isInView(to geom.Vec3) bool {
	player := sim.Places.Get(r.world, r.Target)
	return -to.Unit().Dot(geom.Heading(player.Yaw, player.Pitch)) >= geom.Cos(playerView)
}

// windUpBolt begins the wind-up of a bolt or a row, if it is the robot's turn.
func (r *robot) windUpBolt(to geom.Vec3) {
	pace := r.difficultyScale()
	windUp, gap := r.kind.WindUp*pace.windUp, pace.gap
	if !r.isInView(to) {
		windUp += unseenWarning
	}
	if r.kind.Volley > 0 {
		gap += afterVolley
	}
	fires := r.now + max(1, sim.Ticks(windUp))
	arrives := fires + sim.Ticks(max(0.7, to.Len()/(r.kind.BoltSpeed*pace.boltSpeed)))
	if !r.targetInfo.reserve(r.now, fires, turn{First: arrives, Last: arrives, Gap: sim.Ticks(gap)}) {
		return
	}
	r.Gun.Began = r.now
	r.Gun.Fires = fires
	r.Gun.Pattern = false
	r.animation.play(windingUp, r.now, fires-r.now)
	r.world.Emit(sim.WindUp{Enemy: r.self, At: sim.Figures.Get(r.world, r.self).Eye(), Ticks: fires - r.now, Wide: r.kind.Volley > 0})
}

// restFrom has the robot rest from a tick on, for about as long as its kind does.
func (r *robot) restFrom(tick sim.Tick) {
	rest := r.kind.Rest / r.haste()
	r.Gun.Rested = tick + randomTicks(r.world, 0.8*rest, 1.2*rest) + thinkEvery
}

// shoot fires when the wind-up is over.
func (r *robot) shoot() {
	if r.now >= r.Gun.LastStep {
		r.Gun.LastStep = 0
	}
	if r.Gun.Fires == 0 || r.now < r.Gun.Fires {
		return
	}
	r.Gun.Began = 0
	r.Gun.Fires = 0
	if r.Gun.Pattern {
		return
	}
	w, pace := r.world, r.difficultyScale()
	aim := sim.Aim{Shooter: r.self, Target: r.Target, From: r.shotOrigin(), Speed: r.kind.BoltSpeed * pace.boltSpeed, Damage: r.kind.Damage * pace.damage}
	// There is no ducking under a row that is aimed at a ducked head or a hull, so those get a single bolt.
	if body := sim.Bodies.Get(w, r.Target); body != nil && body.Stance.Duck < 0.3 && sim.VehicleOf(w, r.Target) == 0 {
		aim.Width = r.kind.Volley
	}
	aim.Chest = aim.Width == 0 && w.Random().IntN(3) == 0 && w.Collision().Sees(aim.From, sim.Figures.Get(w, r.Target).Heart())
	r.restFrom(r.now)
	w.Launch(aim)
}

// muzzle returns the mouth of a robot's raised cannon, from where it also sees.
// It lies within the box that the robot walks with, so it is never inside a wall.
func (r *robot) muzzle() geom.Vec3 {
	return geom.Pose{At: r.At}.Turned(r.Yaw, 0, 0).Apply(geom.V(0.27, r.kind.muzzleHeight(), -0.28))
}

// shotOrigin returns where the robot's shots at its target begin. A giant's cannon is far outside the box that it walks
// with, so it fires from there only while nothing is in the way.
func (r *robot) shotOrigin() geom.Vec3 {
	muzzle := r.muzzle()
	if r.kind.cannonScale() == 1 {
		return muzzle
	}
	cannon := r.At.Lerp(muzzle, r.kind.cannonScale())
	solid := r.world.Collision()
	if solid.Sees(muzzle, cannon) && solid.Sees(cannon, sim.Figures.Get(r.world, r.Target).Eye()) {
		return cannon
	}
	return muzzle
}

// cannonScale returns how much further from its feet a giant's cannon is than its muzzle. It is 1 for any other kind.
func (k *kind) cannonScale() float32 {
	const giantStature = 1.5
	if k.Stature < giantStature || k.custom != nil {
		return 1
	}
	return k.Stature / defaultStature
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
