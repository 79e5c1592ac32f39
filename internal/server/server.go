// Package server runs matches for remote players. It trusts nothing of theirs but commands.
package server

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

// Config is what a server is made of. Its host and its map are its own: no other goroutine may use them.
type Config struct {
	Host       *host.Host
	Map        *maps.Map
	Address    string
	Identity   tls.Certificate
	Mode       sim.Mode
	Goal       int32
	Difficulty sim.Difficulty
	Seed       *uint64 // of every round; nil for a new one each time
	Password   string
	MostSeats  int
	Log        *slog.Logger

	// OnTick is optional. It is called after each step, on the server's goroutine. Tick 1 begins a round.
	OnTick func(*sim.World, []sim.Event)
}

// Server is one that listens.
type Server struct{}

// Listen opens the server's address.
func Listen(Config) (*Server, error) { return nil, errors.New("not yet written") }

// Addr returns where it listens.
func (s *Server) Addr() net.Addr { return nil }

// Run plays in real time until the context ends. Then it tells its clients, and returns when nothing of it is left.
func (s *Server) Run(context.Context) error { return nil }
