package replication

const (
	maxOwnBytes  = 1000 // the viewer's own rows may grow a packet to this, whatever the budget; it fits a datagram
	bulkDivisor  = 8    // bulk messages may use 1/bulkDivisor of the budget, in the long run
	bulkBurst    = 4    // how many snapshots' budgets they may borrow
	bulkOverhead = 80   // bytes that TCP, TLS and IP add to a bulk message
	settledAfter = 4    // frames without a change
	maxMisses    = 2    // rows that do not fit, after which a packet is as good as full
)

// packetBuilder is a packet that is being filled, and the bulk message that goes with it.
type packetBuilder struct {
	*Sender
	budget                int // bytes
	budgetBits, spareBits int // the first limits overdue rows; the second, less debt repayment, limits the rest
	packetRecord          *sentMessage
	bulkRecord            sentMessage
	ranked                []candidate // the rows that have yet to be tried
	misses                int
}

// Write returns the next packet, which is unreliable, and perhaps a bulk message, which is reliable and ordered and
// carries announcements, and rows too large for a packet. On average, the two take budget bytes for each snapshot. Only the
// viewer's own rows make a packet larger than that, and then it has at most 1,000 bytes.
func (s *Sender) Write(v Viewer, budget int) (packet, bulk []byte) {
	s.begin(v)
	s.queueEvents()
	d := s.newPacketBuilder(budget)
	d.addRows(priorityNear)
	s.writeOwnEvents(d.packetRecord, d.budgetBits)
	d.addRows(priorityOverdue)
	s.writeOtherEvents(d.packetRecord, d.spareBits)
	d.addRows(0)
	s.writeOtherEvents(d.packetRecord, d.spareBits) // events get a second share, if the rows have left room
	s.resendEvents(d.packetRecord, d.spareBits)
	d.addReliableEvents()

	s.debt = max(0, s.debt-max(0, d.budgetBits-s.packet.bits)/8)
	if len(d.bulkRecord.rows)+len(d.bulkRecord.events) > 0 {
		bulk = finish(&s.bulk)
		s.bulks = append(s.bulks, d.bulkRecord)
		s.debt += len(bulk) + bulkOverhead
	}
	return finish(&s.packet), bulk
}

func (s *Sender) newPacketBuilder(budget int) packetBuilder {
	now := s.source.frame
	d := packetBuilder{Sender: s, budget: budget, budgetBits: 8*budget - endBits, packetRecord: &s.sent[int(now)%len(s.sent)], bulkRecord: sentMessage{frame: now}}
	d.spareBits = d.budgetBits - 8*min(s.debt, budget/bulkDivisor)
	*d.packetRecord = sentMessage{now, d.packetRecord.rows[:0], d.packetRecord.events[:0]}
	s.writeHeader(&s.packet, false)
	s.writeHeader(&s.bulk, true)
	d.ranked = s.rank(min(maxRanked, d.budgetBits/minRowBits+NearestPlayers), d.mayBulk())
	return d
}

// addRows adds rows in order of priority, down to a minimum priority or until the packet is full.
func (d *packetBuilder) addRows(minPriority float32) {
	for ; len(d.ranked) > 0 && d.ranked[0].priority >= minPriority && d.misses <= maxMisses; d.ranked = d.ranked[1:] {
		slot := int(d.ranked[0].slot)
		k := &d.entities[slot]
		r := d.rowToSend(slot)
		if k.large != r {
			d.tryRow(slot, r, d.limitFor(d.ranked[0].priority))
		}
		if k.large == r && d.mayBulk() {
			d.writeRow(&d.bulk, &d.bulkRecord, slot, r, unlimited)
			k.inBulk = true
		}
	}
}

func (d *packetBuilder) addReliableEvents() {
	for _, e := range d.source.events {
		if e.reliable && !d.viewerPredicted(e) {
			d.writeEvent(&d.bulk, &d.bulkRecord, e, unlimited)
		}
	}
}

// limitFor returns how many bits the packet may have after a row of this priority is added.
func (d *packetBuilder) limitFor(priority float32) int {
	switch half := d.packet.bits + d.budgetBits/2; {
	case priority == priorityOwn:
		return max(d.budgetBits, 8*maxOwnBytes-endBits)
	case priority >= priorityOverdue:
		return min(d.budgetBits, half)
	default:
		return min(d.spareBits, half)
	}
}

// tryRow adds a row to the packet if it fits. Otherwise it marks the row for a bulk message if it might never fit: that
// is, if it takes over half a packet, or over a quarter and no newer row is likely to replace it.
func (d *packetBuilder) tryRow(slot int, r *row, limit int) {
	switch size, fits := d.writeRow(&d.packet, d.packetRecord, slot, r, limit); {
	case fits:
	case size > d.budgetBits/2, size > d.budgetBits/4 && d.source.frame-r.frame >= settledAfter:
		d.entities[slot].large = r
	default:
		d.misses++
	}
}

func (d *packetBuilder) mayBulk() bool { return d.debt+len(d.bulk.data) < bulkBurst*d.budget }
