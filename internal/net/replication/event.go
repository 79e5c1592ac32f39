package replication

import (
	"reflect"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const (
	mostEvents  = 4096 // in a frame
	eventFrames = 20   // for which one is still worth sending
	longestText = 255  // bytes
)

// event is one that is coded once, for all who are to hear of it.
type event struct {
	frame  frame
	number int // within that frame
	author sim.Entity
	about  []sim.Entity
	at     geom.Vec3
	placed bool
	code   writer
}

func takeEvent(record *Record, kind int, happened sim.Event) *event {
	e, copied := &event{placed: record.place >= 0}, reflect.New(record.of)
	copied.Elem().Set(reflect.ValueOf(happened))
	in := copied.UnsafePointer()
	e.code.number(uint64(kind), 2)
	for i := range record.Fields {
		f := &record.Fields[i]
		if f.Form == Text {
			text := *f.text(in)
			e.code.number(uint64(min(len(text), longestText)), 2)
			for _, b := range []byte(text[:min(len(text), longestText)]) {
				e.code.put(uint64(b), 8)
			}
			continue
		}
		lane := f.sample(in, false)
		e.code.flag(lane != 0)
		if lane != 0 {
			f.writeChange(&e.code, 0, lane, 0, false)
		}
		if f.Form == Handle && lane != 0 {
			e.about = append(e.about, sim.Entity(lane))
		}
	}
	if e.placed {
		point := record.Fields[record.place:]
		e.at = geom.V(float32(point[0].real(in)), float32(point[1].real(in)), float32(point[2].real(in)))
	}
	return e
}

func (e *event) concerns(someone sim.Entity) bool { return slices.Contains(e.about, someone) }

func (e *event) write(w *writer, now frame) {
	w.number(uint64(now-e.frame), 0)
	w.number(uint64(e.number), 3)
	for i, b := range e.code.data {
		w.put(uint64(b), min(8, e.code.bits-8*i))
	}
}

// heard is an event that has arrived.
type heard struct {
	frame  frame
	number int
	event  sim.Event // nil, if this program has no such kind
}

func (r *Receiver) readEvent(in *reader, now frame) heard {
	h := heard{frame: now - frame(in.below(eventFrames+1, 0)), number: in.below(mostEvents, 3)}
	kind := in.below(len(r.theirs.Events), 2)
	if in.spent {
		return h
	}
	theirs, bound := &r.theirs.Events[kind], &r.eventKinds[kind]
	var into reflect.Value
	if bound.record != nil {
		into = reflect.New(bound.record.of)
	}
	for i := 0; i < len(theirs.Fields) && !in.spent; i++ {
		f, ours := &theirs.Fields[i], bound.fields[i]
		if f.Form == Text {
			text := make([]byte, in.below(longestText+1, 2))
			for i := range text {
				text[i] = byte(in.get(8))
			}
			if ours != nil {
				*ours.text(into.UnsafePointer()) = string(text)
			}
		} else if in.flag() {
			if lane := f.readChange(in, 0, 0, false); ours != nil {
				ours.set(into.UnsafePointer(), f, lane, false)
			}
		}
	}
	if bound.record != nil {
		h.event, _ = reflect.TypeAssert[sim.Event](into.Elem())
	}
	return h
}
