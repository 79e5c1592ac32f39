package remote

import (
	"slices"
	"time"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/internal/net/transport"
	"github.com/flinch-game/flinch/sim"
)

const (
	postEvery   = 2  // commands
	echoEvery   = 30 // commands of a spectator, which no snapshot tells of
	mostPending = 60 // commands; a player who is further ahead of the server gets no further
)

// outbox holds the commands that the server is not known to have played.
type outbox struct {
	sequence uint32
	pending  []sim.Command // the oldest first
	eye      geom.Vec3
	datagram []byte
	posted   uint32 // the sequence number of the newest that has gone
	urgent   int    // steps in which to post at once

	trips            [20]uint32 // the ticks from posting a command to hearing of it, the latest few times
	heard            int
	framed, perFrame uint32 // the sequence number at the last frame, and the commands that it took
}

func (o *outbox) add(c sim.Command) {
	o.sequence++
	c.Sequence = o.sequence
	o.keep(mostPending - 1)
	o.pending = append(o.pending, c)
}

// keep forgets all but the latest few commands.
func (o *outbox) keep(latest int) {
	o.pending = slices.Delete(o.pending, 0, max(0, len(o.pending)-latest))
}

// isFull reports whether commands are being forgotten before they are played.
func (o *outbox) isFull() bool { return len(o.pending) == mostPending }

// hurry has the newest command posted at once, and again with the next: a shot is judged only so far back.
func (o *outbox) hurry() { o.urgent = 2 }

// post sends the latest commands, if that is due.
func (o *outbox) post(conn *transport.Conn, round uint8, ack replication.Ack) {
	if o.sequence-o.posted < postEvery && o.urgent == 0 {
		return
	}
	o.posted, o.urgent = o.sequence, max(0, o.urgent-1)
	c := protocol.Commands{Round: round, Ack: ack, Eye: o.eye, List: o.pending[max(0, len(o.pending)-o.repeats()):]}
	o.datagram = c.Append(o.datagram[:0])
	conn.Post(o.datagram)
}

// repeats returns how many commands a datagram holds. Those of one frame go at once and may overtake each
// other, so whichever comes first must reach back past that frame.
func (o *outbox) repeats() int {
	return int(min(protocol.Repeats+max(o.perFrame, 1)-1, protocol.MostRepeats))
}

// played forgets the commands up to one. The newest always stays, as no honest server has had it.
func (o *outbox) played(sequence uint32) {
	if ahead := o.sequence - sequence; ahead > 0 && ahead < uint32(len(o.pending)) {
		o.keep(int(ahead))
		o.timed(ahead)
	}
}

// timed notes the ticks of a trip.
func (o *outbox) timed(trip uint32) {
	o.trips[o.heard%len(o.trips)] = max(1, trip)
	o.heard++
}

// drawn is told of each frame.
func (o *outbox) drawn() { o.framed, o.perFrame = o.sequence, o.sequence-o.framed }

// roundTrip goes by the quickest of the latest trips, which waited least for the server's next snapshot.
// When a frame takes several steps, that trip began at the end of one frame and ended at the start of another.
func (o *outbox) roundTrip() time.Duration {
	if o.heard == 0 {
		return 0
	}
	const tick = time.Second / sim.TicksPerSecond
	quickest := slices.Min(o.trips[:min(o.heard, len(o.trips))])
	return time.Duration(quickest-1)*tick + time.Duration(max(o.perFrame, 1)-1)*tick/2
}
