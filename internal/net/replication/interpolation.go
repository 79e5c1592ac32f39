package replication

import (
	"math"
	"slices"
	"unsafe"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/sim"
)

const (
	teleportSpeed = 200  // metres a second; anything faster has been teleported, and is not interpolated
	delayRate     = 0.25 // ticks per tick by which an entity's own delay may change
)

// Show interpolates the received rows at a tick, and writes the result to a snapshot. That must be the same snapshot
// each time, must start as the match's initial state, and must be changed by nothing else. The collision world is for
// what is derived and not sent.
//
// An entity that is seldom refreshed is shown later than the rest, so that it too has a row to move toward.
func (r *Receiver) Show(s *sim.Snapshot, tick sim.Tick, collision *sim.Collision) {
	tables := privileged.Of(s)
	passed := float32(max(0, tick-s.Tick()))
	tables.SetTick(int32(tick))
	for slot := range r.tracks {
		t := &r.tracks[slot]
		if len(t.rows) == 0 || t.idle {
			continue
		}
		t.delay = geom.Approach(t.delay, max(0, t.interval-1.5)*float32(Stride), delayRate*passed)
		from, to, fraction := t.bracket(float32(tick), r.Predicting)
		if slot == matchSlot {
			from, to, fraction = t.bracketMatch(float32(tick))
		}
		if from == nil {
			continue
		}
		t.idle = from == t.rows[len(t.rows)-1]
		r.interpolateRow(s, slot, from, to, fraction, collision)
	}
	extrapolateBolts(s, collision)
}

// bracket returns the rows before and after a time, and the fraction of the way between them. The first is nil if all
// rows are later.
func (t *track) bracket(tick float32, predicting bool) (from, to *row, fraction float32) {
	newest := t.rows[len(t.rows)-1]
	if newest.own && predicting {
		return newest, newest, 0
	}
	if len(t.rows) > 1 && newest.isSameEntity(t.rows[len(t.rows)-2]) { // spawns and despawns are not delayed
		tick -= t.delay
	}
	next, _ := slices.BinarySearchFunc(t.rows, frame(math.Floor(float64(tick)/float64(Stride)))+1, byFrame)
	if next == 0 {
		return nil, nil, 0
	}
	from = t.rows[next-1]
	if next == len(t.rows) || !from.isSameEntity(t.rows[next]) {
		return from, from, 0
	}
	to = t.rows[next]
	return from, to, (tick - float32(from.frame.tick())) / float32((to.frame - from.frame).tick())
}

// bracketMatch is bracket for the entity of the match, which is never shown late. Its first row is shown at once, since the
// viewer's player is, and must be predicted under the right mode and options.
func (t *track) bracketMatch(tick float32) (from, to *row, fraction float32) {
	t.delay = 0
	return t.bracket(max(tick, float32(t.rows[0].frame.tick())), false)
}

func (r *Receiver) interpolateRow(s *sim.Snapshot, slot int, from, to *row, fraction float32, collision *sim.Collision) {
	tables := privileged.Of(s)
	e := from.entity(slot)
	if slot == matchSlot && (!from.alive() || !r.has(from, int(sim.Matches))) {
		return // Nothing can be shown without the Match.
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
	if to == from || velocity.Len() > teleportSpeed {
		to = nil
		velocity = geom.Vec3{}
	}
	for _, p := range from.parts {
		if b := &r.kinds[p.kind]; b.record != nil {
			r.interpolatePart(tables.Need(b.kind, slot), p, to.part(p.kind), fraction, from.own)
		}
	}
	place := sim.Places.Get(s, e)
	body := sim.Bodies.Get(s, e)
	if place == nil || !from.alive() {
		return
	}
	if body != nil && !from.own {
		body.Velocity = velocity
	}
	if isPlayerOnFoot(s, e) {
		*(*sim.Figure)(tables.Need(int(sim.Figures), slot)) = collision.Figure(*place, body.Stance)
	} else if figure := sim.Figures.Get(s, e); figure != nil {
		*figure = figure.Moved(place.At)
	}
}

// has reports whether a row has one of our kinds of component.
func (r *Receiver) has(of *row, kind int) bool {
	return slices.ContainsFunc(of.parts, func(p part) bool { return r.kinds[p.kind].kind == kind })
}

// velocity estimates an entity's velocity from its places in two rows.
func (r *Receiver) velocity(from, to *row) geom.Vec3 {
	for _, p := range from.parts {
		if next := to.part(p.kind); r.kinds[p.kind].kind == int(sim.Places) && next != nil && to != from {
			var a, b sim.Place
			r.interpolatePart(unsafe.Pointer(&a), p, nil, 0, from.own)
			r.interpolatePart(unsafe.Pointer(&b), *next, nil, 0, from.own)
			return b.At.Sub(a.At).Scale(1 / (to.frame - from.frame).tick().Seconds())
		}
	}
	return geom.Vec3{}
}

// interpolatePart fills a component by interpolating from one part to the next, which may be nil.
func (r *Receiver) interpolatePart(into unsafe.Pointer, p part, next *part, fraction float32, own bool) {
	theirs := &r.theirs.Components[p.kind]
	ours := r.kinds[p.kind].fields
	seen := theirs.visibleFields(own)
	for i := 0; i < len(seen); i++ {
		as := &theirs.Fields[seen[i]]
		f := ours[seen[i]]
		switch {
		case f == nil:
		case next == nil || f.interpolation == interpolateNone || !as.isReal():
			f.set(into, as, p.values[i], own)
		case f.interpolation == interpolateSlerp && i+4 <= len(seen):
			quatOf := func(values []int64) geom.Quat {
				part := func(j int) float32 { return float32(theirs.Fields[seen[i+j]].dequantise(values[i+j], own)) }
				return normaliseQuat(geom.Quat{X: part(0), Y: part(1), Z: part(2), W: part(3)})
			}
			*(*geom.Quat)(unsafe.Add(into, f.offset)) = quatOf(p.values).Slerp(quatOf(next.values), fraction)
			i += 3
		default:
			a := as.dequantise(p.values[i], own)
			change := as.dequantise(next.values[i], own) - a
			if f.Form == Angle {
				change = math.Remainder(change, 2*math.Pi)
			}
			f.setReal(into, a+change*float64(fraction))
		}
	}
}

func normaliseQuat(q geom.Quat) geom.Quat {
	length := geom.Sqrt(q.X*q.X + q.Y*q.Y + q.Z*q.Z + q.W*q.W)
	if !(length > 0.5 && length < 2) {
		return geom.Quat{W: 1}
	}
	return geom.Quat{X: q.X / length, Y: q.Y / length, Z: q.Z / length, W: q.W / length}
}

// extrapolateBolts moves each bolt along its line of flight. It removes one that has met a wall, without waiting for
// the server to say so.
func extrapolateBolts(s *sim.Snapshot, collision *sim.Collision) {
	tables := privileged.Of(s)
	for e, bolt := range sim.Bolts.All(s) {
		flight := geom.Sweep{From: bolt.At(s.Tick() - 1), To: bolt.At(s.Tick())}
		(*sim.Place)(tables.Need(int(sim.Places), slotOf(e))).At = flight.To
		if collision.SweepAs(bolt.Shooter, flight, sim.Shots).Hit {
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
		component := privileged.Of(state).Get(kind, slotOf(e))
		if component == nil || kind == int(sim.Bodies) { // Body's only Tick is a duration, not a time
			continue
		}
		for i := range s.Components[kind].Fields {
			if f := &s.Components[kind].Fields[i]; f.isTick && f.integer(component) != 0 {
				f.setInteger(component, f.integer(component)+int64(by))
			}
		}
	}
}
