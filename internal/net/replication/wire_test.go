package replication_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

// gadget has a field of each form.
type gadget struct {
	Count  int
	Owner  sim.Entity
	on     bool
	Exact  float32
	Pose   geom.Pose `net:"0.01"`
	Charge float32   `net:"own"`
	Secret uint64    `net:"-"`
}

type ledger struct{ Entries [300]uint32 }

type chime struct {
	For  sim.Entity
	At   geom.Vec3
	Tune string
}

func (chime) EventName() string { return "chime" }

// stream is a match with a sender and a receiver, and a link between them that may lose packets.
type stream struct {
	t testing.TB
	*sim.World
	gadgets  sim.Component[gadget]
	ledgers  sim.Component[ledger]
	schema   *replication.Schema
	source   *replication.Source
	sender   *replication.Sender
	receiver *replication.Receiver
	mirror   sim.Snapshot
	viewer   replication.Viewer

	budget   int
	loss     float32
	rng      *rand.Rand
	messages [][]byte          // all that were written
	acks     []replication.Ack // on their way back
	heard    []sim.Event
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func worldOf(rules *sim.Rules) *sim.World {
	return must(sim.NewWorld(rules, must(maps.Parse("yard", []byte("box = [{at = [0, -1, 0], size = [900, 1, 900]}]\nentity = [{class = 'player', at = [0, 0, 0]}]"))), 1))
}

func newStream(t testing.TB) *stream {
	rules := sim.NewRules()
	s := &stream{t: t, gadgets: sim.Register[gadget](rules, "gadget"), ledgers: sim.Register[ledger](rules, "ledger"), budget: 330, rng: rand.New(rand.NewPCG(1, 2))}
	sim.Declare[chime](rules)
	s.World = worldOf(rules)
	s.schema = must(replication.SchemaOf(rules))
	s.Save(&s.mirror)
	s.source = replication.NewSource(s.schema, &s.Snapshot)
	s.receiver = must(replication.NewReceiver(s.schema, s.schema))
	s.sender = replication.NewSender(s.source, false)
	s.viewer = replication.Viewer{Player: s.Join(), Look: geom.V(0, 0, -1)}
	s.receiver.Predicting = true
	return s
}

func (s *stream) read(message []byte) {
	s.messages = append(s.messages, slices.Clone(message))
	if s.receiver.Read(message) != nil {
		s.t.Fatalf("at tick %d, a message is garbled", s.Tick())
	}
}

// run plays some snapshots, with a round trip of three, and shows the latest.
func (s *stream) run(snapshots int, eachTick func()) {
	for range snapshots {
		for due := false; !due; due = s.source.Tick(&s.Snapshot, s.Step(), nil) {
			if eachTick != nil {
				eachTick()
			}
		}
		packet, bulk := s.sender.Write(s.viewer, s.budget)
		if len(packet) > s.budget {
			s.t.Fatalf("a packet has %d bytes", len(packet))
		}
		if bulk != nil {
			s.read(bulk)
		}
		if s.rng.Float32() >= s.loss {
			s.read(packet)
		}
		s.acks = append(s.acks, s.receiver.Ack())
		if len(s.acks) > 3 {
			if s.rng.Float32() >= s.loss {
				s.sender.Ack(s.acks[0])
			}
			s.acks = s.acks[1:]
		}
		s.receiver.Show(&s.mirror, s.Tick(), s.Collision())
		s.heard = append(s.heard, s.receiver.Events(s.Tick())...)
	}
}

func (s *stream) randomPoint() geom.Vec3 {
	return geom.V(200*s.rng.Float32()-100, 0, 200*s.rng.Float32()-100)
}

// mutate makes a random change to some entities.
func (s *stream) mutate(all []sim.Entity) {
	e := &all[s.rng.IntN(len(all))]
	switch s.rng.IntN(8) {
	case 0:
		s.Despawn(*e)
		*e = s.Spawn()
	case 1:
		s.gadgets.Remove(s.World, *e)
	case 2:
		var l ledger
		for range s.rng.IntN(300) {
			l.Entries[s.rng.IntN(300)] = s.rng.Uint32()
		}
		if s.rng.IntN(10) == 0 {
			s.ledgers.Set(s.World, *e, l)
		}
	case 3:
		sim.Places.Set(s.World, *e, sim.Place{At: s.randomPoint(), Yaw: 6*s.rng.Float32() - 3})
	default:
		s.gadgets.Set(s.World, *e, gadget{s.rng.IntN(3) - 1, all[0], s.rng.IntN(2) == 0, s.rng.Float32(), geom.Pose{At: s.randomPoint()}.Turned(s.rng.Float32(), 0, 0), 1, 2})
	}
}

func TestThroughHeavyLossTheMirrorEndsAsTheWorldIs(t *testing.T) {
	for seed := range uint64(8) {
		s := newStream(t)
		all := make([]sim.Entity, 40)
		s.rng = rand.New(rand.NewPCG(seed, 3))
		s.loss = 0.1 * float32(seed)
		s.run(200, func() { s.mutate(all) })
		s.loss = 0.1
		s.run(500, nil)
		if got, want := s.gadgets.Count(&s.mirror), s.gadgets.Count(s); got != want || want == 0 {
			t.Fatalf("seed %d: %d gadgets of %d", seed, got, want)
		}
		for e, want := range s.gadgets.All(s) {
			got := *s.gadgets.Get(&s.mirror, e)
			if got.Pose.Apply(geom.V(1, 0, 0)).Dist(want.Pose.Apply(geom.V(1, 0, 0))) > 0.01 || got != (gadget{want.Count, want.Owner, want.on, want.Exact, got.Pose, 0, 0}) {
				t.Errorf("seed %d: got %+v for %+v", seed, got, want)
			}
		}
		for e, want := range s.ledgers.All(s) {
			if got := s.ledgers.Get(&s.mirror, e); got == nil || *got != *want {
				t.Errorf("seed %d: a ledger differs", seed)
			}
		}
	}
}

func TestAPlayerGetsTheirOwnStateExactlyAndOthersGlideBetweenSnapshots(t *testing.T) {
	s := newStream(t)
	self := s.viewer.Player
	other := s.Join()
	sim.Places.Get(s, other).At.X = 5
	s.gadgets.Set(s.World, self, gadget{Charge: 0.123, Secret: 7})
	s.Command(self, sim.Command{Yaw: 0.4567, Forward: 100})
	s.Command(other, sim.Command{Forward: 127, Lean: 127})
	truth := map[sim.Tick]sim.Figure{}
	s.run(20, func() { truth[s.Tick()] = *sim.Figures.Get(s, other) })
	if *sim.Places.Get(&s.mirror, self) != *sim.Places.Get(s, self) || *s.gadgets.Get(&s.mirror, self) != (gadget{Charge: 0.123}) || s.receiver.Self() != self {
		t.Errorf("got %+v and %+v", sim.Places.Get(&s.mirror, self), s.gadgets.Get(&s.mirror, self))
	}

	late := must(replication.NewReceiver(s.schema, s.schema))
	shown := &sim.Snapshot{}
	s.Save(shown)
	for _, message := range s.messages {
		_ = late.Read(message)
	}
	for tick := sim.Tick(40); tick < 58; tick++ {
		late.Show(shown, tick, s.Collision())
		if want := truth[tick]; sim.Figures.Get(shown, other).Eye().Dist(want.Eye()) > 0.02 || sim.Bodies.Get(shown, other).Velocity.Z > -5.5 {
			t.Errorf("at tick %d the head is at %v, for %v", tick, sim.Figures.Get(shown, other).Eye(), want.Eye())
		}
	}
}

func TestAPlayersOwnStateArrivesHoweverLargeItIs(t *testing.T) {
	s := newStream(t)
	var l ledger
	for i := range l.Entries {
		l.Entries[i] = s.rng.Uint32()
	}
	s.ledgers.Set(s.World, s.viewer.Player, l)
	s.Command(s.viewer.Player, sim.Command{Forward: 127})
	s.run(10, nil)
	if got := s.ledgers.Get(&s.mirror, s.viewer.Player); got == nil || *got != l || s.receiver.Refreshed(s.viewer.Player) != s.Tick() {
		t.Errorf("at tick %d, the player is as at %d", s.Tick(), s.receiver.Refreshed(s.viewer.Player))
	}
}

func TestEventsThatConcernTheViewerArriveOnceThroughLoss(t *testing.T) {
	s := newStream(t)
	s.run(1, nil)
	s.heard = nil
	s.loss = 0.2
	var told []sim.Event
	s.run(100, func() {
		if s.Tick()%7 == 0 {
			told = append(told, chime{s.viewer.Player, geom.V(float32(s.Tick()), 0.5, 0), "dîng"})
			s.Emit(told[len(told)-1])
		}
	})
	s.run(20, nil)
	slices.SortStableFunc(s.heard, func(a, b sim.Event) int { return int(a.(chime).At.X - b.(chime).At.X) })
	if !slices.Equal(s.heard, told) {
		t.Errorf("heard %v of %v", s.heard, told)
	}
}

func TestInACrowdTheNearestAreInEverySnapshotAndAllInViewWithinASecond(t *testing.T) {
	s := newStream(t)
	var crowd []sim.Entity
	for range 255 {
		crowd = append(crowd, s.Join())
		sim.Places.Get(s, crowd[len(crowd)-1]).At = s.randomPoint()
	}
	wander := func() {
		for i, e := range crowd {
			turn := float32(i) + s.Tick().Seconds()
			s.Command(e, sim.Command{Yaw: turn, Pitch: geom.Sin(turn) / 4, Forward: 127, Lean: sim.AxisOf(geom.Sin(3 * turn))})
		}
	}
	s.budget = 1200
	s.run(30, wander)
	s.budget = 330
	for range 60 {
		s.run(1, wander)
		slices.SortFunc(crowd, func(a, b sim.Entity) int {
			return int(1e3 * (sim.Places.Get(s, a).At.Len() - sim.Places.Get(s, b).At.Len()))
		})
		for rank, e := range crowd {
			age := s.Tick() - s.receiver.Refreshed(e)
			inView := sim.Places.Get(s, e).At.Unit().Dot(s.viewer.Look) > geom.Cos(50*geom.Degree)
			if rank < replication.NearestPlayers && age > 0 || inView && age > sim.TicksPerSecond {
				t.Fatalf("the player of rank %d was last sent %d ticks ago", rank, age)
			}
		}
	}
}

func TestAStreamPlaysUnderOtherRules(t *testing.T) {
	s := newStream(t)
	e := s.Spawn()
	s.gadgets.Set(s.World, e, gadget{Count: 3, Exact: 2.5, on: true})
	s.ledgers.Set(s.World, e, ledger{})
	s.Emit(chime{})
	s.run(3, nil)

	type newer struct {
		Added int
		Exact float64
		Count float32
	}
	rules := sim.NewRules()
	theirs := &replication.Schema{}
	mirror := &sim.Snapshot{}
	sim.Register[int](rules, "added")
	gadgets := sim.Register[newer](rules, "gadget")
	w := worldOf(rules)
	w.Save(mirror)
	if err := json.Unmarshal(must(json.Marshal(s.schema)), theirs); err != nil {
		t.Fatal(err)
	}
	r := must(replication.NewReceiver(must(replication.SchemaOf(rules)), theirs))
	for _, message := range s.messages {
		if err := r.Read(message); err != nil {
			t.Fatal(err)
		}
	}
	r.Show(mirror, s.Tick(), w.Collision())
	if got, events := gadgets.Get(mirror, e), r.Events(s.Tick()); got == nil || *got != (newer{0, 2.5, 3}) || len(events) != 1 {
		t.Errorf("got %+v, and of the join and the chime %v", got, events)
	}
}

func TestABadTagIsNamed(t *testing.T) {
	rules := sim.NewRules()
	sim.Register[struct {
		Speed float32 `net:"coarse"`
	}](rules, "racer")
	if _, err := replication.SchemaOf(rules); err == nil || !strings.Contains(err.Error(), `"racer"`) || !strings.Contains(err.Error(), "Speed") {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	s := newStream(f)
	all := make([]sim.Entity, 6)
	var start sim.Snapshot
	s.Save(&start)
	s.run(12, func() {
		s.mutate(all)
		s.Emit(chime{all[0], s.randomPoint(), "dong"})
	})
	for i, message := range s.messages {
		f.Add(uint8(i), message)
	}
	f.Fuzz(func(t *testing.T, after uint8, message []byte) {
		r := must(replication.NewReceiver(s.schema, s.schema))
		mirror := &sim.Snapshot{}
		s.Restore(&start)
		s.Save(mirror)
		for _, earlier := range s.messages[:min(int(after), len(s.messages))] {
			_ = r.Read(earlier)
		}
		before := r.Ack()
		if r.Read(message) != nil && r.Ack() != before {
			t.Error("a garbled message was acknowledged")
		}
		for _, back := range []sim.Tick{4, 0} {
			r.Show(mirror, r.Latest()-back, s.Collision())
			r.Events(r.Latest())
			mirror.Match()
		}
	})
}

func TestEveryEntityOfTheMapMayGainALargeComponent(t *testing.T) {
	s := newStream(t)
	var entities []sim.Entity
	for range 4000 {
		entities = append(entities, s.Spawn())
	}
	s.receiver.Exempt(&s.Snapshot)
	for _, e := range entities {
		s.ledgers.Set(s.World, e, ledger{})
	}
	if err := s.receiver.Read(replication.NewSender(replication.NewSource(s.schema, &s.Snapshot), true).All(replication.Viewer{})); err != nil {
		t.Error(err)
	}
}

func TestWhatTheMapHasDoesNotCountTowardTheLimits(t *testing.T) {
	s := newStream(t)
	for range 4000 {
		s.ledgers.Set(s.World, s.Spawn(), ledger{})
	}
	everything := replication.NewSender(replication.NewSource(s.schema, &s.Snapshot), true).All(replication.Viewer{})
	if err := s.receiver.Read(everything); !errors.Is(err, replication.ErrTooLarge) {
		t.Errorf("from a server, they give %v", err)
	}
	receiver := must(replication.NewReceiver(s.schema, s.schema))
	receiver.Exempt(&s.Snapshot)
	if err := receiver.Read(everything); err != nil {
		t.Errorf("from the map, they give %v", err)
	}
}
