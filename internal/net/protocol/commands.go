package protocol

import (
	"encoding/binary"
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/sim"
)

// Repeats is the commands in a datagram. A client posts one for every second command, so each is sent five times.
// One whose frames are slow repeats more, up to MaxRepeats.
const (
	Repeats    = 10
	MaxRepeats = 2 * Repeats
)

// Commands is a client's datagram. A server's datagram is the round's number followed by a replication packet.
type Commands struct {
	Round uint8
	Ack   replication.Ack
	Eye   geom.Vec3     // of a spectator, whose commands say only which way they look
	List  []sim.Command // the latest, the oldest first; their sequence numbers follow each other
}

// Append adds the datagram's bytes to a slice. A command's sequence number and tick
// are each given as the step from the one before, so it takes about 17 bytes.
func (c *Commands) Append(data []byte) []byte {
	data = appendNumbers(data, uint32(c.Round), c.Ack.Latest, c.Ack.Earlier, c.Ack.Bulks, uint32(len(c.List)))
	data = appendFloats(data, c.Eye.X, c.Eye.Y, c.Eye.Z)
	var last sim.Command
	for _, next := range c.List {
		data = appendNumbers(data, next.Sequence-last.Sequence, uint32(next.Viewed-last.Viewed))
		data = appendFloats(data, next.Yaw, next.Pitch)
		data = append(data, byte(next.Forward), byte(next.Right), byte(next.Lean), byte(next.Duck))
		data = append(binary.AppendUvarint(data, uint64(next.Buttons)), privileged.Of(&next).Sooner())
		last = next
	}
	return data
}

// Read is the inverse of Append, and reuses the list's memory.
func (c *Commands) Read(data []byte) error {
	in := reader{rest: data}
	c.Round = uint8(in.number(math.MaxUint8))
	c.Ack = replication.Ack{Latest: in.word(), Earlier: in.word(), Bulks: in.word()}
	count := in.number(MaxRepeats)
	c.Eye = geom.V(in.float(), in.float(), in.float())
	c.List = c.List[:0]
	var last sim.Command
	for range count {
		last = sim.Command{
			Sequence: last.Sequence + in.word(), Viewed: last.Viewed + sim.Tick(in.word()), Yaw: in.float(), Pitch: in.float(),
			Forward: in.axis(), Right: in.axis(), Lean: in.axis(), Duck: in.axis(),
			Buttons: sim.Buttons(in.number(math.MaxUint64)),
		}
		privileged.Of(&last).SetSooner(in.take(1)[0])
		c.List = append(c.List, last)
	}
	return in.end()
}
