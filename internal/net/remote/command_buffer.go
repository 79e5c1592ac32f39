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
	postEvery  = 2  // commands between two datagrams
	echoEvery  = 30 // commands between a spectator's pings, since no snapshot acknowledges their commands
	maxPending = 60 // commands; a player who is further ahead of the server gets no further
)

// commandBuffer holds the commands that the server has not acknowledged. They are resent, and replayed in prediction.
type commandBuffer struct {
	sequence uint32
	pending  []sim.Command // the oldest first
	eye      geom.Vec3
	datagram []byte
	posted   uint32 // the sequence number of the newest command that has been sent
	urgent   int    // steps in which to post at once

	trips                   [20]uint32 // the latest round-trip times, in ticks
	tripCount               int
	frameSequence, perFrame uint32 // the sequence number at the last frame, and the commands that it took
}

func (o *commandBuffer) add(c sim.Command) {
	o.sequence++
	c.Sequence = o.sequence
	o.keep(maxPending - 1)
	o.pending = append(o.pending, c)
}

// keep forgets all but the latest few commands.
func (o *commandBuffer) keep(latest int) {
	o.pending = slices.Delete(o.pending, 0, max(0, len(o.pending)-latest))
}

// isFull reports whether commands are being forgotten before they are played.
func (o *commandBuffer) isFull() bool { return len(o.pending) == maxPending }

// sendNow has the newest command posted at once, and again with the next, because lag compensation reaches only so far
// back.
func (o *commandBuffer) sendNow() { o.urgent = 2 }

// post sends the latest commands, if that is due.
func (o *commandBuffer) post(conn *transport.Conn, round uint8, ack replication.Ack) {
	if o.sequence-o.posted < postEvery && o.urgent == 0 {
		return
	}
	o.posted = o.sequence
	o.urgent = max(0, o.urgent-1)
	c := protocol.Commands{Round: round, Ack: ack, Eye: o.eye, List: o.pending[max(0, len(o.pending)-o.repeats()):]}
	o.datagram = c.Append(o.datagram[:0])
	conn.Post(o.datagram)
}

// repeats returns how many commands a datagram holds. The datagrams of one frame leave together and may be reordered,
// so whichever arrives first must reach back past that frame.
func (o *commandBuffer) repeats() int {
	return int(min(protocol.Repeats+max(o.perFrame, 1)-1, protocol.MaxRepeats))
}

// acknowledge drops the commands up to a sequence number. The newest always stays, since no honest server can have
// played it.
func (o *commandBuffer) acknowledge(sequence uint32) {
	if ahead := o.sequence - sequence; ahead > 0 && ahead < uint32(len(o.pending)) {
		o.keep(int(ahead))
		o.recordRoundTrip(ahead)
	}
}

// recordRoundTrip records a round-trip time, in ticks.
func (o *commandBuffer) recordRoundTrip(trip uint32) {
	o.trips[o.tripCount%len(o.trips)] = max(1, trip)
	o.tripCount++
}

// drawn is called once for each frame.
func (o *commandBuffer) drawn() { o.frameSequence, o.perFrame = o.sequence, o.sequence-o.frameSequence }

// roundTrip estimates the ping from the quickest recent trip, which waited least for the server's next snapshot. When a
// frame takes several steps, that trip began at the end of one frame and ended at the start of another.
func (o *commandBuffer) roundTrip() time.Duration {
	if o.tripCount == 0 {
		return 0
	}
	const tick = time.Second / sim.TicksPerSecond
	quickest := slices.Min(o.trips[:min(o.tripCount, len(o.trips))])
	return time.Duration(quickest-1)*tick + time.Duration(max(o.perFrame, 1)-1)*tick/2
}
