package server

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/internal/net/transport"
	"github.com/flinch-game/flinch/sim"
)

// These set each client's bandwidth, in bits a second and with all headers. A few clients share sharedRate. With many,
// each gets at least minRate, plus ratePerClient for each player that there is to replicate.
const (
	sharedRate    = 1_750_000
	minRate       = 40_000
	ratePerClient = 92
)

const (
	snapshotsPerSecond = sim.TicksPerSecond / int(replication.Stride)
	messageDivisor     = 16 // the roster and chat take at most 1/messageDivisor of a snapshot's budget
	minBatch           = 32 // snapshots that a tick writes, before it leaves the rest to the next
)

// snapshotBudget returns the bytes that each client's snapshot may take, given the number of clients.
func snapshotBudget(clients int) int {
	bits := max(sharedRate/max(clients, 1), minRate+ratePerClient*clients)
	return min(bits/8/snapshotsPerSecond-transport.Overhead, transport.MaxDatagram) - 1 // for the round's number
}

// captureSnapshot passes a step to the replication source. If a snapshot is due, it marks every ready client as due
// one.
func (s *Server) captureSnapshot(events []sim.Event) {
	r := &s.round
	state := &s.round.world.Snapshot
	if r.world.Tick()%replication.Stride == 0 {
		r.world.Save(r.shown)
		state = r.shown
	}
	if !r.source.Tick(state, events, privileged.Of(r.world).Authors()) {
		return
	}
	for _, c := range s.seated {
		c.snapshotDue = c.sender != nil
		c.viewer = c.view(state)
	}
}

func (c *client) view(state *sim.Snapshot) replication.Viewer {
	from := c.eye
	if place := sim.Places.Get(state, c.player()); place != nil {
		from.At = place.At // the direction comes from their commands, since a driver's place turns with the vehicle
	}
	if figure := sim.Figures.Get(state, c.player()); figure != nil {
		from.At = figure.Eye()
	}
	return replication.Viewer{Player: c.player(), Predicts: true, Eye: from.At, Look: geom.Heading(from.Yaw, from.Pitch)}
}

// sendSnapshots writes the snapshots that are due. With many clients, it spreads them over the ticks until the next
// snapshot, so that no tick takes long.
func (s *Server) sendSnapshots() {
	batch := max(minBatch, len(s.seated)/int(replication.Stride)+1)
	room := snapshotBudget(len(s.seated))
	for _, c := range s.seated {
		if c.snapshotDue && batch > 0 {
			s.sendSnapshot(c, room)
			c.snapshotDue = false
			batch--
		}
	}
}

func (s *Server) sendSnapshot(c *client, room int) {
	if !c.begun {
		c.begun = true
		c.conn.Send(protocol.Message{Bulk: c.sender.All(c.viewer)}.Encode())
		return
	}
	repaid := min(c.debt, room/messageDivisor)
	c.debt = min(c.debt-repaid, room*snapshotsPerSecond/4) // the debt is capped, so a long burst of messages is written off
	packet, bulk := c.sender.Write(c.viewer, room-repaid)
	if bulk != nil {
		c.conn.Send(protocol.Message{Bulk: bulk}.Encode())
	}
	s.packet = append(append(s.packet[:0], s.round.Number), packet...)
	c.conn.Post(s.packet)
}
