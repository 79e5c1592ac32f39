// Package remote is the client's end of a match on a server. It predicts the client's own player, and interpolates
// everything else a moment in the past.
package remote

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/transport"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

const helloTimeout = 15 * time.Second // that a server may take to answer a hello

// Config says which server to join, and under what name.
type Config struct {
	Address, Name, Password string
	Watch                   bool
	Build                   protocol.Build
	Trust                   func(fingerprint string) error // as for transport.Dial
}

// Game is a client's session on a server. It is not safe for concurrent use.
type Game struct {
	Round       protocol.Round
	Map         *maps.Map
	Player      sim.Entity    // 0 for a spectator, and until the first snapshot
	Before, Now *sim.Snapshot // the last two ticks; a plugin may rely on the player's core components in both
	Members     []protocol.Member

	conn            *transport.Conn
	reenablePlugins func() // undoes the disabling of plugins that panic on this server; nil until a round is entered
	err             error
	waiting         bool
	chat            []protocol.Chat
	commands        commandBuffer
	state           *roundState // of the round that was last entered
}

// Join connects, and waits to be let in. It touches no plugin, so it can run on a goroutine of its own.
func Join(ctx context.Context, c Config) (*Game, error) {
	conn, err := transport.Dial(ctx, c.Address, c.Trust)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, helloTimeout, errors.New("the server does not answer"))
	defer cancel()
	g := &Game{conn: conn}
	g.send(protocol.Message{Hello: &protocol.Hello{Build: c.Build, Name: c.Name, Password: c.Password, Watch: c.Watch}})
	for g.receive(); !g.waiting && g.err == nil; g.receive() {
		select {
		case <-conn.Arrived():
		case <-ctx.Done():
			g.end(context.Cause(ctx))
		}
	}
	if g.err != nil {
		return nil, g.err
	}
	return g, nil
}

// Waiting returns the name of the map of a round that has yet to be entered, as after Join.
func (g *Game) Waiting() (mapName string, waiting bool) { return g.Round.Map, g.waiting }

// Enter begins that round, with the map of that name. It fails if the map differs from the server's.
func (g *Game) Enter(h *host.Host, m *maps.Map) error {
	sum := protocol.MapSum(m)
	if !protocol.SameMap(sum, g.Round.MapSum) {
		return fmt.Errorf("the map %q differs from the server's: get its file or mod, and join with --map or --mod", g.Round.Map)
	}
	s, err := newRoundState(h.Rules, m, g.Round.Seed)
	if err != nil {
		return err
	}
	g.state = s
	g.waiting = false
	g.Map = m
	g.Player = 0
	g.Members = nil
	if g.reenablePlugins == nil {
		g.reenablePlugins = h.SaveEnabledPlugins()
	}
	g.Before, g.Now = &sim.Snapshot{}, &sim.Snapshot{}
	s.world.Save(g.Before)
	s.world.Save(g.Now)
	g.commands.pending = g.commands.pending[:0]
	g.send(protocol.Message{Ready: &protocol.Ready{Number: g.Round.Number, MapSum: sum}})
	return nil
}

// Pace returns how many ticks to play in a tick of real time, so as to keep in step with the server. It is near 1.
func (g *Game) Pace() float32 {
	if g.state == nil {
		return 1
	}
	return g.state.clock.pace()
}

// Drawn reports that a frame shows the match at a fraction of the way from Before to Now. The commands that follow are
// lag-compensated to that frame. Without this call, each is compensated to the tick before it.
func (g *Game) Drawn(blend float32) {
	g.commands.drawn()
	if g.state != nil {
		g.state.clock.drawn(blend)
	}
}

// Step sends a command and plays a tick. It returns the events to be shown, which are good until the next.
func (g *Game) Step(c sim.Command) []sim.Event {
	g.receive()
	if g.waiting || g.err != nil {
		return nil
	}
	s := g.state
	if s.tickTimeout() {
		g.end(errors.New("no snapshot has come from the server for half a minute"))
	}
	if !s.hasBegun() {
		return nil
	}
	viewed, sooner := s.clock.viewed()
	c.Viewed = viewed
	privileged.Of(&c).SetSooner(sooner)
	g.commands.add(c)
	events := s.step(&g.commands, g.Before)
	g.commands.post(g.conn, g.Round.Number, s.receiver.Ack())
	g.Before, g.Now = g.Now, g.Before
	g.Player = s.receiver.Self()
	if !hasPlayerComponents(g.Before, g.Player) || !hasPlayerComponents(g.Now, g.Player) {
		g.Player = 0
	}
	if g.Player == 0 && g.commands.sequence%echoEvery == 0 {
		g.send(protocol.Message{Echo: new(g.commands.sequence)})
	}
	return events
}

// hasPlayerComponents reports whether a player has all the core components.
func hasPlayerComponents(s sim.State, e sim.Entity) bool {
	return sim.Players.Get(s, e) != nil && sim.Places.Get(s, e) != nil && sim.Bodies.Get(s, e) != nil &&
		sim.Healths.Get(s, e) != nil && sim.Figures.Get(s, e) != nil
}

// Collision returns the collision world, or nil until a round has been entered.
func (g *Game) Collision() *sim.Collision {
	if g.state == nil {
		return nil
	}
	return g.state.world.Collision()
}

// LookFrom tells the server where a spectator's eye is.
func (g *Game) LookFrom(p sim.Place) { g.commands.eye = p.At }

// Say sends a line of chat.
func (g *Game) Say(text string) {
	text = protocol.Plain(text, protocol.MaxChatLength)
	if text != "" {
		g.send(protocol.Message{Chat: &protocol.Chat{Text: text}})
	}
}

// Heard returns, once, the lines of chat that have arrived.
func (g *Game) Heard() (lines []protocol.Chat) {
	lines, g.chat = g.chat, nil
	return lines
}

// Watch asks to be a spectator, or a player again.
func (g *Game) Watch(watch bool) { g.send(protocol.Message{Watch: &watch}) }

// Quality returns the round trip, and the share of snapshots that are lost.
func (g *Game) Quality() (ping time.Duration, loss float32) {
	if g.state == nil {
		return 0, 0
	}
	return g.commands.roundTrip(), g.state.loss
}

// Silence returns for how long no snapshot has come.
func (g *Game) Silence() sim.Tick {
	if g.state == nil {
		return 0
	}
	return g.state.silence
}

// Err returns why the game has ended, in words for the player, or nil.
func (g *Game) Err() error { return g.err }

// Close leaves the server. Plugins that have panicked on it are switched on again.
func (g *Game) Close() {
	g.end(errors.New("you have left"))
	if g.reenablePlugins != nil {
		g.reenablePlugins()
		g.reenablePlugins = nil
	}
}

func (g *Game) send(m protocol.Message) { g.conn.Send(m.Encode()) }

// end closes the connection. Only the first reason is kept.
func (g *Game) end(why error) {
	if g.err == nil {
		g.err = why
		g.conn.Close("left")
	}
}
