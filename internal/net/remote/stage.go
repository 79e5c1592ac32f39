package remote

import (
	"errors"

	"github.com/flinch-game/flinch/internal/base/backstage"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

const (
	mostGarbled    = 40  // packets in a row
	lossMemory     = 100 // snapshots
	longestSilence = 30 * sim.TicksPerSecond
)

// stage is the client's copy of one round.
type stage struct {
	world    *sim.World
	mirror   sim.Snapshot // what the server has said, with nothing predicted
	schema   *replication.Schema
	receiver *replication.Receiver
	clock    clock
	smoother smoother
	events   []sim.Event
	loss     float32
	garbled  int
	silence  sim.Tick // steps since the last packet
}

func newStage(rules *sim.Rules, m *maps.Map, seed uint64) (s *stage, err error) {
	s = &stage{}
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
	s.receiver.Predicting, s.smoother = true, newSmoother(s.schema)
	s.receiver.Exempt(&s.world.Snapshot)
	s.world.Save(&s.mirror)
	return s, nil
}

// hasBegun reports whether the first snapshot has come, which has everything.
func (s *stage) hasBegun() bool { return s.receiver.Ack().Bulks > 0 }

// isAbandoned counts a step, and reports whether too many have gone by without a snapshot.
func (s *stage) isAbandoned() bool {
	s.silence++
	return s.silence > longestSilence
}

// readPacket takes in a snapshot. One that cannot be read is as good as lost, but many are an error.
func (s *stage) readPacket(packet []byte) error {
	before := s.receiver.Ack().Latest
	if err := s.receiver.Read(packet); err != nil {
		s.garbled++
		if s.garbled > mostGarbled || errors.Is(err, replication.ErrTooLarge) {
			return err
		}
		return nil
	}
	if now := s.receiver.Ack().Latest; now > before && before != 0 {
		for range min(now-before-1, lossMemory) {
			s.loss += (1 - s.loss) / lossMemory
		}
		s.loss -= s.loss / lossMemory
	}
	s.garbled, s.silence = 0, 0
	return nil
}

// step shows the next tick in a snapshot, with the player as they will be after the newest command.
func (s *stage) step(commands *outbox, into *sim.Snapshot) []sim.Event {
	s.clock.advance(s.receiver.Latest())
	s.receiver.Show(&s.mirror, s.clock.shown, s.world.Collision())
	s.world.Restore(&s.mirror)
	s.events = append(s.events[:0], s.receiver.Events(s.clock.shown)...)

	self := s.receiver.Self()
	if !isWhole(s.world, self) {
		commands.keep(protocol.Repeats)
		s.world.Save(into)
		return s.events
	}
	s.predict(self, commands)
	s.world.Save(into)
	if !isWhole(into, self) {
		return s.events
	}
	s.smoother.note(&s.world.Snapshot, self)
	s.smoother.apply(into, s.world.Collision())
	early := s.clock.shown - backstage.Of(sim.Players.Get(into, self)).Clock()
	s.schema.Retime(into, self, early)
	s.schema.Retime(into, sim.VehicleOf(into, self), early)
	return s.events
}

// predict plays the commands that the server has yet to. All but the newest have been shown before.
func (s *stage) predict(self sim.Entity, commands *outbox) {
	player := backstage.Of(sim.Players.Get(s.world, self))
	commands.played(player.Sequence())
	if player.Clock() == 0 { // the server sets it with their first command
		player.SetClock(s.receiver.Latest())
	}
	newest := len(commands.pending) - 1
	for _, c := range commands.pending[:newest] {
		backstage.Of(s.world).Predict(self, c)
	}
	if isWhole(s.world, self) { // On state that the server made up, a controller may have taken the player apart.
		s.smoother.correct(&s.world.Snapshot, self)
	}
	if events := backstage.Of(s.world).Predict(self, commands.pending[newest]); len(events) > 0 && !commands.isFull() {
		s.events = append(s.events, events...)
		commands.hurry()
	}
}
