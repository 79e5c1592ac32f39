package replication

import (
	"slices"
	"unsafe"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/sim"
)

// Source holds the quantised state of a match, which all its senders share.
type Source struct {
	schema *Schema
	kinds  map[eventKey]int // of events

	state      *sim.Snapshot // at the latest frame
	frame      frame
	entities   []sourceEntity // by slot
	players    []int          // the slots of the players
	changed    []int          // the slots that differ from the initial state
	events     []*event       // of that frame
	nextEvents []*event       // since that frame

	reliableUntil frame // when the allowance of reliable events will be whole again

	parts  []part // scratch, like the next two
	values []int64
	figure sim.Figure
}

// sourceEntity is the entity in one slot.
type sourceEntity struct {
	public, own *row
	ownTaken    frame
	at          geom.Vec3
	hasPosition bool
	player      bool
	target      sim.Entity // of a bolt
}

// NewSource begins with a match as [sim.NewWorld] made it. Clients make the same, so nothing is sent until it changes.
func NewSource(schema *Schema, start *sim.Snapshot) *Source {
	s := &Source{schema: schema, kinds: map[eventKey]int{}}
	for i, record := range schema.Events {
		s.kinds[record.key()] = i
	}
	s.capture(start)
	for i := range s.entities {
		s.entities[i].public.original = true
	}
	s.changed = nil
	return s
}

// Tick records a step, with its events and their authors, which may be nil. It reports whether a snapshot is due. If
// so, each sender must write one before the state next changes.
func (s *Source) Tick(state *sim.Snapshot, events []sim.Event, authors []sim.Entity) (due bool) {
	for i, e := range events {
		key, fields := unwrap(e)
		if kind, declared := s.kinds[key]; declared && len(s.nextEvents) < maxFrameEvents {
			taken := encodeEvent(&s.schema.Events[kind], kind, fields)
			taken.number = len(s.nextEvents)
			if _, isAnnouncement := e.(sim.Announcement); isAnnouncement {
				taken.reliable = s.allowReliableEvent()
			}
			if authors != nil {
				taken.author = authors[i]
			}
			s.nextEvents = append(s.nextEvents, taken)
		}
	}
	if frame(state.Tick()/Stride) <= s.frame {
		return false
	}
	s.capture(state)
	for _, e := range s.nextEvents {
		e.frame = s.frame
	}
	s.events, s.nextEvents = s.nextEvents, s.events[:0]
	return true
}

// allowReliableEvent is a token bucket, which keeps a plugin that announces without pause from flooding every client.
func (s *Source) allowReliableEvent() bool {
	const every, burst = 5, 8 // frames, and events
	next := max(s.reliableUntil, s.frame) + every
	if next > s.frame+burst*every {
		return false
	}
	s.reliableUntil = next
	return true
}

func (s *Source) capture(state *sim.Snapshot) {
	s.state = state
	s.frame = frame(state.Tick() / Stride)
	s.players = s.players[:0]
	for len(s.entities) < min(privileged.Of(state).Slots(), maxSlots) {
		s.entities = append(s.entities, sourceEntity{})
	}
	for slot := range s.entities {
		sub := &s.entities[slot]
		was := sub.public
		sub.public = s.captureRow(slot, false, was)
		if sub.public != was && (was == nil || was.original) {
			s.changed = append(s.changed, slot)
		}
		e := sub.public.entity(slot)
		if place := sim.Places.Get(state, e); place != nil {
			sub.at = place.At
			sub.hasPosition = true
		} else if sub.public.alive() { // one that is gone keeps its last place
			sub.hasPosition = false
		}
		sub.target = 0
		if bolt := sim.Bolts.Get(state, e); bolt != nil {
			sub.target = bolt.Target
		} else if strike := sim.Strikes.Get(state, e); strike != nil {
			sub.target = strike.Target
		}
		sub.player = sim.Players.Get(state, e) != nil
		if sub.player {
			s.players = append(s.players, slot)
		}
	}
}

// ownRow returns an entity's exact row, for its owner. It is captured only on demand.
func (s *Source) ownRow(slot int) *row {
	sub := &s.entities[slot]
	if sub.own == nil || sub.ownTaken != s.frame {
		sub.own = s.captureRow(slot, true, sub.own)
		sub.ownTaken = s.frame
	}
	return sub.own
}

// captureRow quantises an entity's current state. If nothing has changed, it returns the previous row.
func (s *Source) captureRow(slot int, own bool, was *row) *row {
	tables := privileged.Of(s.state)
	r := row{frame: s.frame, generation: tables.Generation(slot), own: own, parts: s.parts[:0]}
	previous := was
	same := true
	if !r.isSameEntity(was) {
		previous = nil
	}
	for kind := range s.schema.Components {
		component := s.wireComponent(r.entity(slot), kind, tables.Get(kind, slot))
		if component == nil {
			continue
		}
		record := &s.schema.Components[kind]
		s.values = s.values[:0]
		for _, field := range record.visibleFields(own) {
			s.values = append(s.values, record.Fields[field].quantise(component, own))
		}
		if old := previous.part(kind); old != nil && slices.Equal(old.values, s.values) {
			r.parts = append(r.parts, *old)
		} else {
			r.parts = append(r.parts, part{kind, slices.Clone(s.values)})
			same = false
		}
	}
	s.parts = r.parts
	if same && r.hasShapeOf(was) {
		return was
	}
	fresh := &row{frame: r.frame, generation: r.generation, own: own, parts: slices.Clone(r.parts)}
	if was != nil {
		fresh.before = was.frame
	}
	return fresh
}

// wireComponent returns a component as it is sent, or nil if the receiver derives it, as it does a bolt's place and the
// figure of a player on foot. Any other figure is made relative to its place, so that it seldom changes.
func (s *Source) wireComponent(e sim.Entity, kind int, component unsafe.Pointer) unsafe.Pointer {
	switch {
	case component == nil:
	case kind == int(sim.Places) && sim.Bolts.Get(s.state, e) != nil:
		return nil
	case kind == int(sim.Figures) && isPlayerOnFoot(s.state, e):
		return nil
	case kind == int(sim.Figures):
		s.figure = *sim.Figures.Get(s.state, e)
		if place := sim.Places.Get(s.state, e); place != nil {
			s.figure = s.figure.Moved(place.At.Scale(-1))
		}
		return unsafe.Pointer(&s.figure)
	}
	return component
}

func isPlayerOnFoot(s sim.State, e sim.Entity) bool {
	return sim.Players.Get(s, e) != nil && sim.Rides.Get(s, e) == nil && sim.Bodies.Get(s, e) != nil
}
