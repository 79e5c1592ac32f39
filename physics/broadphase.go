package physics

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

const aabbMargin = 0.015 // metres by which AABBs are fattened, so that a body can move a little before its pairs are updated

// pair is a broad-phase pair: two bodies whose bounds overlap. If either is a static, that one is a.
type pair struct {
	a, b     int32
	manifold *manifold // nil while they are apart
	axis     geom.Vec3 // the cached separating axis, in a's frame
	fresh    bool      // whether it needs the narrow phase even if b is asleep
}

// sweep holds the bodies sorted along X, for sweep and prune (Baraff's sort and sweep).
type sweep struct {
	entries []entry
	moved   []entry // scratch
	spare   []pair
}

type entry struct {
	box, before geom.Box
	body        int32
	moved       bool
}

// findPairs is the broad phase. It updates the bounds that bodies are about to leave. A pair is new if its bounds
// overlap now and did not before, so no pair table is needed.
func (w *World) findPairs(seconds float32) {
	anyMoved := false
	known := len(w.pairs)
	for i := range w.bodies {
		if b := &w.bodies[i]; b.state == moving && b.updateBounds(seconds) {
			anyMoved = true
			w.fetchPieces(b.bounds)
		}
	}
	if !anyMoved {
		return
	}
	for i := range w.sweep.entries {
		e := &w.sweep.entries[i]
		e.before = e.box
		e.box = w.bodies[e.body].bounds
		e.moved = e.box != e.before
		if !e.moved {
			continue
		}
		w.found = w.statics.within(w.found[:0], &e.box)
		for _, static := range w.found {
			if !overlap(&e.before, &w.bodies[static].bounds) {
				w.pairs = append(w.pairs, pair{a: static, b: e.body})
			}
		}
	}
	w.pairs = w.sweep.newPairs(w.pairs)
	if len(w.pairs) > known {
		w.sortPairs()
	}
}

// sortPairs orders the pairs by body with a counting sort, so that a pass over them stays in the cache.
func (w *World) sortPairs() {
	starts := resized(w.found, len(w.bodies)+1)
	sorted := resized(w.sweep.spare, len(w.pairs))
	clear(starts)
	for i := range w.pairs {
		starts[w.pairs[i].b+1]++
	}
	for i := range w.bodies {
		starts[i+1] += starts[i]
	}
	for _, p := range w.pairs {
		sorted[starts[p.b]] = p
		starts[p.b]++
	}
	w.found, w.pairs, w.sweep.spare = starts, sorted, w.pairs
}

// updateBounds gives the body new bounds if it needs them for the coming step, and reports whether it did.
func (b *body) updateBounds(seconds float32) bool {
	swing := min(b.spin.Len()*seconds, 1) * b.shape.outer
	needed := grown(sweptBox(b.box(), b.velocity.Scale(seconds)), speculativeMargin+swing)
	if b.bounds.Contains(needed.Min) && b.bounds.Contains(needed.Max) && area(b.bounds) < 2*area(grown(needed, aabbMargin)) {
		return false
	}
	b.bounds = grown(needed, aabbMargin)
	return true
}

func (s *sweep) newPairs(pairs []pair) []pair {
	s.sort()
	s.moved = s.moved[:0]
	for i := range s.entries {
		if s.entries[i].moved {
			s.moved = append(s.moved, s.entries[i])
		}
	}
	movedLater := s.moved
	for i := range s.entries {
		e, later := &s.entries[i], movedLater
		if e.moved {
			later, movedLater = s.entries[i+1:], movedLater[1:]
		}
		for j := 0; j < len(later) && later[j].box.Min.X <= e.box.Max.X; j++ {
			if f := &later[j]; overlap(&e.box, &f.box) && !overlap(&e.before, &f.before) {
				pairs = append(pairs, pair{a: e.body, b: f.body})
			}
		}
	}
	return pairs
}

// sort is an insertion sort, as the entries are usually nearly in order. It falls back to a general sort if they are not.
func (s *sweep) sort() {
	entries := s.entries
	moveBudget := 16 * len(entries)
	for i := 1; i < len(entries); i++ {
		j := i
		for j > 0 && entries[j-1].box.Min.X > entries[i].box.Min.X {
			j--
		}
		if j == i {
			continue
		}
		moveBudget -= i - j
		if moveBudget < 0 {
			slices.SortFunc(entries, func(e, f entry) int { return cmp.Compare(e.box.Min.X, f.box.Min.X) })
			return
		}
		e := entries[i]
		copy(entries[j+1:], entries[j:i])
		entries[j] = e
	}
}

// purgeRemoved drops all references to removed bodies in one pass, and wakes the bodies that touched them.
func (w *World) purgeRemoved() {
	if len(w.removed) == 0 {
		return
	}
	isGone := func(i int32) bool { return w.bodies[i].state == gone }
	w.pairs = slices.DeleteFunc(w.pairs, func(p pair) bool {
		if !isGone(p.a) && !isGone(p.b) {
			return false
		}
		if p.manifold != nil {
			w.wake(p.a)
			w.wake(p.b)
			w.bodies[p.a].rested, w.bodies[p.b].rested = 0, 0
		}
		return true
	})
	w.awake = slices.DeleteFunc(w.awake, isGone)
	w.sweep.entries = slices.DeleteFunc(w.sweep.entries, func(e entry) bool { return isGone(e.body) })
	w.free = append(w.free, w.removed...)
	w.removed = w.removed[:0]
}
