package server

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/backstage"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/internal/net/transport"
	"github.com/flinch-game/flinch/sim"
)

// What a client is sent, in bits a second and with all headers. A few share an uplink.
// A crowd gets a floor each, which rises with the players that there are to tell of.
const (
	sharedRate    = 1_750_000
	leastRate     = 40_000
	ratePerClient = 92
)

const (
	snapshotsPerSecond = sim.TicksPerSecond / int(replication.Stride)
	messageShare       = 16 // one over the most of a snapshot's room that goes to the roster and chat
	leastBatch         = 32 // snapshots that a tick writes, before it leaves the rest to the next
)

// budget returns the bytes of a snapshot, for each of so many clients.
func budget(clients int) int {
	bits := max(sharedRate/max(clients, 1), leastRate+ratePerClient*clients)
	return min(bits/8/snapshotsPerSecond-transport.Overhead, transport.LargestDatagram) - 1 // for the round's number
}

// capture tells the source of a step. If a snapshot is due, it is owed to all who are ready.
func (s *Server) capture(events []sim.Event) {
	r, state := &s.round, &s.round.world.Snapshot
	if r.world.Tick()%replication.Stride == 0 {
		r.world.Save(r.shown)
		state = r.shown
	}
	if !r.source.Tick(state, events, backstage.Of(r.world).Authors()) {
		return
	}
	for _, c := range s.seated {
		c.owed, c.viewer = c.sender != nil, c.view(state)
	}
}

func (c *client) view(state *sim.Snapshot) replication.Viewer {
	from := c.eye
	if place := sim.Places.Get(state, c.player()); place != nil {
		from.At = place.At // and they look where their commands say, as a driver's place is turned with the vehicle
	}
	if figure := sim.Figures.Get(state, c.player()); figure != nil {
		from.At = figure.Eye()
	}
	return replication.Viewer{Player: c.player(), Predicts: true, Eye: from.At, Look: geom.Heading(from.Yaw, from.Pitch)}
}

// stream writes snapshots that are owed. A crowd's are spread over the ticks until the next, so that none of those is long.
func (s *Server) stream() {
	batch, room := max(leastBatch, len(s.seated)/int(replication.Stride)+1), budget(len(s.seated))
	for _, c := range s.seated {
		if c.owed && batch > 0 {
			s.write(c, room)
			c.owed, batch = false, batch-1
		}
	}
}

func (s *Server) write(c *client, room int) {
	if !c.begun {
		c.begun = true
		c.conn.Send(protocol.Message{Bulk: c.sender.All(c.viewer)}.Encode())
		return
	}
	repaid := min(c.debt, room/messageShare)
	c.debt = min(c.debt-repaid, room*snapshotsPerSecond/4) // a long rush of messages is forgiven
	packet, bulk := c.sender.Write(c.viewer, room-repaid)
	if bulk != nil {
		c.conn.Send(protocol.Message{Bulk: bulk}.Encode())
	}
	s.packet = append(append(s.packet[:0], s.round.Number), packet...)
	c.conn.Post(s.packet)
}
