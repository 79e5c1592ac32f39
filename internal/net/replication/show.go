package replication

import (
	"math"
	"slices"
	"unsafe"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/backstage"
	"github.com/flinch-game/flinch/sim"
)

const (
	fastest   = 200  // metres a second; whatever moves faster has been put there, and does not glide
	delayRate = 0.25 // ticks a tick, by which an entity's own delay changes
)

// Show makes a snapshot hold the match at a tick. It must be the same one each time, begin as the match began,
// and be changed by nothing else. The collision world is for what is worked out and not sent.
//
// An entity that is seldom refreshed is shown later than the rest, so that it too has a row to move toward.
func (r *Receiver) Show(s *sim.Snapshot, tick sim.Tick, solid *sim.Collision) {
	tables, passed := backstage.Of(s), float32(max(0, tick-s.Tick()))
	tables.SetTick(int32(tick))
	for slot := range r.tracks {
		t := &r.tracks[slot]
		if len(t.rows) == 0 || t.still {
			continue
		}
		t.delay = geom.Approach(t.delay, max(0, t.pace-1.5)*float32(Stride), delayRate*passed)
		from, to, share := t.around(float32(tick), r.Predicting)
		if from == nil {
			continue
		}
		t.still = from == t.rows[len(t.rows)-1]
		r.showRow(s, slot, from, to, share, solid)
	}
	showBolts(s, solid)
}

// around returns the rows before and after a time, and how far that lies between them. The first is nil if all are later.
func (t *track) around(tick float32, predicting bool) (from, to *row, share float32) {
	newest := t.rows[len(t.rows)-1]
	if newest.own && predicting {
		return newest, newest, 0
	}
	if len(t.rows) > 1 && newest.isKin(t.rows[len(t.rows)-2]) { // an entity comes and goes on time
		tick -= t.delay
	}
	next, _ := slices.BinarySearchFunc(t.rows, frame(math.Floor(float64(tick)/float64(Stride)))+1, byFrame)
	if next == 0 {
		return nil, nil, 0
	}
	from = t.rows[next-1]
	if next == len(t.rows) || !from.isKin(t.rows[next]) {
		return from, from, 0
	}
	to = t.rows[next]
	return from, to, (tick - float32(from.frame.tick())) / float32((to.frame - from.frame).tick())
}

func (r *Receiver) showRow(s *sim.Snapshot, slot int, from, to *row, share float32, solid *sim.Collision) {
	tables, e := backstage.Of(s), from.entity(slot)
	if slot == 0 && (!from.alive() || !r.has(from, int(sim.Matches))) {
		return // that is the match's own entity, without which nothing can be shown
	}
	if tables.Generation(slot) != from.generation {
		tables.Renew(slot, from.generation)
	}
	for kind, sent := range r.ourKinds {
		if sent && tables.Get(kind, slot) != nil && !r.has(from, kind) {
			tables.Remove(kind, slot)
		}
	}
	velocity := r.velocity(from, to)
	if to == from || velocity.Len() > fastest {
		to, velocity = nil, geom.Vec3{}
	}
	for _, p := range from.parts {
		if b := &r.kinds[p.kind]; b.record != nil {
			r.showPart(tables.Need(b.kind, slot), p, to.part(p.kind), share, from.own)
		}
	}
	place, body := sim.Places.Get(s, e), sim.Bodies.Get(s, e)
	if place == nil || !from.alive() {
		return
	}
	if body != nil && !from.own {
		body.Velocity = velocity
	}
	if walks(s, e) {
		*(*sim.Figure)(tables.Need(int(sim.Figures), slot)) = solid.Figure(*place, body.Stance)
	} else if figure := sim.Figures.Get(s, e); figure != nil {
		*figure = figure.Moved(place.At)
	}
}

// has reports whether a row has one of our kinds of component.
func (r *Receiver) has(of *row, kind int) bool {
	return slices.ContainsFunc(of.parts, func(p part) bool { return r.kinds[p.kind].kind == kind })
}

// velocity returns that of an entity's place from one row to another.
func (r *Receiver) velocity(from, to *row) geom.Vec3 {
	for _, p := range from.parts {
		if next := to.part(p.kind); r.kinds[p.kind].kind == int(sim.Places) && next != nil && to != from {
			var a, b sim.Place
			r.showPart(unsafe.Pointer(&a), p, nil, 0, from.own)
			r.showPart(unsafe.Pointer(&b), *next, nil, 0, from.own)
			return b.At.Sub(a.At).Scale(1 / (to.frame - from.frame).tick().Seconds())
		}
	}
	return geom.Vec3{}
}

// showPart fills a component, some share of the way from one part to the next, which may be nil.
func (r *Receiver) showPart(into unsafe.Pointer, p part, next *part, share float32, own bool) {
	theirs, ours := &r.theirs.Components[p.kind], r.kinds[p.kind].fields
	seen := theirs.seen(own)
	for i := 0; i < len(seen); i++ {
		as, f := &theirs.Fields[seen[i]], ours[seen[i]]
		switch {
		case f == nil:
		case next == nil || f.motion == stepping || !as.isReal():
			f.set(into, as, p.lanes[i], own)
		case f.motion == turning && i+4 <= len(seen):
			turnOf := func(lanes []int64) geom.Quat {
				part := func(j int) float32 { return float32(theirs.Fields[seen[i+j]].value(lanes[i+j], own)) }
				return unit(geom.Quat{X: part(0), Y: part(1), Z: part(2), W: part(3)})
			}
			*(*geom.Quat)(unsafe.Add(into, f.offset)) = turnOf(p.lanes).Slerp(turnOf(next.lanes), share)
			i += 3
		default:
			a := as.value(p.lanes[i], own)
			change := as.value(next.lanes[i], own) - a
			if f.Form == Angle {
				change = math.Remainder(change, 2*math.Pi)
			}
			f.setReal(into, a+change*float64(share))
		}
	}
}

func unit(q geom.Quat) geom.Quat {
	length := geom.Sqrt(q.X*q.X + q.Y*q.Y + q.Z*q.Z + q.W*q.W)
	if !(length > 0.5 && length < 2) {
		return geom.Quat{W: 1}
	}
	return geom.Quat{X: q.X / length, Y: q.Y / length, Z: q.Z / length, W: q.W / length}
}

// showBolts puts each bolt where it has got to. One that has met a wall is gone, without waiting to be told.
func showBolts(s *sim.Snapshot, solid *sim.Collision) {
	tables := backstage.Of(s)
	for e, bolt := range sim.Bolts.All(s) {
		flight := geom.Sweep{From: bolt.At(s.Tick() - 1), To: bolt.At(s.Tick())}
		(*sim.Place)(tables.Need(int(sim.Places), slotOf(e))).At = flight.To
		if solid.SweepAs(bolt.Shooter, flight, sim.Shots).Hit {
			tables.Remove(int(sim.Bolts), slotOf(e))
		}
	}
}

// Retime adds some ticks to every time that an entity's components hold, but for those that are zero. A client
// predicts its player ahead of the tick that it shows, and this puts their gun's timers on the shown clock.
func (s *Schema) Retime(state *sim.Snapshot, e sim.Entity, by sim.Tick) {
	if !state.Exists(e) {
		return
	}
	for kind := range s.Components {
		component := backstage.Of(state).Get(kind, slotOf(e))
		if component == nil || kind == int(sim.Bodies) { // whose one Tick is a length of time
			continue
		}
		for i := range s.Components[kind].Fields {
			if f := &s.Components[kind].Fields[i]; f.isTick && f.whole(component) != 0 {
				f.setWhole(component, f.whole(component)+int64(by))
			}
		}
	}
}
