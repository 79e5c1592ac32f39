package enemies

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	sameGoalRange = 0.5     // a goal that moves by less is the same goal
	goalDepth     = 8       // how far below an order's point the ground may be
	maxGoalRange  = 100_000 // from the origin; no map reaches further
	postLeeway    = 1.5     // how far a robot that has arrived may be pushed before it walks back
	progressRange = 3       // a robot that stays within this distance makes no progress; it is more than shuffleBy
	crowdedTime   = 3       // without progress, after which a robot beside its goal counts as there
	blockedTime   = 6       // likewise, after which one further off counts as blocked
)

// moveState is how far a robot has come with an order to go to a place.
type moveState uint8

const (
	notSent moveState = iota
	underWay
	atGoal
	cutOff
)

// moveOrder is the state of an order to go to a place.
type moveOrder struct {
	State   moveState
	Goal    geom.Vec3 // on the ground
	IsValid bool      // whether that is a point that a map could have
	IsNew   bool      // whether the robot's route still leads to an earlier goal

	Mark    geom.Vec3 // where it last made progress, or where it arrived
	Stalled sim.Tick  // for how long it has walked without progress
}

// beginMove sends a robot to the ground under a point.
func (m *brain) beginMove(w *sim.World, to geom.Vec3) {
	if !(to.Len() < maxGoalRange) { // This is also true of NaN.
		m.Move = moveOrder{State: cutOff}
		return
	}
	const lift = 0.1 // metres, so that the sweep does not begin in the ground
	if ground := w.Collision().Sweep(geom.Sweep{From: to.Raised(lift), To: to.Raised(-goalDepth)}, sim.Movement); ground.Hit {
		to = ground.At
	}
	if m.Move.IsValid && to.Dist(m.Move.Goal) < sameGoalRange {
		return
	}
	m.Move = moveOrder{State: underWay, Goal: to, IsValid: true, IsNew: true}
	m.Hiding = exposed
}

// endMove gives a robot back to its AI, with its home where it now stands.
func (m *brain) endMove(here sim.Place) {
	m.Move = moveOrder{}
	m.Home = sim.Place{At: here.At, Yaw: here.Yaw}
	m.Gaze = here.Yaw
	m.Legs.Gait = standing
	m.Legs.Lost = false
}

// followMoveOrder walks to the goal of the robot's orders, or holds it, and records how that goes.
func (r *robot) followMoveOrder() {
	move := &r.Move
	switch {
	case !move.IsValid:
		r.halt()
	case move.State == atGoal && r.At.Dist(move.Mark) < postLeeway:
	case r.hasReachedGoal():
		move.State = atGoal
		move.Mark = r.At
		move.Stalled = 0
		r.Gaze = r.Yaw
		r.halt()
	case r.kind.Speed == 0:
		move.State = cutOff
	default:
		r.walkToGoal()
	}
}

func (r *robot) walkToGoal() {
	move := &r.Move
	r.travel(move.Goal, 1, anyDistance)
	if move.IsNew {
		move.IsNew = false
		r.Legs.Stale = true
		r.Legs.Lost = false
	}
	switch {
	case r.At.Dist(move.Mark) > progressRange || r.Legs.Lost:
		move.Mark = r.At
		move.Stalled = 0
	case !r.Gun.isBusy(r.now) && r.Queued == 0:
		move.Stalled += thinkEvery
	}
	move.State = underWay
	if r.Legs.Lost || r.hasStalledFor(blockedTime) {
		move.State = cutOff
	}
}

// hasStalledFor reports whether the robot has made no progress for some seconds more than it should need.
func (r *robot) hasStalledFor(seconds float32) bool {
	return r.kind.Speed > 0 && r.Move.Stalled.Seconds() > seconds+progressRange/r.kind.Speed
}

// hasReachedGoal reports whether the robot is at its goal, or as near to it as others let it come.
func (r *robot) hasReachedGoal() bool {
	move := &r.Move
	gap := r.At.Dist(move.Goal)
	isOnRoute := !move.IsNew && r.Legs.Gait == travelling && !r.Legs.Lost
	switch {
	case gap < arrivalRange, isOnRoute && r.arrived():
		return true
	case isOnRoute && r.left() < postLeeway && r.hasStalledFor(crowdedTime):
		return true
	}
	// As in strategy games, arrival spreads through a group. Otherwise each would push the others off the goal.
	return r.touchesGroup() && (gap < r.groupRadius() || r.hasStalledFor(crowdedTime))
}

// isInGroup reports whether the robot with an index in the roster has arrived at this robot's goal.
func (r *robot) isInGroup(index int) bool {
	other := r.brains.Get(r.world, r.roster.entities[index])
	return other != nil && other.Move.State == atGoal && other.Move.Goal.Dist(r.Move.Goal) < personalSpace
}

// touchesGroup reports whether the robot is next to one that has arrived at its goal.
func (r *robot) touchesGroup() bool {
	return slices.ContainsFunc(r.roster.near(r.index, personalSpace+sameGoalRange), func(i int) bool {
		return r.isInGroup(i) && r.nav.Walkable(r.At, r.roster.vehicles[i].At)
	})
}

// groupRadius returns the radius in which those who have arrived at the robot's goal have room, with one more.
func (r *robot) groupRadius() float32 {
	var count float32
	for i := range r.roster.entities {
		if r.isInGroup(i) {
			count++
		}
	}
	return personalSpace*geom.Sqrt(count) + sameGoalRange
}
