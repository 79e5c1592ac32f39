package server

import (
	"bytes"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/transport"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/weapons"
	"github.com/flinch-game/flinch/sim"
)

func TestMain(m *testing.M) {
	serveIfAsked()
	goleak.VerifyTestMain(m)
}

const field = `version = 1
[[box]]
at = [0, -1, 0]
size = [400, 1, 400]
material = "concrete"
[[entity]]
class = "player"
at = [0, 0, 0]
`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// rig is a server on loopback whose ticks and clock are moved by hand.
type rig struct {
	*Server
	t     testing.TB
	time  time.Time
	lines bytes.Buffer // its log
}

func newRig(t *testing.T, config Config, more ...plugins.Plugin) *rig {
	t.Helper()
	guard, list := host.NewGuard(append(more, weapons.Plugin()), func(err error) { t.Log(err) })
	config.Host = must(host.Load(list, nil))
	config.Map = must(maps.Parse("field", []byte(field)))
	guard.Watch(config.Host)
	return listenOnLoopback(t, config)
}

func listenOnLoopback(t testing.TB, config Config) *rig {
	r := &rig{t: t, time: time.Now()}
	config.Address = "127.0.0.1:0"
	config.Identity = transport.NewIdentity()
	config.Seed = new(uint64(1))
	config.Log = slog.New(slog.NewTextHandler(&r.lines, nil))
	r.Server = must(Listen(config))
	r.clock = func() time.Time { return r.time }
	t.Cleanup(r.Close)
	return r
}

func (r *rig) steps(n int) {
	r.t.Helper()
	for range n {
		if err := r.Step(); err != nil {
			r.t.Fatal(err)
		}
	}
}

// await services the network until a condition holds. The match stands still meanwhile.
func (r *rig) await(what string, holds func() bool) {
	r.t.Helper()
	poll := time.NewTicker(20 * time.Microsecond) // as the server itself only ever polls
	defer poll.Stop()
	for giveUp := time.Now().Add(30 * time.Second); !holds(); r.serviceClients() {
		if (<-poll.C).After(giveUp) {
			r.t.Fatalf("it never came about that %s; the log:\n%s", what, &r.lines)
		}
	}
}

// peer is a client that sends only what a test tells it to.
type peer struct {
	*transport.Conn
	rig      *rig
	round    *protocol.Round
	members  []protocol.Member
	chat     []string
	bulks    int
	sequence uint32
}

func (r *rig) dial() *peer {
	return &peer{Conn: must(transport.Dial(r.t.Context(), r.Addr().String(), nil)), rig: r}
}

// connect is dial for a peer that stays until the test ends.
func (r *rig) connect() *peer {
	p := r.dial()
	r.t.Cleanup(p.leave)
	return p
}

func (p *peer) leave() {
	p.Close("bye")
	<-p.Done()
}

func (p *peer) send(m protocol.Message) { p.Send(m.Encode()) }

// hello sends a greeting, and returns once the server has accepted or refused it.
func (p *peer) hello(h protocol.Hello) *peer {
	if h.Build.Protocol == 0 {
		h.Build = p.rig.build
	}
	p.send(protocol.Message{Hello: &h})
	p.await("it is answered", func() bool { return p.round != nil || p.Err() != nil })
	return p
}

func (p *peer) ready() *peer {
	p.members = nil
	p.send(protocol.Message{Ready: &protocol.Ready{Number: p.round.Number, MapSum: p.round.MapSum}})
	p.await("it is on the roster", func() bool { return p.self().Name != "" && p.record().sender != nil })
	return p
}

func (r *rig) join(name string) *peer { return r.connect().hello(protocol.Hello{Name: name}).ready() }

func (p *peer) await(what string, holds func() bool) {
	p.rig.t.Helper()
	p.rig.await(what, func() bool {
		for m, ok := p.Receive(); ok; m, ok = p.Receive() {
			if m.Reliable {
				p.read(must(protocol.Decode(m.Data)))
			}
		}
		return holds()
	})
}

func (p *peer) read(m protocol.Message) {
	switch {
	case m.Round != nil:
		p.round = m.Round
	case m.Roster != nil:
		p.members = m.Roster.Apply(p.members)
	case m.Chat != nil:
		p.chat = append(p.chat, m.Chat.Name+": "+m.Chat.Text)
	case m.Bulk != nil:
		p.bulks++
	}
}

func (p *peer) expectChat(line string) {
	p.rig.t.Helper()
	p.await("it hears "+line, func() bool { return slices.Contains(p.chat, line) })
}

func (p *peer) expectDropped(reason string) {
	p.rig.t.Helper()
	p.await("it is dropped", func() bool { return p.Err() != nil })
	if !strings.Contains(p.Err().Error(), reason) {
		p.rig.t.Errorf("it was dropped with %q, want %q", p.Err(), reason)
	}
}

func (p *peer) self() protocol.Member {
	if i := slices.IndexFunc(p.members, func(m protocol.Member) bool { return m.Seat == p.round.Seat }); i >= 0 {
		return p.members[i]
	}
	return protocol.Member{}
}

// record returns the server's record of the peer.
func (p *peer) record() *client {
	return p.rig.seated[slices.IndexFunc(p.rig.seated, func(c *client) bool { return c.member.Seat == p.round.Seat })]
}

// command sends a command several times, and returns once the server has them all.
func (p *peer) command(c sim.Command, times int) {
	datagram := protocol.Commands{Round: p.round.Number}
	for range times {
		p.sequence++
		c.Sequence = p.sequence
		datagram.List = append(datagram.List, c)
	}
	p.Post(datagram.Append(nil))
	p.await("its commands arrive", func() bool { return p.record().commands.latest == p.sequence })
}

func (p *peer) kill(victim *peer) {
	p.rig.World().Hurt(sim.Hit{Target: victim.record().player(), By: p.record().player(), Damage: 1e4})
}
