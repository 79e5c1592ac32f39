package replication

const (
	mostOwnBytes = 1000 // to which the viewer's own rows may swell a packet, whatever the budget; a datagram holds that
	bulkShare    = 8    // one over the share of the budget that bulk messages may use, in the long run
	bulkBurst    = 4    // budgets that they may borrow
	bulkOverhead = 80   // bytes that TCP, TLS and IP add to one
	settledAfter = 4    // frames without a change
	mostMisses   = 2    // rows that do not fit, after which a packet is as good as full
)

// draft is a packet that is being filled, and the bulk message that goes with it.
type draft struct {
	*Sender
	budget      int // bytes
	whole, room int // bits for pressing rows, and for all else, which waits for the debt
	small       *flight
	large       flight
	ranked      []candidate // the rows that have yet to be tried
	misses      int
}

// Write returns the next packet, which may be lost, and perhaps a bulk message, which must arrive and in order:
// that is for rows too large for a packet. Over time, the two take a budget of bytes for each snapshot.
// Only the viewer's own rows make a packet larger than that, and then it has at most 1,000 bytes.
func (s *Sender) Write(v Viewer, budget int) (packet, bulk []byte) {
	s.begin(v)
	s.gatherNews()
	d := s.newDraft(budget)
	d.addRows(closeBy)
	s.tellOwnNews(d.small, d.whole)
	d.addRows(pressing)
	s.tellNews(d.small, d.room)
	d.addRows(0)
	s.tellNews(d.small, d.room) // which gives them a second share, if the rows have left it
	s.repeatNews(d.small, d.room)

	s.debt = max(0, s.debt-max(0, d.whole-s.packet.bits)/8)
	if len(d.large.rows) > 0 {
		bulk, s.bulks = finish(&s.bulk), append(s.bulks, d.large)
		s.debt += len(bulk) + bulkOverhead
	}
	return finish(&s.packet), bulk
}

func (s *Sender) newDraft(budget int) draft {
	now := s.source.frame
	d := draft{Sender: s, budget: budget, whole: 8*budget - endBits, small: &s.sent[int(now)%len(s.sent)], large: flight{frame: now}}
	d.room = d.whole - 8*min(s.debt, budget/bulkShare)
	*d.small = flight{now, d.small.rows[:0], d.small.events[:0]}
	s.header(&s.packet, false)
	s.header(&s.bulk, true)
	d.ranked = s.rank(min(mostRanked, d.whole/leastRowBits+NearestPlayers), d.mayBulk())
	return d
}

// addRows goes on with the rows, down to an urgency or until the packet is full.
func (d *draft) addRows(least float32) {
	for ; len(d.ranked) > 0 && d.ranked[0].urgency >= least && d.misses <= mostMisses; d.ranked = d.ranked[1:] {
		slot := int(d.ranked[0].slot)
		k, r := &d.known[slot], d.wanted(slot)
		if k.large != r {
			d.tryRow(slot, r, d.limitFor(d.ranked[0].urgency))
		}
		if k.large == r && d.mayBulk() {
			d.writeRow(&d.bulk, &d.large, slot, r, unlimited)
			k.inBulk = true
		}
	}
}

// limitFor returns the bits that the packet may have with one more row.
func (d *draft) limitFor(urgency float32) int {
	switch half := d.packet.bits + d.whole/2; {
	case urgency == vital:
		return max(d.whole, 8*mostOwnBytes-endBits)
	case urgency >= pressing:
		return min(d.whole, half)
	default:
		return min(d.room, half)
	}
}

// tryRow adds a row to the packet if it fits. If not, it notes one that could wait for room for ever: that is one of
// over half a packet, or of over a quarter if no newer row is likely to take its place.
func (d *draft) tryRow(slot int, r *row, limit int) {
	switch size, fits := d.writeRow(&d.packet, d.small, slot, r, limit); {
	case fits:
	case size > d.whole/2, size > d.whole/4 && d.source.frame-r.frame >= settledAfter:
		d.known[slot].large = r
	default:
		d.misses++
	}
}

func (d *draft) mayBulk() bool { return d.debt+len(d.bulk.data) < bulkBurst*d.budget }
