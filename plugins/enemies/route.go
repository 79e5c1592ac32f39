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

// route is the next stretch of a robot's way.
type route struct {
	Goal      geom.Vec3
	Nodes     int       // how many its search may take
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

// keepPlan plans the next stretch when the last is walked, old or outdated.
func (r *robot) keepPlan() {
	const soonest = 5 // ticks
	l, age := &r.Legs, r.now-r.Legs.Planned
	gap := l.Way.Sub(r.At).Flat().Len()
	atCorner := l.Beyond > 0 && !l.Lost && (gap < path.Reached && age > 0 || gap < cornerRange && age >= soonest)
	if l.Stale || atCorner || age >= sim.Ticks(planLife) {
		// In a tight spot it keeps to the node that it is making for. Whichever is nearest might lead it back.
		anchor := r.At
		if far := r.At.Dist(l.Way); l.OnPath && far < holdRange && (far < cornerRange || r.terrain.Walkable(r.At, l.Way)) {
			anchor = l.Way
		}
		l.From, l.Planned, l.Stale, l.OnPath, l.Lost = r.At, r.now, false, false, false
		r.plan(&l.route, anchor)
	}
}

func (r *robot) plan(t *route, anchor geom.Vec3) {
	if r.At.Dist(t.Goal) < straightRange && r.terrain.Walkable(r.At, t.Goal) {
		t.Way, t.Beyond = t.Goal, 0
		return
	}
	if field := r.terrain.toward(t.Goal, t.Nodes); field != nil {
		if here := r.terrain.Nearest(anchor); !math.IsInf(field.Distance(here), 1) {
			next := r.terrain.Heading(field, r.At, here)
			t.Way, t.Beyond, t.OnPath = r.terrain.At(next), float32(field.Distance(next)), true
			return
		}
	}
	// With no path, it comes as near as it can in a straight line.
	t.Way = r.At.Along(t.Goal.Sub(r.At).Flat().Unit(), 3)
	if t.Lost = t.Nodes != anyDistance || !r.terrain.Walkable(r.At, t.Way); t.Lost {
		t.Way = r.At
	}
	t.Beyond, t.Planned = t.Way.Dist(t.Goal), r.now+sim.Ticks(planLife/2) // failing is dear, so it waits longer
}
