// Package server runs matches for remote players. It is authoritative: clients send only commands.
//
// One goroutine owns the world and every client. In each tick it accepts clients, reads their messages, plays
// their commands, steps the world, and sends snapshots. Nothing in a tick waits for the network.
package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"net/netip"
	"time"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/internal/net/transport"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

// DefaultSeats is how many a server takes, players and spectators together, unless it is told.
const DefaultSeats = 256

const (
	tickTime         = time.Second / sim.TicksPerSecond
	idlePollInterval = 100 * time.Millisecond // between an empty server's checks for new connections
	maxCatchUp       = time.Second / 2        // of lateness that is made up for by stepping faster
)

// Config configures a server. The server owns the host and the map: no other goroutine may use them.
type Config struct {
	Host       *host.Host
	Map        *maps.Map
	Address    string
	Identity   tls.Certificate
	Mode       sim.Mode // Coop, in place of Solo
	Goal       int32
	Difficulty sim.Difficulty
	Options    match.Options
	Bots       int     // who play beside the clients, in the seats that those leave free
	Seed       *uint64 // of every round; nil for a new one each time
	Password   string
	MaxSeats   int          // 0 for DefaultSeats
	PerAddress int          // the most seats for one address; 0 for DefaultPerAddress
	Log        *slog.Logger // optional

	// Recorder is optional, and the caller must close it. MapName is the name by which the map was loaded.
	Recorder *replay.Recorder
	MapName  string

	// OnTick is optional. It is called after each step, on the server's goroutine. Tick 1 begins a round.
	OnTick func(*sim.World, []sim.Event)
}

// Server is a listening game server. Except for Addr and Fingerprint, its methods are not safe for concurrent use.
type Server struct {
	config   Config
	log      *slog.Logger
	listener *transport.Listener
	build    protocol.Build
	mapSum   string
	schema   *replication.Schema

	now   serverTick
	clock func() time.Time // the wall clock, for timeouts
	round round

	connecting      []*client // clients that have yet to be admitted, oldest first
	seated          []*client // admitted clients, oldest first
	passwordRetryAt map[netip.Prefix]serverTick
	helloBytes      int // bytes of hellos that this tick has read
	broadcasts      broadcastQueue
	stats           loadStats

	received protocol.Commands // scratch, like the next
	packet   []byte
}

// serverTick counts a server's ticks, through all its rounds.
type serverTick int64

const second serverTick = sim.TicksPerSecond

// Listen opens the server's address.
func Listen(config Config) (s *Server, err error) {
	config.MaxSeats = cmp.Or(config.MaxSeats, DefaultSeats)
	config.Mode = cmp.Or(config.Mode, sim.Coop)
	config.PerAddress = cmp.Or(config.PerAddress, DefaultPerAddress)
	s = &Server{
		config: config, log: cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		mapSum: protocol.MapSum(config.Map), clock: time.Now, passwordRetryAt: map[netip.Prefix]serverTick{},
	}
	if err := config.Options.Check(config.Host.Rules); err != nil {
		return nil, err
	}
	s.build, err = protocol.BuildOf(config.Host)
	if err != nil {
		return nil, err
	}
	s.schema, err = replication.SchemaOf(config.Host.Rules)
	if err != nil {
		return nil, err
	}
	s.listener, err = transport.Listen(config.Address, config.Identity, s.log)
	if err != nil {
		return nil, err
	}
	s.log.Info(listening, "address", s.Addr().String(), "fingerprint", s.Fingerprint(), "map", config.Map.Name,
		"seats", config.MaxSeats, "per_address", config.PerAddress, "bots", config.Bots, "password", config.Password != "")
	if err := s.beginRound(); err != nil {
		s.listener.Close(stopped)
		return nil, err
	}
	return s, nil
}

const (
	listening = "listening" // the log's first message
	stopped   = "the server has stopped"
)

// Addr returns the address at which the server listens.
func (s *Server) Addr() net.Addr { return s.listener.Addr() }

// Fingerprint returns the fingerprint of the server's key.
func (s *Server) Fingerprint() string { return s.listener.Fingerprint() }

// Counters returns the server's datagram totals.
func (s *Server) Counters() transport.Counters { return s.listener.Counters() }

// World returns the simulation of the current round.
func (s *Server) World() *sim.World { return s.round.world }

// Run plays in real time until the context ends. Then it closes the server, as Close does. The match is paused while no
// client is seated.
func (s *Server) Run(ctx context.Context) (err error) {
	defer func() {
		s.Close()
		s.stats.endSpan()
		s.log.Info("stopped", s.stats.whole.logAttrs()...)
	}()
	for next := time.Now(); ctx.Err() == nil && err == nil; time.Sleep(time.Until(next)) {
		began := time.Now()
		next = next.Add(tickTime)
		if began.Sub(next) > maxCatchUp {
			next = began
		}
		s.serviceClients()
		if len(s.seated) > 0 {
			err = s.runMatch()
			s.stats.recordTick(began, len(s.seated), s.log)
		} else {
			s.stats.endSpan()
			if len(s.connecting) == 0 {
				next = began.Add(idlePollInterval)
				s.now += serverTick(idlePollInterval/tickTime) - 1
			}
		}
	}
	return err
}

// Step plays one tick at once, for a caller that keeps the time itself in place of Run, and then calls Close.
func (s *Server) Step() error {
	s.serviceClients()
	return s.runMatch()
}

// Close tells the clients that the server has stopped, and waits for its goroutines to end.
func (s *Server) Close() { s.listener.Close(stopped) }

// serviceClients is the part of a tick that accepts, reads and drops clients, and sends the roster and chat.
func (s *Server) serviceClients() {
	s.now++
	now := s.clock()
	s.acceptClients(now)
	for _, c := range s.seated {
		s.receive(c, now)
	}
	s.dropClients()
	s.flushBroadcasts()
}
