package remote

import (
	"errors"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

const (
	maxBadPackets   = 40  // packets in a row
	lossWindow      = 100 // snapshots over which loss is averaged
	snapshotTimeout = 30 * sim.TicksPerSecond
)

// roundState is the client's copy of one round.
type roundState struct {
	world         *sim.World
	authoritative sim.Snapshot // the server's state, with nothing predicted
	schema        *replication.Schema
	receiver      *replication.Receiver
	clock         interpolationClock
	smoother      smoother
	events        []sim.Event
	loss          float32
	garbled       int
	silence       sim.Tick // steps since the last packet
}

func newRoundState(rules *sim.Rules, m *maps.Map, seed uint64) (s *roundState, err error) {
	s = &roundState{}
	s.world, err = sim.NewWorld(rules, m, seed)
	if err != nil {
		return nil, err
	}
	s.schema, err = replication.SchemaOf(rules)
	if err != nil {
		return nil, err
	}
	s.receiver, err = replication.NewReceiver(s.schema, s.schema)
	if err != nil {
		return nil, err
	}
	s.receiver.Predicting = true
	s.smoother = newSmoother(s.schema)
	s.receiver.Exempt(&s.world.Snapshot)
	s.world.Save(&s.authoritative)
	return s, nil
}

// hasBegun reports whether the first snapshot has come, which has everything.
func (s *roundState) hasBegun() bool { return s.receiver.Ack().Bulks > 0 }

// tickTimeout counts a step, and reports whether too many have gone by without a snapshot.
func (s *roundState) tickTimeout() bool {
	s.silence++
	return s.silence > snapshotTimeout
}

// readPacket decodes a snapshot. A malformed one counts as lost, but many in a row are an error.
func (s *roundState) readPacket(packet []byte) error {
	before := s.receiver.Ack().Latest
	if err := s.receiver.Read(packet); err != nil {
		s.garbled++
		if s.garbled > maxBadPackets || errors.Is(err, replication.ErrTooLarge) {
			return err
		}
		return nil
	}
	if now := s.receiver.Ack().Latest; now > before && before != 0 {
		for range min(now-before-1, lossWindow) {
			s.loss += (1 - s.loss) / lossWindow
		}
		s.loss -= s.loss / lossWindow
	}
	s.garbled = 0
	s.silence = 0
	return nil
}

// step writes the next tick to a snapshot: other entities interpolated, and the player predicted through the newest
// command.
func (s *roundState) step(commands *commandBuffer, into *sim.Snapshot) []sim.Event {
	s.clock.advance(s.receiver.Latest())
	s.receiver.Show(&s.authoritative, s.clock.shown, s.world.Collision())
	s.world.Restore(&s.authoritative)
	s.events = append(s.events[:0], s.receiver.Events(s.clock.shown)...)

	self := s.receiver.Self()
	if !hasPlayerComponents(s.world, self) {
		commands.keep(protocol.Repeats)
		s.world.Save(into)
		return s.events
	}
	s.predict(self, commands)
	s.world.Save(into)
	if !hasPlayerComponents(into, self) {
		return s.events
	}
	s.smoother.note(&s.world.Snapshot, self)
	s.smoother.apply(into, s.world.Collision())
	early := s.clock.shown - privileged.Of(sim.Players.Get(into, self)).Clock()
	s.schema.Retime(into, self, early)
	s.schema.Retime(into, sim.VehicleOf(into, self), early)
	return s.events
}
