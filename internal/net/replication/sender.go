package replication

import (
	"math"
	"math/bits"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const (
	mostSlots  = 1 << 17
	ackFrames  = 32 // that an Ack covers
	mostUnseen = 24 // rows of an entity that may be sent against one base, as the receiver keeps them all
	unlimited  = math.MaxInt / 16
)

// Viewer is whom a packet is for.
type Viewer struct {
	Player    sim.Entity // nobody, for a spectator
	Predicts  bool       // whether they have foreseen the events of their own controllers
	Eye, Look geom.Vec3  // the second is a unit vector
}

// Sender writes the stream for one viewer.
type Sender struct {
	source *Source
	known  []known // by slot
	news   []news
	sent   [ackFrames + 1]flight // by frame
	bulks  []flight              // that have not been acknowledged
	bulked uint32                // and how many have
	debt   int                   // bytes of bulk messages that the budget has yet to pay for
	whole  bool

	viewer  Viewer
	vehicle sim.Entity
	feet    geom.Vec3 // from which the nearest players are measured, so that leaning does not change who they are
	packet  writer
	bulk    writer
	list    shortlist
	owned   []int // the slots that have ever been sent as their own
}

// known is what the viewer has of one entity.
type known struct {
	acked, sent     *row
	ackedIn, sentIn frame
	large           *row   // one that has proved too large for a packet
	hiddenIn        frame  // when it was last out of view
	generation      uint32 // of the row that was sent, to spare ranking a look at it
	unseen          int    // rows sent since the last acknowledgement
	inBulk          bool   // whether one is on its way that is sure to arrive
}

// flight is a packet or a bulk message that may yet be acknowledged.
type flight struct {
	frame  frame
	rows   []sentRow
	events []*event
}

type sentRow struct {
	slot int
	*row
}

// NewSender returns a sender whose receiver begins with the match as it began. If that may
// differ, as in a replay after the rules have changed, whole has it send even what never changed.
func NewSender(source *Source, whole bool) *Sender { return &Sender{source: source, whole: whole} }

// All returns a bulk message of all that the viewer lacks, and the latest events. It begins a stream, and is
// the whole of a replay's. What it returns is good until the sender's next message.
func (s *Sender) All(v Viewer) []byte {
	s.begin(v)
	f := flight{frame: s.source.frame}
	s.header(&s.bulk, true)
	for slot := range s.known {
		if r := s.wanted(slot); r != nil {
			s.writeRow(&s.bulk, &f, slot, r, unlimited)
			s.known[slot].inBulk = true
		}
	}
	for _, e := range s.source.events {
		if !s.hasForeseen(e) {
			s.writeEvent(&s.bulk, &f, e, unlimited)
		}
	}
	s.bulks = append(s.bulks, f)
	return finish(&s.bulk)
}

// Delivered acknowledges every bulk message so far, for a stream that goes to a file.
func (s *Sender) Delivered() { s.Ack(Ack{Bulks: s.bulked + uint32(len(s.bulks))}) }

func (s *Sender) begin(v Viewer) {
	s.viewer, s.vehicle = v, sim.VehicleOf(s.source.state, v.Player)
	s.feet = v.Eye
	if place := sim.Places.Get(s.source.state, v.Player); place != nil {
		s.feet = place.At
	}
	for len(s.known) < len(s.source.subjects) {
		s.known = append(s.known, known{})
	}
	for _, e := range [...]sim.Entity{v.Player, s.vehicle} {
		if s.source.state.Exists(e) && slotOf(e) < len(s.known) && !slices.Contains(s.owned, slotOf(e)) {
			s.owned = append(s.owned, slotOf(e))
		}
	}
}

func slotOf(e sim.Entity) int { return int(uint32(e)) }

// wanted returns the row that the viewer lacks of an entity, or nil.
func (s *Sender) wanted(slot int) *row {
	k, r := &s.known[slot], s.source.subjects[slot].public
	if e := r.entity(slot); r.alive() && (e == s.viewer.Player || e == s.vehicle) {
		r = s.source.ownRow(slot)
	}
	hasIt := r == k.acked && k.sent == k.acked // and no other has been sent since
	if k.inBulk || hasIt || r.original && k.sent == nil && !s.whole {
		return nil
	}
	return r
}

// A message is a header, and then rows and events in any order, each behind a mark.
const (
	rowMark   = 0b1
	eventMark = 0b10
	endBits   = 2
)

func (s *Sender) header(w *writer, bulk bool) {
	w.rewind(0)
	w.flag(bulk)
	w.number(uint64(s.source.frame), 12)
	w.put(uint64(s.slotBits()), 5)
}

func (s *Sender) slotBits() int { return bits.Len(uint(len(s.known))) }

func finish(w *writer) []byte {
	w.put(0, endBits)
	return w.data
}

// writeRow adds a row to a message, unless that would take it past a limit. It returns the row's size in bits.
func (s *Sender) writeRow(w *writer, f *flight, slot int, r *row, limit int) (size int, fits bool) {
	k := &s.known[slot]
	start := w.bits
	now := s.source.frame
	w.put(rowMark, 1)
	w.put(uint64(slot), s.slotBits())
	base, age := k.acked, now-k.ackedIn
	if base == nil || k.unseen >= mostUnseen || age == 0 {
		base, age = nil, 0
	}
	w.number(uint64(age), 2)
	w.flag(r.frame == now && r.before < now-1 && (k.sent == nil || k.sent.frame == r.before)) // it has only just begun to change
	s.source.schema.write(w, r, base, age)
	size = w.bits - start
	if w.bits > limit {
		w.rewind(start)
		return size, false
	}
	k.sent = r
	k.sentIn = now
	k.generation = r.generation
	k.unseen = k.unseen + 1
	f.rows = append(f.rows, sentRow{slot, r})
	return size, true
}

func (s *Sender) writeEvent(w *writer, f *flight, e *event, limit int) (fits bool) {
	start := w.bits
	w.put(eventMark, 2)
	e.write(w, s.source.frame)
	if w.bits > limit {
		w.rewind(start)
		return false
	}
	f.events = append(f.events, e)
	return true
}

// Ack takes note of what has arrived. One that is old, or makes no sense, does no harm to others.
func (s *Sender) Ack(a Ack) {
	for ; len(s.bulks) > 0 && int32(a.Bulks-s.bulked) > 0; s.bulked++ {
		for _, r := range s.bulks[0].rows {
			s.known[r.slot].inBulk = false
		}
		s.landed(&s.bulks[0])
		s.bulks = s.bulks[1:]
	}
	for back := ackFrames; back >= 0; back-- {
		if number := int64(a.Latest) - int64(back); number > 0 && (back == 0 || a.Earlier>>(back-1)&1 == 1) {
			if f := &s.sent[number%int64(len(s.sent))]; int64(f.frame) == number {
				s.landed(f)
			}
		}
	}
}

func (s *Sender) landed(f *flight) {
	for _, r := range f.rows {
		if k := &s.known[r.slot]; k.acked == nil || f.frame > k.ackedIn {
			k.acked = r.row
			k.ackedIn = f.frame
			k.unseen = min(k.unseen-1, int(k.sentIn-f.frame))
		}
	}
	if len(f.events) > 0 {
		s.news = slices.DeleteFunc(s.news, func(n news) bool { return slices.Contains(f.events, n.event) })
	}
	f.frame = 0
	f.rows = f.rows[:0]
	f.events = f.events[:0]
}
