package replication

import (
	"cmp"
	"errors"
	"slices"
	"unsafe"

	"github.com/flinch-game/flinch/sim"
)

// ErrGarbled reports a malformed message.
var ErrGarbled = errors.New("a snapshot is garbled")

const (
	keptFrames   = 20 // frames for which a row can still be shown
	maxKeptRows  = 64 // rows of one entity
	keptComplete = 4  // replaces keptFrames for a Complete stream, in which nothing is shown late
)

// Receiver reads a stream.
type Receiver struct {
	// Predicting shows the viewer's own entities at their newest rows, without interpolation.
	Predicting bool
	// Complete says that no change is ever left out of the stream, as in a replay, so that nothing need be shown late.
	Complete bool

	ours, theirs      *Schema   // this program's schema, and the stream's
	kinds, eventKinds []binding // by the stream's numbers
	ourKinds          []bool    // whether each local component is in the stream at all

	tracks    []track // by slot
	ack       Ack
	latest    frame
	self      sim.Entity
	events    []receivedEvent // in order; the first delivered of them have been returned by Events
	delivered int
	oldest    frame // events from before this frame are dropped

	historyBytes int // of all tracks
	footprint    footprint

	newRows   []receivedRow // scratch, like the next two
	newEvents []receivedEvent
	due       []sim.Event
}

// binding maps one of the stream's records to this program's record of the same name.
type binding struct {
	kind   int
	record *Record  // nil if there is none of that name
	fields []*Field // likewise, by the stream's numbers
}

// track is the interpolation buffer of one slot: its latest rows, oldest first.
type track struct {
	rows     []*row
	idle     bool    // whether the newest has been shown, and there is no more to do until another comes
	interval float32 // the moving average of the frames between rows
	delay    float32 // extra interpolation delay, in ticks
}

type receivedRow struct {
	slot      int
	row       *row
	base      frame
	wasAtRest bool
}

// NewReceiver returns a receiver for a stream that a schema describes, which may be another program's.
// Components, events and fields are matched by their names; those that only one side has are passed over.
func NewReceiver(ours, theirs *Schema) (*Receiver, error) {
	if theirs != ours {
		if err := theirs.prepare(); err != nil {
			return nil, err
		}
	}
	r := &Receiver{ours: ours, theirs: theirs, kinds: bind(ours.Components, theirs.Components), eventKinds: bind(ours.Events, theirs.Events)}
	r.ourKinds = make([]bool, len(ours.Components))
	r.footprint.kinds = make([]kindFootprint, len(ours.Components))
	for _, b := range r.kinds {
		if b.record != nil {
			r.ourKinds[b.kind] = true
		}
	}
	return r, nil
}

func bind(ours, theirs []Record) []binding {
	bindings := make([]binding, len(theirs))
	for i, record := range theirs {
		b := &bindings[i]
		b.kind = slices.IndexFunc(ours, func(r Record) bool { return r.Name == record.Name })
		b.fields = make([]*Field, len(record.Fields))
		if b.kind < 0 {
			continue
		}
		b.record = &ours[b.kind]
		named := make(map[string]*Field, len(b.record.Fields))
		for j := range b.record.Fields {
			named[b.record.Fields[j].Name] = &b.record.Fields[j]
		}
		for j, f := range record.Fields {
			if own := named[f.Name]; own != nil && (own.Form == Text) == (f.Form == Text) {
				b.fields[j] = own
			}
		}
	}
	return bindings
}

// Ack returns the acknowledgement to send back.
func (r *Receiver) Ack() Ack { return r.ack }

// Latest returns the tick of the newest snapshot.
func (r *Receiver) Latest() sim.Tick { return r.latest.tick() }

// Self returns the viewer's player in the newest snapshot, or 0.
func (r *Receiver) Self() sim.Entity { return r.self }

// Refreshed returns the tick of the newest row of an entity, or 0.
func (r *Receiver) Refreshed(e sim.Entity) sim.Tick {
	if slot := slotOf(e); slot < len(r.tracks) && len(r.tracks[slot].rows) > 0 {
		rows := r.tracks[slot].rows
		return rows[len(rows)-1].frame.tick()
	}
	return 0
}

// Place returns an entity's place in its newest row, without the cost of showing a whole snapshot.
func (r *Receiver) Place(e sim.Entity) (place sim.Place) {
	if r.Refreshed(e) == 0 {
		return place
	}
	rows := r.tracks[slotOf(e)].rows
	newest := rows[len(rows)-1]
	for _, p := range newest.parts {
		if r.kinds[p.kind].kind == int(sim.Places) {
			r.interpolatePart(unsafe.Pointer(&place), p, nil, 0, newest.own)
		}
	}
	return place
}

// Read decodes a packet or a bulk message. It ignores a packet that a newer one has overtaken, and a malformed one
// changes nothing. After [ErrTooLarge], what was read before can still be shown.
func (r *Receiver) Read(message []byte) error {
	in := &bitReader{data: message}
	bulk := in.flag()
	now := frame(in.below(1<<29, 12))
	slotBits := int(in.get(5))
	if !bulk && uint32(now) <= r.ack.Latest && !in.failed {
		return nil
	}
	r.newRows = r.newRows[:0]
	r.newEvents = r.newEvents[:0]
	defer func() { clear(r.newRows) }() // The rows of a message that is refused must not stay reachable.
	budget := maxHistoryBytes - r.historyBytes
	for more := true; more && !in.failed; {
		if in.flag() {
			r.newRows = append(r.newRows, r.readRow(in, now, slotBits, &budget))
		} else {
			more = in.flag()
			if more {
				r.newEvents = append(r.newEvents, r.readEvent(in, now))
			}
		}
		in.failed = in.failed || len(r.newRows) > maxSlots || len(r.newEvents) > 2*maxFrameEvents
	}
	if budget < 0 {
		return errHistory
	}
	if in.failed {
		return ErrGarbled
	}
	if err := r.checkSize(); err != nil {
		return err
	}
	r.acknowledge(bulk, now)
	for _, a := range r.newRows {
		r.storeRow(a)
	}
	for _, h := range r.newEvents {
		r.storeEvent(h)
	}
	r.dropOldEvents()
	return nil
}

func (r *Receiver) readRow(in *bitReader, now frame, slotBits int, budget *int) receivedRow {
	slot := in.get(slotBits)
	age := frame(in.below(1<<29, 2))
	a := receivedRow{slot: int(slot), wasAtRest: in.flag()}
	var base *row
	a.base = now - age
	if age > 0 && slot < uint64(len(r.tracks)) {
		rows := r.tracks[slot].rows
		if i, found := slices.BinarySearchFunc(rows, a.base, byFrame); found {
			base = rows[i]
		}
	}
	if age == 0 {
		a.base = 0
	}
	in.failed = in.failed || slot >= maxSlots || age > 0 && base == nil
	a.row = r.theirs.readRowDelta(in, base, age, budget)
	a.row.frame = now
	return a
}

func byFrame(r *row, f frame) int { return cmp.Compare(r.frame, f) }

func (r *Receiver) acknowledge(bulk bool, now frame) {
	r.latest = max(r.latest, now)
	if bulk {
		r.ack.Bulks++
		return
	}
	if r.ack.Latest != 0 {
		r.ack.Earlier = (r.ack.Earlier<<1 | 1) << (uint32(now) - r.ack.Latest - 1)
	}
	r.ack.Latest = uint32(now)
}

func (r *Receiver) storeRow(a receivedRow) {
	for len(r.tracks) <= a.slot {
		r.tracks = append(r.tracks, track{})
	}
	t := &r.tracks[a.slot]
	r.historyBytes -= t.bytes()
	i, found := slices.BinarySearchFunc(t.rows, a.row.frame, byFrame)
	if found {
		t.rows = slices.Delete(t.rows, i, i+1)
	}
	if i > 0 && a.wasAtRest && t.rows[i-1].frame < a.row.frame-1 { // repeat the resting row, so that interpolation starts from just now
		held := *t.rows[i-1]
		held.frame = a.row.frame - 1
		t.rows = slices.Insert(t.rows, i, &held)
		i++
	}
	if i > 0 && !r.Complete {
		t.interval += (min(float32(a.row.frame-t.rows[i-1].frame), keptFrames) - t.interval) / 4
	}
	t.rows = slices.Insert(t.rows, i, a.row)
	t.idle = false

	base := a.base
	shown := r.latest - keptFrames
	if r.Complete { // Every row arrives, so the next is coded against this one or none.
		base = a.row.frame
		shown = r.latest - keptComplete
	}
	old := max(0, len(t.rows)-maxKeptRows)
	for old < len(t.rows)-1 && t.rows[old].frame < base && t.rows[old+1].frame < shown {
		old++
	}
	t.rows = slices.Delete(t.rows, 0, old)
	r.historyBytes += t.bytes()

	newest := t.rows[len(t.rows)-1]
	if newest.own && slices.ContainsFunc(newest.parts, func(p part) bool { return r.kinds[p.kind].kind == int(sim.Players) }) {
		r.self = newest.entity(a.slot)
	} else if slotOf(r.self) == a.slot {
		r.self = 0
	}
}

// storeEvent stores an event, unless it is a duplicate or too many are waiting. A late one goes after those that have
// been delivered.
func (r *Receiver) storeEvent(h receivedEvent) {
	order := func(a, b receivedEvent) int { return cmp.Or(cmp.Compare(a.frame, b.frame), a.number-b.number) }
	if h.event == nil || h.frame < r.oldest || len(r.events)-r.delivered >= maxWaitingEvents {
		return
	}
	if slices.ContainsFunc(r.events[:r.delivered], func(old receivedEvent) bool { return order(old, h) == 0 }) {
		return
	}
	if i, found := slices.BinarySearchFunc(r.events[r.delivered:], h, order); !found {
		r.events = slices.Insert(r.events, r.delivered+i, h)
	}
}

// dropOldEvents drops the events that are too old to come again, or to be shown.
func (r *Receiver) dropOldEvents() {
	r.oldest = r.latest - 2*maxEventAge
	stale := func(h receivedEvent) bool { return h.frame < r.oldest }
	for _, h := range r.events[:r.delivered] {
		if stale(h) {
			r.delivered--
		}
	}
	r.events = slices.DeleteFunc(r.events, stale)
}

// Events returns, once, the events that have happened by a tick. They are valid until the next call.
func (r *Receiver) Events(by sim.Tick) []sim.Event {
	r.due = r.due[:0]
	for ; r.delivered < len(r.events) && r.events[r.delivered].frame.tick() <= by; r.delivered++ {
		r.due = append(r.due, r.events[r.delivered].event)
		r.events[r.delivered].event = nil // The frame and the number are enough to detect a duplicate.
	}
	return r.due
}
