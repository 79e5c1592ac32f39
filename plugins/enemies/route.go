package enemies

import (
	"math"

	"github.com/flinch-game/flinch/ai/path"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	straightRange = 10 // within which it tries the straight way before it asks for a path
	cornerRange   = 0.8
	holdRange     = 1.7
	arrivalRange  = 0.25
	planLife      = 0.8
)

// route is the next segment of a robot's path.
type route struct {
	Goal      geom.Vec3
	Nodes     int       // how many its search may take
	From, Way geom.Vec3 // the stretch
	Beyond    float32   // metres from its end to the goal
	OnPath    bool      // whether that end is a node
	Lost      bool      // whether there is no path
	Planned   sim.Tick
	Deferred  sim.Tick // when its search last ran out of budget
	Stale     bool
}

func (t *route) left(at geom.Vec3) float32 { return at.Dist(t.Way) + t.Beyond }

func (r *robot) left() float32 { return r.Legs.left(r.At) }

func (r *robot) arrived() bool {
	l := &r.Legs
	return !l.Stale && l.Beyond == 0 && l.Way.Sub(r.At).Flat().Len() < arrivalRange && geom.Abs(l.Way.Y-r.At.Y) < 1
}

// travel sets off for a place, at a share of the robot's speed, or carries on to it.
func (r *robot) travel(goal geom.Vec3, pace float32, nodes int) {
	l := &r.Legs
	if l.Gait != travelling && l.Gait != pursuing {
		l.Stale = true
		l.OnPath = false
		l.Mark = r.At
		l.Marked = r.now
	}
	l.Stale = l.Stale || goal.Dist(l.Goal) > 2 || goal != l.Goal && l.Beyond == 0
	l.Gait = travelling
	l.Goal = goal
	l.Pace = pace
	l.Nodes = nodes
}

func (r *robot) halt() { r.Legs.Gait, r.Legs.Lost = standing, false }

// dropping reports whether the robot is about to go over an edge, on purpose.
func (r *robot) dropping() bool {
	way := r.Legs.Way.Sub(r.At)
	return r.Legs.OnPath && way.Y < -0.5 && way.Flat().Len() < holdRange
}

// planIsOver reports whether the stretch is walked, old or outdated.
func (r *robot) planIsOver() bool {
	const soonest, farGoal = 5, 20 // ticks; and metres
	l, age := &r.Legs, r.now-r.Legs.Planned
	gap := l.Way.Sub(r.At).Flat().Len()
	switch {
	case r.dropping(): // from the very edge, the path would seem to start a step back
		return age >= sim.Ticks(2*planLife)
	case l.Stale:
		return true
	case l.Beyond == 0 || l.Lost:
	case gap < path.Reached && l.OnPath && age > 0, gap < cornerRange && age >= soonest:
		return true
	case l.Beyond > farGoal && gap > holdRange && l.OnPath: // whatever the goal does, the way to it hardly changes
		return age >= sim.Ticks(3*planLife)
	}
	return age >= sim.Ticks(planLife)
}

// replanIfDue plans the next segment when it is due. A plan that runs out of budget is tried again in the next tick.
func (r *robot) replanIfDue() {
	if !r.planIsOver() {
		return
	}
	l := &r.Legs
	if !r.nav.spend(planWork) {
		l.Deferred = r.now
		return
	}
	// In a tight spot it keeps to the node that it is making for. Whichever is nearest might lead it back.
	anchor := r.At
	if gap := r.At.Dist(l.Way); l.OnPath && gap < holdRange && (gap < cornerRange || r.nav.Walkable(r.At, l.Way)) {
		anchor = l.Way
	}
	next := route{Goal: l.Goal, Nodes: l.Nodes, From: r.At, Planned: r.now}
	switch r.plan(&next, anchor) {
	case pathFound:
		l.route = next
	case noPath:
		next.Way = r.At
		next.Beyond = r.At.Dist(l.Goal)
		next.Lost = true
		next.Planned += sim.Ticks(planLife / 2) // A search that fails is the longest, so it waits longer.
		l.route = next
	case searchPaused:
		l.Deferred = r.now
		r.moveWhileSearching()
	}
}

// moveWhileSearching heads straight for the goal while a search goes on, unless the robot has a segment of path left to
// walk.
func (r *robot) moveWhileSearching() {
	const stride = 0.7 // metres
	l := &r.Legs
	if l.OnPath || l.Lost && !l.Stale {
		return
	}
	l.From = r.At
	l.Way = r.At
	l.Beyond = r.At.Dist(l.Goal)
	l.Stale = true
	l.Lost = false
	if ahead := r.At.Along(l.Goal.Sub(r.At).Flat().Unit(), stride); r.nav.Walkable(r.At, ahead) {
		l.Way = ahead
	}
}

// searchResult is how a search for a path ends.
type searchResult uint8

const (
	pathFound searchResult = iota
	noPath
	searchPaused
)

func (r *robot) plan(t *route, anchor geom.Vec3) searchResult {
	if r.At.Dist(t.Goal) < straightRange && r.nav.Walkable(r.At, t.Goal) {
		t.Way = t.Goal
		return pathFound
	}
	result := r.follow(t, t.Goal, anchor, t.Nodes)
	if result != noPath || t.Nodes != anyDistance {
		return result
	}
	// With no path at all, a hunter comes as near as it can.
	detour, finished := r.nav.nearer(r.At, t.Goal)
	if !finished {
		return searchPaused
	}
	if detour == r.At {
		return noPath
	}
	result = r.follow(t, detour, anchor, 4*shortWalk)
	t.Beyond += detour.Dist(t.Goal)
	return result
}

// follow takes the next stretch of the path to a place, if a search of so many nodes finds one.
func (r *robot) follow(t *route, goal, anchor geom.Vec3, limit int) searchResult {
	here := r.nav.Nearest(anchor)
	if here == path.Nowhere {
		return noPath
	}
	field, distance := r.nav.search(here, goal, limit)
	if field.Paused() {
		return searchPaused
	}
	if math.IsInf(distance, 1) {
		return noPath
	}
	next := r.nav.NextCorner(field, r.At, here)
	t.Way = r.nav.At(next)
	t.Beyond = float32(field.Distance(next))
	t.OnPath = true
	return pathFound
}
