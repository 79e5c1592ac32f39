package replication

import (
	"math"
	"math/bits"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const (
	matchSlot  = 0 // of [sim.Snapshot.MatchEntity]
	maxSlots   = 1 << 17
	ackFrames  = 32 // how many earlier frames an Ack covers
	maxUnacked = 24 // rows of an entity that may be sent against one baseline, since the receiver keeps them all
	unlimited  = math.MaxInt / 16
)

// Viewer is the client that a packet is for.
type Viewer struct {
	Player    sim.Entity // 0 for a spectator
	Predicts  bool       // whether the client predicts the events of its own controllers
	Eye, Look geom.Vec3  // Look is a unit vector
}

// Sender writes the stream for one viewer.
type Sender struct {
	source        *Source
	entities      []entityState // by slot
	pending       []pendingEvent
	sent          [ackFrames + 1]sentMessage // by frame
	bulks         []sentMessage              // unacknowledged bulk messages
	bulksAcked    uint32                     // how many bulk messages have been acknowledged
	debt          int                        // bytes of bulk messages that the budget has yet to pay for
	sendUnchanged bool                       // whether to send even the rows that are as the match began

	viewer  Viewer
	vehicle sim.Entity
	feet    geom.Vec3 // the nearest players are measured from here, so that leaning does not change who they are
	packet  bitWriter
	bulk    bitWriter
	list    topK
	owned   []int // the slots that have ever been sent as the viewer's own
}

// entityState is what a viewer has been sent of one entity, and has acknowledged. The acked row is the baseline for
// delta compression.
type entityState struct {
	acked, sent     *row
	ackedIn, sentIn frame
	large           *row   // a row that has proved too large for a packet
	hiddenIn        frame  // when it was last out of view
	generation      uint32 // of the sent row, copied here so that ranking need not follow the pointer
	unacked         int    // rows sent since the last acknowledgement
	inBulk          bool   // whether a row is on its way in a reliable message
}

// sentMessage records what a packet or a bulk message held, until it is acknowledged.
type sentMessage struct {
	frame  frame
	rows   []sentRow
	events []*event
}

type sentRow struct {
	slot int
	*row
}

// NewSender returns a sender whose receiver starts from the match's initial state. If that state may differ, as in a
// replay after the rules have changed, set whole to send even what never changed.
func NewSender(source *Source, whole bool) *Sender {
	return &Sender{source: source, sendUnchanged: whole}
}

// All returns a bulk message of all that the viewer lacks, and the latest events. It begins a stream, and is
// the whole of a replay's. What it returns is good until the sender's next message.
func (s *Sender) All(v Viewer) []byte {
	s.begin(v)
	f := sentMessage{frame: s.source.frame}
	s.writeHeader(&s.bulk, true)
	for slot := range s.entities {
		if r := s.rowToSend(slot); r != nil {
			s.writeRow(&s.bulk, &f, slot, r, unlimited)
			s.entities[slot].inBulk = true
		}
	}
	for _, e := range s.source.events {
		if !s.viewerPredicted(e) {
			s.writeEvent(&s.bulk, &f, e, unlimited)
		}
	}
	s.bulks = append(s.bulks, f)
	return finish(&s.bulk)
}

// Delivered acknowledges every bulk message so far, for a stream that goes to a file.
func (s *Sender) Delivered() { s.Ack(Ack{Bulks: s.bulksAcked + uint32(len(s.bulks))}) }

func (s *Sender) begin(v Viewer) {
	s.viewer = v
	s.vehicle = sim.VehicleOf(s.source.state, v.Player)
	s.feet = v.Eye
	if place := sim.Places.Get(s.source.state, v.Player); place != nil {
		s.feet = place.At
	}
	for len(s.entities) < len(s.source.entities) {
		s.entities = append(s.entities, entityState{})
	}
	for _, e := range [...]sim.Entity{v.Player, s.vehicle} {
		if s.source.state.Exists(e) && slotOf(e) < len(s.entities) && !slices.Contains(s.owned, slotOf(e)) {
			s.owned = append(s.owned, slotOf(e))
		}
	}
}

func slotOf(e sim.Entity) int { return int(uint32(e)) }

// rowToSend returns the row that the viewer lacks of an entity, or nil.
func (s *Sender) rowToSend(slot int) *row {
	k := &s.entities[slot]
	r := s.source.entities[slot].public
	if e := r.entity(slot); r.alive() && (e == s.viewer.Player || e == s.vehicle) {
		r = s.source.ownRow(slot)
	}
	hasIt := r == k.acked && k.sent == k.acked // and no other has been sent since
	if k.inBulk || hasIt || r.original && k.sent == nil && !s.sendUnchanged {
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

func (s *Sender) writeHeader(w *bitWriter, bulk bool) {
	w.rewind(0)
	w.flag(bulk)
	w.number(uint64(s.source.frame), 12)
	w.put(uint64(s.slotBits()), 5)
}

func (s *Sender) slotBits() int { return bits.Len(uint(len(s.entities))) }

func finish(w *bitWriter) []byte {
	w.put(0, endBits)
	return w.data
}

// writeRow adds a row to a message, unless that would take it past a limit. It returns the row's size in bits.
func (s *Sender) writeRow(w *bitWriter, f *sentMessage, slot int, r *row, limit int) (size int, fits bool) {
	k := &s.entities[slot]
	start := w.bits
	now := s.source.frame
	w.put(rowMark, 1)
	w.put(uint64(slot), s.slotBits())
	base, age := k.acked, now-k.ackedIn
	if base == nil || k.unacked >= maxUnacked || age == 0 {
		base, age = nil, 0
	}
	w.number(uint64(age), 2)
	w.flag(r.frame == now && r.before < now-1 && (k.sent == nil || k.sent.frame == r.before)) // the entity was at rest until now
	s.source.schema.writeRowDelta(w, r, base, age)
	size = w.bits - start
	if w.bits > limit {
		w.rewind(start)
		return size, false
	}
	k.sent = r
	k.sentIn = now
	k.generation = r.generation
	k.unacked++
	f.rows = append(f.rows, sentRow{slot, r})
	return size, true
}

func (s *Sender) writeEvent(w *bitWriter, f *sentMessage, e *event, limit int) (fits bool) {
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

// Ack records an acknowledgement. A stale or nonsensical one cannot harm other viewers.
func (s *Sender) Ack(a Ack) {
	for ; len(s.bulks) > 0 && int32(a.Bulks-s.bulksAcked) > 0; s.bulksAcked++ {
		for _, r := range s.bulks[0].rows {
			s.entities[r.slot].inBulk = false
		}
		s.markAcked(&s.bulks[0])
		s.bulks = s.bulks[1:]
	}
	for back := ackFrames; back >= 0; back-- {
		if number := int64(a.Latest) - int64(back); number > 0 && (back == 0 || a.Earlier>>(back-1)&1 == 1) {
			if f := &s.sent[number%int64(len(s.sent))]; int64(f.frame) == number {
				s.markAcked(f)
			}
		}
	}
}

func (s *Sender) markAcked(f *sentMessage) {
	for _, r := range f.rows {
		if k := &s.entities[r.slot]; k.acked == nil || f.frame > k.ackedIn {
			k.acked = r.row
			k.ackedIn = f.frame
			k.unacked = min(k.unacked-1, int(k.sentIn-f.frame))
		}
	}
	if len(f.events) > 0 {
		s.pending = slices.DeleteFunc(s.pending, func(n pendingEvent) bool { return slices.Contains(f.events, n.event) })
	}
	f.frame = 0
	f.rows = f.rows[:0]
	f.events = f.events[:0]
}
