package remote

import (
	"flag"
	"testing"
	"time"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/internal/net/server"
	"github.com/flinch-game/flinch/internal/net/transport"
	"github.com/flinch-game/flinch/internal/net/transport/linktest"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

var (
	longer = flag.Int("longer", 1, "play the measured tests so many times as long")
	luck   = flag.Uint64("luck", 1, "the relay's seed")
)

var badNetwork = linktest.Conditions{RoundTrip: 150 * time.Millisecond, Jitter: 15 * time.Millisecond, Loss: 0.05, Duplicates: 0.05, Reordering: 0.05}

const (
	second = sim.TicksPerSecond
	yard   = `
box = [{at = [0, -1, 0], size = [3000, 1, 3000]}]
[[entity]]
class = "player"
at = [0, 0, 0]
`
)

// rig is a test rig of a server and its clients, with a relay between them and a clock that the test moves.
type rig struct {
	t       testing.TB
	place   string                  // a map's name, or its text
	more    []func() plugins.Plugin // beside the stock ones
	server  *server.Server
	relay   *linktest.Relay
	clients []*testClient
	events  []sim.Event // the server's
	frozen  bool        // whether the server has stalled
	now     int
}

// testClient is a client, with the frame loop that its window would run.
type testClient struct {
	*Game
	host   *host.Host
	every  int                     // ticks from one frame to the next; 0 if it has stalled
	play   func(n int) sim.Command // for its nth step
	steps  int
	blend  float32
	events []sim.Event

	corrections []float32
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r *rig) load() (*host.Host, *maps.Map) {
	list := stock.Plugins()
	for _, plugin := range r.more {
		list = append(list, plugin())
	}
	h := must(host.Load(list, nil))
	if len(r.place) < len(yard) {
		return h, must(h.LoadMap(r.place, func(error) {}))
	}
	return h, must(maps.Parse("yard", []byte(r.place)))
}

// newRig joins some players over a perfect network, and then makes the network bad.
func newRig(t testing.TB, place string, mode sim.Mode, players int) *rig {
	r := &rig{t: t, place: place}
	r.start(server.Config{Mode: mode}, players)
	return r
}

func (r *rig) start(config server.Config, players int) {
	t := r.t
	config.Host, config.Map = r.load()
	config.Address = "127.0.0.1:0"
	config.Identity = transport.NewIdentity()
	config.Seed = new(uint64(1))
	config.OnTick = func(_ *sim.World, events []sim.Event) { r.events = append(r.events, events...) }
	r.server = must(server.Listen(config))
	t.Cleanup(r.server.Close)
	r.relay = linktest.NewRelay(t, r.server.Addr().String(), linktest.Config{Virtual: true, Seed: *luck})
	r.relay.Watch(r.server)
	for range players {
		r.join(Config{})
	}
	// Joining takes as many ticks as it takes. From here on, every run is the same.
	for end := (r.world().Tick()/replication.Stride + 3) * replication.Stride; r.world().Tick() < end; {
		r.serve()
	}
	r.relay.SetConditions(badNetwork)
}

func (r *rig) world() *sim.World { return r.server.World() }

func (r *rig) serve() {
	if err := r.server.Step(); err != nil {
		r.t.Fatal(err)
	}
	r.relay.Advance(time.Second / second)
	for _, s := range r.clients {
		s.receive()
	}
}

// await steps the server alone until something has come by TCP, which follows the real clock.
func (r *rig) await(done func() bool) {
	poll := time.NewTicker(time.Millisecond)
	defer poll.Stop()
	for ; !done(); <-poll.C {
		r.serve()
	}
}

func (r *rig) join(c Config) *testClient {
	h, m := r.load()
	c.Address = r.relay.Addr()
	c.Build = must(protocol.BuildOf(h))
	joined := make(chan *Game, 1)
	go func() { joined <- must(Join(r.t.Context(), c)) }()
	r.await(func() bool { return len(joined) > 0 })
	s := &testClient{Game: <-joined, host: h, every: 1, play: idle}
	r.t.Cleanup(s.Close)
	r.clients = append(r.clients, s)
	r.relay.Watch(s.conn)
	if err := s.Enter(h, m); err != nil {
		r.t.Fatal(err)
	}
	r.await(func() bool { return s.state.hasBegun() || s.Err() != nil })
	return s
}

func idle(int) sim.Command { return sim.Command{} }

func (r *rig) run(ticks int) {
	r.t.Helper()
	for range ticks {
		r.now++
		for _, s := range r.clients {
			if s.every > 0 && r.now%s.every == 0 {
				s.frame()
			}
			if err := s.Err(); err != nil {
				r.t.Fatal(err)
			}
		}
		if !r.frozen {
			if err := r.server.Step(); err != nil {
				r.t.Fatal(err)
			}
		}
		r.relay.Advance(time.Second / second)
	}
}

// put moves a player on the server, and makes them all but immortal.
func (r *rig) put(s *testClient, at geom.Vec3) {
	sim.Places.Get(r.world(), s.self()).At = at
	sim.Healths.Set(r.world(), s.self(), sim.Health{Now: 1e5, Max: 1e5})
}

func (s *testClient) self() sim.Entity { return s.state.receiver.Self() }

func (s *testClient) button(action string) sim.Buttons { return s.host.Rules.Button(action) }

// frame plays the steps that are due, and draws.
func (s *testClient) frame() {
	var commands []sim.Command
	owed := s.blend + float32(s.every)*s.Pace()
	for ; owed >= 1; owed-- {
		commands = append(commands, s.play(s.steps))
		s.steps++
	}
	for _, c := range commands {
		s.events = append(s.events, s.Step(c)...)
		s.corrections = append(s.corrections, s.state.smoother.correction)
	}
	s.blend = owed
	s.Drawn(s.blend)
}

// sees returns a point of a figure as it is on the screen.
func (s *testClient) sees(e sim.Entity, point func(*sim.Figure) geom.Vec3) geom.Vec3 {
	return point(sim.Figures.Get(s.Before, e)).Lerp(point(sim.Figures.Get(s.Now, e)), s.blend)
}

// aim returns a command that looks at a point.
func (s *testClient) aim(at geom.Vec3) (c sim.Command) {
	c.Yaw, c.Pitch = at.Sub(s.sees(s.Player, (*sim.Figure).Eye)).Angles()
	return c
}

func count[E sim.Event](events []sim.Event, is func(E) bool) (n int) {
	for _, event := range events {
		if e, ok := event.(E); ok && (is == nil || is(e)) {
			n++
		}
	}
	return n
}
