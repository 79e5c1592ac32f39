package replication_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/sim"
)

// overload fills a stream's packets with more players than they hold, and returns the function that keeps those moving.
func (s *stream) overload() (eachTick func()) {
	var crowd []sim.Entity
	for range 255 {
		crowd = append(crowd, s.Join())
		sim.Places.Get(s, crowd[len(crowd)-1]).At = s.randomPoint()
	}
	s.budget = 1200
	s.run(30, nil)
	s.budget = 200
	return func() {
		for i, e := range crowd {
			turn := float32(i) + s.Tick().Seconds()
			s.Command(e, sim.Command{Yaw: turn, Pitch: geom.Sin(turn) / 4, Forward: 127, Lean: sim.AxisOf(geom.Sin(3 * turn))})
		}
	}
}

func announcements(events []sim.Event) []sim.Event {
	return slices.DeleteFunc(slices.Clone(events), func(e sim.Event) bool { return e.EventName() != "announcement" })
}

func TestOnAFullServerTheMatchAndItsComponentsAreInTheNextPacketThatArrives(t *testing.T) {
	s := newStream(t)
	wander := s.overload()
	s.loss = 0.3
	for i := range 60 {
		s.gadgets.Set(s.World, s.MatchEntity(), gadget{Count: i / 7})
		if i == 49 {
			s.EndMatch(sim.Side{Player: s.viewer.Player})
		}
		s.run(1, wander)
		if s.receiver.Latest() != s.Tick() {
			continue
		}
		if got := s.gadgets.Get(&s.mirror, s.MatchEntity()); got == nil || got.Count != i/7 || s.mirror.Match() != s.Match() {
			t.Fatalf("after snapshot %d, the match is %+v with %+v", i, s.mirror.Match(), got)
		}
	}
	if s.mirror.Match().Winner.Player != s.viewer.Player {
		t.Errorf("the match ends as %+v", s.mirror.Match())
	}
}

func TestOnAFullServerEveryAnnouncementArrivesOnceThroughHeavyLoss(t *testing.T) {
	s := newStream(t)
	wander := s.overload()
	s.rng = rand.New(rand.NewPCG(5, 3))
	s.loss = 0.7
	var told []sim.Event
	s.run(60, func() {
		wander()
		if s.Tick()%17 == 0 {
			told = append(told, sim.Announcement{Text: fmt.Sprint(s.Tick(), strings.Repeat("!", 240)), Team: 2})
			s.Emit(told[len(told)-1])
		}
	})
	if heard := announcements(s.heard); !slices.Equal(heard, told) {
		t.Errorf("%d of %d were heard", len(heard), len(told))
	}
}

func TestAPluginThatAnnouncesWithoutPauseCannotFloodAClient(t *testing.T) {
	const snapshots = 100
	s := newStream(t)
	s.run(snapshots, func() { s.Emit(sim.Announcement{Text: "Again"}) })
	if bulks := s.receiver.Ack().Bulks; bulks == 0 || bulks > snapshots/4 {
		t.Errorf("there were %d reliable messages", bulks)
	}
}

func TestTheFirstSnapshotShowsTheMatchAsSoonAsThePlayer(t *testing.T) {
	s := newStream(t)
	s.SetDifficulty(sim.Hard)
	for s.Tick() < 10*replication.Stride {
		s.source.Tick(&s.Snapshot, s.Step(), nil)
	}
	s.read(s.sender.All(s.viewer))
	s.receiver.Show(&s.mirror, s.Tick()-2*replication.Stride, s.Collision())
	if !s.mirror.Exists(s.viewer.Player) || s.mirror.Match().Difficulty != sim.Hard {
		t.Errorf("the player is shown: %v, in %+v", s.mirror.Exists(s.viewer.Player), s.mirror.Match())
	}
}
