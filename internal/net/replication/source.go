package replication

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/backstage"
	"github.com/flinch-game/flinch/sim"
)

// Source is a match as its senders see it.
type Source struct {
	schema *Schema
	kinds  map[reflect.Type]int // of events

	state    *sim.Snapshot // at the latest frame
	frame    frame
	subjects []subject // by slot
	players  []int     // their slots
	changed  []int     // the slots that are no longer as they began
	events   []*event  // of that frame
	gathered []*event  // since

	parts []part // scratch, like the next two
	lanes []int64
	aside sim.Figure
}

// subject is the entity in one slot.
type subject struct {
	public, own *row
	ownTaken    frame
	at          geom.Vec3
	placed      bool
	player      bool
	target      sim.Entity // of a bolt
}

// NewSource begins with a match as [sim.NewWorld] made it. Clients make the same, so nothing is sent until it changes.
func NewSource(schema *Schema, start *sim.Snapshot) *Source {
	s := &Source{schema: schema, kinds: map[reflect.Type]int{}}
	for i, record := range schema.Events {
		s.kinds[record.of] = i
	}
	s.capture(start)
	for i := range s.subjects {
		s.subjects[i].public.original = true
	}
	s.changed = nil
	return s
}

// Tick is told of each step, with its events and their [sim.World.Authors], which may be nil. It reports whether a
// snapshot is due. If so, each sender is to write one, before the state next changes.
func (s *Source) Tick(state *sim.Snapshot, events []sim.Event, authors []sim.Entity) (due bool) {
	for i, e := range events {
		if kind, declared := s.kinds[reflect.TypeOf(e)]; declared && len(s.gathered) < mostEvents {
			taken := takeEvent(&s.schema.Events[kind], kind, e)
			taken.number = len(s.gathered)
			if authors != nil {
				taken.author = authors[i]
			}
			s.gathered = append(s.gathered, taken)
		}
	}
	if frame(state.Tick()/Stride) <= s.frame {
		return false
	}
	s.capture(state)
	for _, e := range s.gathered {
		e.frame = s.frame
	}
	s.events, s.gathered = s.gathered, s.events[:0]
	return true
}

func (s *Source) capture(state *sim.Snapshot) {
	s.state, s.frame, s.players = state, frame(state.Tick()/Stride), s.players[:0]
	for len(s.subjects) < min(backstage.Of(state).Slots(), mostSlots) {
		s.subjects = append(s.subjects, subject{})
	}
	for slot := range s.subjects {
		sub := &s.subjects[slot]
		was := sub.public
		sub.public = s.take(slot, false, was)
		if sub.public != was && (was == nil || was.original) {
			s.changed = append(s.changed, slot)
		}
		e := sub.public.entity(slot)
		if place := sim.Places.Get(state, e); place != nil {
			sub.at, sub.placed = place.At, true
		} else if sub.public.alive() { // one that is gone keeps its last place
			sub.placed = false
		}
		sub.target = 0
		if bolt := sim.Bolts.Get(state, e); bolt != nil {
			sub.target = bolt.Target
		}
		sub.player = sim.Players.Get(state, e) != nil
		if sub.player {
			s.players = append(s.players, slot)
		}
	}
}

// ownRow returns an entity's row for its owner. It is taken only when asked for.
func (s *Source) ownRow(slot int) *row {
	sub := &s.subjects[slot]
	if sub.own == nil || sub.ownTaken != s.frame {
		sub.own, sub.ownTaken = s.take(slot, true, sub.own), s.frame
	}
	return sub.own
}

// take returns an entity's row as it is now. If nothing has changed, that is the one that it had.
func (s *Source) take(slot int, own bool, was *row) *row {
	tables := backstage.Of(s.state)
	r := row{frame: s.frame, generation: tables.Generation(slot), own: own, parts: s.parts[:0]}
	kin, same := was, true
	if !r.isKin(was) {
		kin = nil
	}
	for kind := range s.schema.Components {
		component := s.sent(r.entity(slot), kind, tables.Get(kind, slot))
		if component == nil {
			continue
		}
		record := &s.schema.Components[kind]
		s.lanes = s.lanes[:0]
		for _, field := range record.seen(own) {
			s.lanes = append(s.lanes, record.Fields[field].sample(component, own))
		}
		if old := kin.part(kind); old != nil && slices.Equal(old.lanes, s.lanes) {
			r.parts = append(r.parts, *old)
		} else {
			r.parts, same = append(r.parts, part{kind, slices.Clone(s.lanes)}), false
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

// sent returns a component as it is sent, or nil if a receiver works it out: a bolt's place, and the
// figure of a player on foot. Any other figure is measured from its place, so that it seldom changes.
func (s *Source) sent(e sim.Entity, kind int, component unsafe.Pointer) unsafe.Pointer {
	switch {
	case component == nil:
	case kind == int(sim.Places) && sim.Bolts.Get(s.state, e) != nil:
		return nil
	case kind == int(sim.Figures) && walks(s.state, e):
		return nil
	case kind == int(sim.Figures):
		s.aside = *sim.Figures.Get(s.state, e)
		if place := sim.Places.Get(s.state, e); place != nil {
			s.aside = s.aside.Moved(place.At.Scale(-1))
		}
		return unsafe.Pointer(&s.aside)
	}
	return component
}

func walks(s sim.State, e sim.Entity) bool {
	return sim.Players.Get(s, e) != nil && sim.Rides.Get(s, e) == nil && sim.Bodies.Get(s, e) != nil
}
