package vehicleai

import (
	"github.com/flinch-game/flinch/ai/path"
	"github.com/flinch-game/flinch/sim"
)

// router answers questions about routes through a map's road graph, and caches the answers.
type router struct {
	roadGraph
	deadEnds    []bool // for each lane, whether it leads only to dead ends
	field       path.Field
	fieldTarget path.Node // the field's target, if it has a Limit
}

func (d *Drivers) newRouter(w *sim.World) *router {
	r := &router{roadGraph: d.roadGraphs.Of(w)}
	r.deadEnds = make([]bool, len(r.lanes))
	for id := range r.lanes {
		r.markDeadEnds(laneID(id))
	}
	return r
}

// markDeadEnds marks a lane as a dead end if all of its exits are, and then rechecks the lanes that lead to it.
func (r *router) markDeadEnds(id laneID) {
	if r.deadEnds[id] {
		return
	}
	l := &r.lanes[id]
	for _, next := range r.ends[l.to].out {
		if next != id.opposite() && !r.deadEnds[next] {
			return
		}
	}
	r.deadEnds[id] = true
	for _, out := range r.ends[l.from].out {
		if out != id {
			r.markDeadEnds(out.opposite())
		}
	}
}

// isDeadEnd reports whether a lane leads only to dead ends.
func (r *router) isDeadEnd(id laneID) bool { return r.deadEnds[id] }

// distance returns how far it is by road to one end from another.
func (r *router) distance(from, to path.Node) float32 {
	if r.field.Limit == 0 || r.fieldTarget != to {
		r.field.Begin(&r.roadGraph, to, len(r.ends))
		r.fieldTarget = to
	}
	return float32(min(r.field.Distance(from), far))
}
