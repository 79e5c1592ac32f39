package physics

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

const boundsSlack = 0.015 // metres that a body may wander before its pairs are sought again

// pair is two bodies whose bounds overlap. If one is a static, it is a.
type pair struct {
	a, b     int32
	manifold *manifold // nil while they are apart
	axis     geom.Vec3 // that last parted them, in a's frame
	fresh    bool      // whether it needs a look even if b is asleep
}

// sweep holds the bodies in order along X, for Baraff's sort and sweep.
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

// findPairs renews the bounds that bodies are about to leave. A pair is new if its
// bounds overlap now and did not before, so there is no table of pairs to look in.
func (w *World) findPairs(seconds float32) {
	anyMoved, known := false, len(w.pairs)
	for i := range w.bodies {
		if b := &w.bodies[i]; b.state == moving && b.renewBounds(seconds) {
			anyMoved = true
			w.fetchPieces(b.bounds)
		}
	}
	if !anyMoved {
		return
	}
	for i := range w.sweep.entries {
		e := &w.sweep.entries[i]
		e.before, e.box = e.box, w.bodies[e.body].bounds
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

// sortPairs counts the pairs into the order of their bodies, so that a pass over them stays in the cache.
func (w *World) sortPairs() {
	starts, sorted := resized(w.found, len(w.bodies)+1), resized(w.sweep.spare, len(w.pairs))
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

// renewBounds reports whether the body needed new bounds for the coming step.
func (b *body) renewBounds(seconds float32) bool {
	swing := min(b.spin.Len()*seconds, 1) * b.shape.outer
	needed := grown(stretched(b.box(), b.velocity.Scale(seconds)), nearby+swing)
	if b.bounds.Contains(needed.Min) && b.bounds.Contains(needed.Max) && area(b.bounds) < 2*area(grown(needed, boundsSlack)) {
		return false
	}
	b.bounds = grown(needed, boundsSlack)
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

// sort is by insertion while the entries are nearly in order, as they mostly are.
func (s *sweep) sort() {
	entries := s.entries
	patience := 16 * len(entries)
	for i := 1; i < len(entries); i++ {
		j := i
		for j > 0 && entries[j-1].box.Min.X > entries[i].box.Min.X {
			j--
		}
		if j == i {
			continue
		}
		patience -= i - j
		if patience < 0 {
			slices.SortFunc(entries, func(e, f entry) int { return cmp.Compare(e.box.Min.X, f.box.Min.X) })
			return
		}
		e := entries[i]
		copy(entries[j+1:], entries[j:i])
		entries[j] = e
	}
}

// forgetRemoved drops, in one pass, all that refers to what was removed, and wakes what touched it.
func (w *World) forgetRemoved() {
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
	w.free, w.removed = append(w.free, w.removed...), w.removed[:0]
}
