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
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

var (
	longer = flag.Int("longer", 1, "play the measured tests so many times as long")
	luck   = flag.Uint64("luck", 1, "the relay's seed")
)

var foul = linktest.Weather{RoundTrip: 150 * time.Millisecond, Jitter: 15 * time.Millisecond, Loss: 0.05, Duplicates: 0.05, Reordering: 0.05}

const (
	second = sim.TicksPerSecond
	yard   = `
box = [{at = [0, -1, 0], size = [3000, 1, 3000]}]
[[entity]]
class = "player"
at = [0, 0, 0]
`
)

// table is a server and its clients, with a relay between them and a clock that the test moves.
type table struct {
	t      testing.TB
	place  string // a map's name, or its text
	server *server.Server
	relay  *linktest.Relay
	seats  []*seat
	events []sim.Event // the server's
	frozen bool        // whether the server has stalled
	now    int
}

// seat is a client, and the window that it would have.
type seat struct {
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

func (tb *table) load() (*host.Host, *maps.Map) {
	h := must(host.Load(stock.Plugins(), nil))
	if len(tb.place) < len(yard) {
		return h, must(h.LoadMap(tb.place, func(error) {}))
	}
	return h, must(maps.Parse("yard", []byte(tb.place)))
}

// newTable seats some players in fair weather, and then makes that foul.
func newTable(t testing.TB, place string, mode sim.Mode, players int) *table {
	tb := &table{t: t, place: place}
	h, m := tb.load()
	tb.server = must(server.Listen(server.Config{
		Host: h, Map: m, Address: "127.0.0.1:0", Identity: transport.NewIdentity(), Mode: mode, Seed: new(uint64(1)),
		OnTick: func(_ *sim.World, events []sim.Event) { tb.events = append(tb.events, events...) },
	}))
	t.Cleanup(tb.server.Close)
	tb.relay = linktest.NewRelay(t, tb.server.Addr().String(), linktest.Config{Virtual: true, Seed: *luck})
	tb.relay.Watch(tb.server)
	for range players {
		tb.join(Config{})
	}
	// Joining takes as many ticks as it takes. From here on, every run is the same.
	for end := (tb.world().Tick()/replication.Stride + 3) * replication.Stride; tb.world().Tick() < end; {
		tb.serve()
	}
	tb.relay.SetWeather(foul)
	return tb
}

func (tb *table) world() *sim.World { return tb.server.World() }

func (tb *table) serve() {
	if err := tb.server.Step(); err != nil {
		tb.t.Fatal(err)
	}
	tb.relay.Advance(time.Second / second)
	for _, s := range tb.seats {
		s.receive()
	}
}

// await steps the server alone until something has come by TCP, which follows the real clock.
func (tb *table) await(done func() bool) {
	poll := time.NewTicker(time.Millisecond)
	defer poll.Stop()
	for ; !done(); <-poll.C {
		tb.serve()
	}
}

func (tb *table) join(c Config) *seat {
	h, m := tb.load()
	c.Address = tb.relay.Addr()
	c.Build = must(protocol.BuildOf(h))
	joined := make(chan *Game, 1)
	go func() { joined <- must(Join(tb.t.Context(), c)) }()
	tb.await(func() bool { return len(joined) > 0 })
	s := &seat{Game: <-joined, host: h, every: 1, play: idle}
	tb.t.Cleanup(s.Close)
	tb.seats = append(tb.seats, s)
	tb.relay.Watch(s.conn)
	if err := s.Enter(h, m); err != nil {
		tb.t.Fatal(err)
	}
	tb.await(func() bool { return s.state.hasBegun() || s.Err() != nil })
	return s
}

func idle(int) sim.Command { return sim.Command{} }

func (tb *table) run(ticks int) {
	tb.t.Helper()
	for range ticks {
		tb.now++
		for _, s := range tb.seats {
			if s.every > 0 && tb.now%s.every == 0 {
				s.frame()
			}
			if err := s.Err(); err != nil {
				tb.t.Fatal(err)
			}
		}
		if !tb.frozen {
			if err := tb.server.Step(); err != nil {
				tb.t.Fatal(err)
			}
		}
		tb.relay.Advance(time.Second / second)
	}
}

// put moves a player on the server, and makes them all but immortal.
func (tb *table) put(s *seat, at geom.Vec3) {
	sim.Places.Get(tb.world(), s.self()).At = at
	sim.Healths.Set(tb.world(), s.self(), sim.Health{Now: 1e5, Max: 1e5})
}

func (s *seat) self() sim.Entity { return s.state.receiver.Self() }

func (s *seat) button(action string) sim.Buttons { return s.host.Rules.Button(action) }

// frame plays the steps that are due, and draws.
func (s *seat) frame() {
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
func (s *seat) sees(e sim.Entity, point func(*sim.Figure) geom.Vec3) geom.Vec3 {
	return point(sim.Figures.Get(s.Before, e)).Lerp(point(sim.Figures.Get(s.Now, e)), s.blend)
}

// aim returns a command that looks at a point.
func (s *seat) aim(at geom.Vec3) (c sim.Command) {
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
