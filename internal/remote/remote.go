// Package remote is a match on a server, as a client has it: its own player predicted, and all else a moment ago.
package remote

import (
	"context"
	"errors"
	"time"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/protocol"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

// Config says whom to join, and as whom.
type Config struct {
	Address, Name, Password string
	Watch                   bool
	Build                   protocol.Build
	Trust                   func(fingerprint string) error // as for link.Dial
}

// Game is a seat on a server. It is for one goroutine.
type Game struct {
	Round       protocol.Round
	Map         *maps.Map
	Player      sim.Entity    // nobody for a spectator, and until the first snapshot
	Before, Now *sim.Snapshot // the last two ticks; a plugin may rely on the player's core components in both
	Members     []protocol.Member
}

// Join connects, and waits to be let in. It touches no plugin, so it can run on a goroutine of its own.
func Join(context.Context, Config) (*Game, error) { return nil, errors.New("not yet written") }

// Waiting returns the name of the map of a round that has yet to be entered, as after Join.
func (g *Game) Waiting() (mapName string, waiting bool) { return "", false }

// Enter begins that round, with the map of that name. It fails if the map differs from the server's.
func (g *Game) Enter(*host.Host, *maps.Map) error { return nil }

// Pace returns how many ticks to play in a tick of real time, so as to keep in step with the server. It is near 1.
func (g *Game) Pace() float32 { return 1 }

// Step sends a command and plays a tick. It returns the events to be shown, which are good until the next.
func (g *Game) Step(sim.Command) []sim.Event { return nil }

// Collision returns the world's solid matter.
func (g *Game) Collision() *sim.Collision { return nil }

// LookFrom tells the server where a spectator's eye is.
func (g *Game) LookFrom(sim.Place) {}

// Say sends a line of chat.
func (g *Game) Say(string) {}

// Heard returns, once, the lines that have come.
func (g *Game) Heard() []protocol.Chat { return nil }

// Watch asks to be a spectator, or a player again.
func (g *Game) Watch(bool) {}

// Quality returns the round trip, and the share of snapshots that are lost.
func (g *Game) Quality() (ping time.Duration, loss float32) { return 0, 0 }

// Err returns why the game has ended, in words for the player, or nil.
func (g *Game) Err() error { return nil }

// Close leaves the server.
func (g *Game) Close() {}
