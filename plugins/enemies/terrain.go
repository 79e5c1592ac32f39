package enemies

import (
	"slices"

	"github.com/flinch-game/flinch/ai/path"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// How many nodes a path may search.
const (
	nearby      = 300
	shortWalk   = 700
	surveyNodes = 6000
	anyDistance = 30_000 // 100 m of open ground, and much further indoors
)

// terrain is a world's walkways, and the fields that were last asked for. All who
// are bound for one node get the same field, so a chase costs one search.
type terrain struct {
	*path.Mesh
	fields [8]keptField
	uses   uint64

	probe       path.Field
	perch, foot geom.Vec3 // the last question to approach, and its answer
	answered    bool

	surveyor path.Field
	surveyed int
}

type keptField struct {
	path.Field
	target path.Node
	used   uint64 // 0 if it is not to be used
}

func (s *squad) walkways(state sim.State, solid *sim.Collision) *path.Mesh {
	mesh := sim.NewWalkways(solid)
	for e := range s.waypoints.All(state) {
		mesh.AddWaypoint(sim.Places.Get(state, e).At)
	}
	return mesh
}

// toward returns the field that leads to a place, or nil if nobody can stand near there.
func (t *terrain) toward(at geom.Vec3, most int) *path.Field {
	target := t.Nearest(at)
	if target == path.Nowhere {
		return nil
	}
	t.uses++
	oldest := &t.fields[0]
	for i := range t.fields {
		f := &t.fields[i]
		if f.used > 0 && f.target == target {
			f.used, f.Limit = t.uses, most
			return &f.Field
		}
		if f.used < oldest.used {
			oldest = f
		}
	}
	oldest.Begin(t.Mesh, target, most)
	oldest.target, oldest.used = target, t.uses
	return &oldest.Field
}

// approach returns a place, or if that is a perch that only a jump reaches, the ground beside it.
func (t *terrain) approach(at geom.Vec3) geom.Vec3 {
	if !t.answered || at != t.perch {
		t.perch, t.foot, t.answered = at, t.beside(at), true
	}
	return t.foot
}

func (t *terrain) beside(at geom.Vec3) geom.Vec3 {
	if t.roomy(t.Nearest(at)) {
		return at
	}
	for gap := float32(1); gap <= 8; gap *= 2 {
		for down := float32(0.5); down < 6; down += 1.5 {
			for _, way := range [...]geom.Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
				if node := t.Nearest(at.Along(way, gap).Raised(-down)); t.roomy(node) {
					return t.At(node)
				}
			}
		}
	}
	return at
}

// roomy reports whether a node can be walked to from a fair area.
func (t *terrain) roomy(node path.Node) bool {
	const enough = 120 // nodes
	count := 0
	t.probe.Begin(t.Mesh, node, enough)
	for range t.probe.Nodes() {
		count++
	}
	return count == enough
}

// nearer returns the place within a short walk of another that is nearest to a goal.
func (t *terrain) nearer(from, goal geom.Vec3) geom.Vec3 {
	best := from
	t.probe.Begin(t.Mesh, t.Nearest(from), shortWalk)
	for node := range t.probe.Nodes() {
		if at := t.At(node); at.Dist(goal) < best.Dist(goal)-0.5 && t.leadsBack(&t.probe, node) {
			best = at
		}
	}
	return best
}

// leadsBack reports whether a field's path from a node can be walked the other way too, having no drop in it.
func (t *terrain) leadsBack(field *path.Field, from path.Node) bool {
	for next := field.Next(from); next != path.Nowhere; from, next = next, field.Next(next) {
		if !slices.ContainsFunc(t.Into(from), func(l path.Link) bool { return l.From == next }) {
			return false
		}
	}
	return true
}

func (t *terrain) reshape(within geom.Box) {
	t.Changed(within)
	t.answered = false
	if t.surveyed < surveyNodes {
		t.surveyed = 0
	}
	for i := range t.fields {
		t.fields[i].used = 0
	}
}

// survey generates a little more of the graph around a place, so that the first chase does not stall a frame.
func (t *terrain) survey(around geom.Vec3) {
	const perTick = 60 // nodes
	if t.surveyed >= surveyNodes {
		return
	}
	if t.surveyed += perTick; t.surveyed == perTick {
		t.surveyor.Begin(t.Mesh, t.Nearest(around), surveyNodes)
	}
	count := 0
	for range t.surveyor.Nodes() {
		if count++; count == t.surveyed {
			return
		}
	}
}
