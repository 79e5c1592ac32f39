package protocol

import (
	"encoding/binary"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/wire"
	"github.com/flinch-game/flinch/sim"
)

// Repeats is the most commands in a datagram. A client posts one for every second command, so each is sent five times.
const Repeats = 10

// Commands is a client's datagram. The server's is the round's number, and then a wire packet.
type Commands struct {
	Round uint8
	Ack   wire.Ack
	Eye   geom.Vec3     // of a spectator, whose commands say only which way they look
	List  []sim.Command // the latest, the oldest first; their sequence numbers follow each other
}

type commandsHeader struct {
	Round uint8
	Ack   wire.Ack
	Eye   geom.Vec3
}

// Append adds the datagram's bytes to a slice.
func (c *Commands) Append(data []byte) []byte {
	data, _ = binary.Append(data, binary.LittleEndian, commandsHeader{c.Round, c.Ack, c.Eye}) // its size is fixed
	data, _ = binary.Append(data, binary.LittleEndian, c.List)
	return data
}

// Read is the inverse of Append, and reuses the list's memory.
func (c *Commands) Read(data []byte) error {
	var h commandsHeader
	n, err := binary.Decode(data, binary.LittleEndian, &h)
	size := binary.Size(sim.Command{})
	if err != nil || (len(data)-n)%size != 0 || (len(data)-n)/size > Repeats {
		return ErrGarbled
	}
	c.Round, c.Ack, c.Eye, c.List = h.Round, h.Ack, h.Eye, append(c.List[:0], make([]sim.Command, (len(data)-n)/size)...)
	_, err = binary.Decode(data[n:], binary.LittleEndian, c.List)
	return err
}
