package replication

import (
	"reflect"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const (
	maxFrameEvents = 4096 // in one frame
	maxEventAge    = 20   // frames for which an event is still worth sending
	maxTextBytes   = 255  // bytes
)

// event is a game event that is encoded once, for all its recipients.
type event struct {
	frame       frame
	number      int // within that frame
	author      sim.Entity
	about       []sim.Entity
	at          geom.Vec3
	hasPosition bool
	reliable    bool // whether it goes to every viewer in a bulk message, and so cannot be lost
	code        bitWriter
}

// eventKey identifies a kind of event. The type is enough, except for a sim.AnyEvent, of which several may share one.
type eventKey struct {
	goType  reflect.Type
	dynamic bool
	name    string // if it is dynamic
}

func (r *Record) key() eventKey {
	if r.dynamic {
		return eventKey{r.goType, true, r.Name}
	}
	return eventKey{goType: r.goType}
}

// unwrap returns an event's kind, and the struct that holds its fields.
func unwrap(e sim.Event) (key eventKey, fields any) {
	if dynamic, ok := e.(sim.AnyEvent); ok {
		return eventKey{reflect.TypeOf(dynamic.Fields), true, dynamic.Name}, dynamic.Fields
	}
	return eventKey{goType: reflect.TypeOf(e)}, e
}

// wrap returns the event of this kind that has some fields.
func (r *Record) wrap(fields reflect.Value) sim.Event {
	if r.dynamic {
		return sim.AnyEvent{Name: r.Name, Fields: fields.Interface()}
	}
	e, _ := reflect.TypeAssert[sim.Event](fields)
	return e
}

func encodeEvent(record *Record, kind int, fields any) *event {
	e := &event{hasPosition: record.place >= 0}
	copied := reflect.New(record.goType)
	copied.Elem().Set(reflect.ValueOf(fields))
	in := copied.UnsafePointer()
	e.code.number(uint64(kind), 2)
	for i := range record.Fields {
		f := &record.Fields[i]
		if f.Form == Text {
			text := *f.text(in)
			e.code.number(uint64(min(len(text), maxTextBytes)), 2)
			for _, b := range []byte(text[:min(len(text), maxTextBytes)]) {
				e.code.put(uint64(b), 8)
			}
			continue
		}
		value := f.quantise(in, false)
		e.code.flag(value != 0)
		if value != 0 {
			f.writeDelta(&e.code, 0, value, 0, false)
		}
		if f.Form == Handle && value != 0 {
			e.about = append(e.about, sim.Entity(value))
		}
	}
	if e.hasPosition {
		point := record.Fields[record.place:]
		e.at = geom.V(float32(point[0].real(in)), float32(point[1].real(in)), float32(point[2].real(in)))
	}
	return e
}

func (e *event) concerns(someone sim.Entity) bool { return slices.Contains(e.about, someone) }

func (e *event) write(w *bitWriter, now frame) {
	w.number(uint64(now-e.frame), 0)
	w.number(uint64(e.number), 3)
	for i, b := range e.code.data {
		w.put(uint64(b), min(8, e.code.bits-8*i))
	}
}

// receivedEvent is an event that has arrived.
type receivedEvent struct {
	frame  frame
	number int
	event  sim.Event // nil, if this program has no such kind
}

func (r *Receiver) readEvent(in *bitReader, now frame) receivedEvent {
	h := receivedEvent{frame: now - frame(in.below(maxEventAge+1, 0)), number: in.below(maxFrameEvents, 3)}
	kind := in.below(len(r.theirs.Events), 2)
	if in.failed {
		return h
	}
	theirs := &r.theirs.Events[kind]
	bound := &r.eventKinds[kind]
	var into reflect.Value
	if bound.record != nil {
		into = reflect.New(bound.record.goType)
	}
	for i := 0; i < len(theirs.Fields) && !in.failed; i++ {
		f := &theirs.Fields[i]
		ours := bound.fields[i]
		if f.Form == Text {
			text := make([]byte, in.below(maxTextBytes+1, 2))
			for i := range text {
				text[i] = byte(in.get(8))
			}
			if ours != nil {
				*ours.text(into.UnsafePointer()) = string(text)
			}
		} else if in.flag() {
			if value := f.readDelta(in, 0, 0, false); ours != nil {
				ours.set(into.UnsafePointer(), f, value, false)
			}
		}
	}
	if bound.record != nil {
		h.event = bound.record.wrap(into.Elem())
	}
	return h
}
