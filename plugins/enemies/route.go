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

// A search that finds nothing is widened a little at a time, as generating much of the graph at once would stall a frame.
const firstSearch, widening = 1200, 450 // nodes

// route is the next stretch of a robot's way.
type route struct {
	Goal      geom.Vec3
	Nodes     int       // how many its search may take
	Widened   int       // by how many its searches have grown
	From, Way geom.Vec3 // the stretch
	Beyond    float32   // metres from its end to the goal
	OnPath    bool      // whether that end is a node
	Lost      bool      // whether there is no path
	Planned   sim.Tick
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
		l.Stale, l.OnPath, l.Mark, l.Marked = true, false, r.At, r.now
	}
	l.Stale = l.Stale || goal.Dist(l.Goal) > 2 || goal != l.Goal && l.Beyond == 0
	l.Gait, l.Goal, l.Pace, l.Nodes = travelling, goal, pace, nodes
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

func (r *robot) keepPlan() {
	if !r.planIsOver() {
		return
	}
	// In a tight spot it keeps to the node that it is making for. Whichever is nearest might lead it back.
	l, anchor := &r.Legs, r.At
	if gap := r.At.Dist(l.Way); l.OnPath && gap < holdRange && (gap < cornerRange || r.terrain.Walkable(r.At, l.Way)) {
		anchor = l.Way
	}
	l.From, l.Planned, l.Stale, l.OnPath, l.Lost = r.At, r.now, false, false, false
	r.plan(&l.route, anchor)
}

func (r *robot) plan(t *route, anchor geom.Vec3) {
	if r.At.Dist(t.Goal) < straightRange && r.terrain.Walkable(r.At, t.Goal) {
		t.Way, t.Beyond = t.Goal, 0
		return
	}
	limit := min(t.Nodes, firstSearch+t.Widened)
	if r.follow(t, t.Goal, anchor, limit) {
		return
	}
	t.Way, t.Beyond = r.At, r.At.Dist(t.Goal)
	if limit < t.Nodes { // it tries again soon, and meanwhile sets off if it can
		t.Widened += widening
		if ahead := r.At.Along(t.Goal.Sub(r.At).Flat().Unit(), 0.7); r.terrain.Walkable(r.At, ahead) {
			t.Way = ahead
		}
		return
	}
	// With no path at all, a hunter comes as near as it can.
	if t.Nodes == anyDistance {
		if detour := r.terrain.nearer(r.At, t.Goal); detour != r.At && r.follow(t, detour, anchor, 4*shortWalk) {
			t.Beyond += detour.Dist(t.Goal)
			return
		}
	}
	t.Lost, t.Planned = true, r.now+sim.Ticks(planLife/2) // failing is dear, so it waits longer
}

// follow takes the next stretch of the path to a place, if a search of so many nodes finds one.
func (r *robot) follow(t *route, goal, anchor geom.Vec3, limit int) bool {
	field, here := r.terrain.toward(goal, limit), r.terrain.Nearest(anchor)
	if field == nil || math.IsInf(field.Distance(here), 1) {
		return false
	}
	next := r.terrain.NextCorner(field, r.At, here)
	t.Way, t.Beyond, t.OnPath = r.terrain.At(next), float32(field.Distance(next)), true
	return true
}
