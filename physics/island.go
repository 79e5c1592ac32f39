package physics

import "github.com/flinch-game/flinch/geom"

// An island sleeps once no point of any of its bodies has moved by sleepDistance for sleepTime.
const (
	sleepDistance = 0.001 // metres
	sleepTime     = 0.3   // seconds
)

// islands are the groups of awake bodies that are connected by contacts. Each island is solved on its own, while it is
// in the processor's cache, and sleeps as a whole.
type islands struct {
	ends      []islandEnd
	members   []int32
	manifolds []*manifold
	touching  []pair // scratch
}

type islandEnd struct{ members, manifolds int32 }

func (s *islands) count() int { return len(s.ends) }

func (s *islands) get(i int) ([]int32, []*manifold) {
	var start islandEnd
	if i > 0 {
		start = s.ends[i-1]
	}
	return s.members[start.members:s.ends[i].members], s.manifolds[start.manifolds:s.ends[i].manifolds]
}

// findIslands builds the islands by union-find, and then groups their bodies and manifolds with a counting sort.
func (w *World) findIslands() {
	s := &w.islands
	for _, i := range w.awake {
		w.bodies[i].link = i
	}
	s.touching = s.touching[:0]
	for i := range w.pairs {
		if p := &w.pairs[i]; p.manifold != nil && w.bodies[p.b].state == moving {
			s.touching = append(s.touching, *p)
			if w.bodies[p.a].state == moving {
				w.bodies[w.root(p.a)].link = w.root(p.b)
			}
		}
	}
	s.ends = s.ends[:0]
	for _, i := range w.awake {
		if b := &w.bodies[i]; b.link == i {
			b.island = int32(len(s.ends))
			s.ends = append(s.ends, islandEnd{})
		}
	}
	for _, i := range w.awake {
		island := w.bodies[w.root(i)].island
		w.bodies[i].island = island
		s.ends[island].members++
	}
	for _, p := range s.touching {
		s.ends[w.bodies[p.b].island].manifolds++
	}
	var sum islandEnd
	for i, size := range s.ends {
		s.ends[i], sum = sum, islandEnd{sum.members + size.members, sum.manifolds + size.manifolds}
	}
	s.members = resized(s.members, len(w.awake))
	s.manifolds = resized(s.manifolds, len(s.touching))
	for _, i := range w.awake {
		end := &s.ends[w.bodies[i].island].members
		s.members[*end] = i
		*end++
	}
	// Contacts with statics are solved last, so that they take priority.
	for _, static := range [...]bool{false, true} {
		for _, p := range s.touching {
			if (w.bodies[p.a].state == fixed) == static {
				end := &s.ends[w.bodies[p.b].island].manifolds
				s.manifolds[*end] = p.manifold
				*end++
			}
		}
	}
}

func (w *World) root(i int32) int32 {
	for b := &w.bodies[i]; b.link != i; b = &w.bodies[i] {
		b.link = w.bodies[b.link].link
		i = b.link
	}
	return i
}

// sleepIfStill puts an island to sleep if it has come to rest, and otherwise returns its bodies to the awake list.
func (w *World) sleepIfStill(members []int32, seconds float32) {
	still := true
	for _, i := range members {
		b := &w.bodies[i]
		b.rested += seconds
		if !b.near(&b.restedAt, b.shape.outer, sleepDistance) {
			b.restedAt = b.frame
			b.rested = 0
		}
		still = still && b.rested >= sleepTime
	}
	if !still {
		w.awake = append(w.awake, members...)
		return
	}
	for n, i := range members {
		b := &w.bodies[i]
		b.state = sleeping
		b.link = members[(n+1)%len(members)]
		b.velocity = geom.Vec3{}
		b.spin = geom.Vec3{}
	}
}

// wake wakes a body's island, if it sleeps.
func (w *World) wake(i int32) {
	for b := &w.bodies[i]; b.state == sleeping; b = &w.bodies[i] {
		b.state = moving
		b.rested = 0
		w.awake = append(w.awake, i)
		i = b.link
	}
}
