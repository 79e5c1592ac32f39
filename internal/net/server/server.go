// Package server runs matches for remote players. It trusts nothing of theirs but commands.
//
// One goroutine owns the world and every client. In each tick it lets clients in, hears them, plays their commands,
// steps the world, and writes to them. Nothing in a tick waits for the network.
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
	tickTime = time.Second / sim.TicksPerSecond
	napTime  = 100 * time.Millisecond // between an empty server's looks at the door
	mostLate = time.Second / 2        // that is made up for by stepping faster
)

// Config is what a server is made of. Its host and its map are its own: no other goroutine may use them.
type Config struct {
	Host       *host.Host
	Map        *maps.Map
	Address    string
	Identity   tls.Certificate
	Mode       sim.Mode // Coop, unless it is Deathmatch
	Goal       int32
	Difficulty sim.Difficulty
	Seed       *uint64 // of every round; nil for a new one each time
	Password   string
	MostSeats  int          // 0 for DefaultSeats
	PerAddress int          // the most seats for one address; 0 for DefaultPerAddress
	Log        *slog.Logger // optional

	// Recorder is optional, and is the caller's to close. MapName is that by which the map was loaded.
	Recorder *replay.Recorder
	MapName  string

	// OnTick is optional. It is called after each step, on the server's goroutine. Tick 1 begins a round.
	OnTick func(*sim.World, []sim.Event)
}

// Server is one that listens. But for Addr and Fingerprint, its methods are for one goroutine.
type Server struct {
	config   Config
	log      *slog.Logger
	listener *transport.Listener
	build    protocol.Build
	mapSum   string
	schema   *replication.Schema

	now   moment
	clock func() time.Time // for how long a client may keep it waiting
	round round

	callers  []*client // who have yet to be let in, the earliest first
	seated   []*client // likewise
	guesses  map[netip.Prefix]moment
	greeting int // bytes of hellos that this tick has read
	board    board
	meter    meter

	heard  protocol.Commands // scratch, like the next
	packet []byte
}

// moment counts a server's ticks, through all its rounds.
type moment int64

const second moment = sim.TicksPerSecond

// Listen opens the server's address.
func Listen(config Config) (s *Server, err error) {
	config.MostSeats, config.Mode = cmp.Or(config.MostSeats, DefaultSeats), cmp.Or(config.Mode, sim.Coop)
	config.PerAddress = cmp.Or(config.PerAddress, DefaultPerAddress)
	s = &Server{
		config: config, log: cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		mapSum: protocol.MapSum(config.Map), clock: time.Now, guesses: map[netip.Prefix]moment{},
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
		"seats", config.MostSeats, "per_address", config.PerAddress, "password", config.Password != "")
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

// Addr returns where it listens.
func (s *Server) Addr() net.Addr { return s.listener.Addr() }

// Fingerprint returns that of its key.
func (s *Server) Fingerprint() string { return s.listener.Fingerprint() }

// Counters returns the totals of its datagrams.
func (s *Server) Counters() transport.Counters { return s.listener.Counters() }

// World returns the present round's.
func (s *Server) World() *sim.World { return s.round.world }

// Run plays in real time until the context ends. Then it tells its clients, and returns when nothing of it is left.
// The match stands still while nobody is there.
func (s *Server) Run(ctx context.Context) (err error) {
	defer func() {
		s.Close()
		s.meter.lap()
		s.log.Info("stopped", s.meter.whole.figures()...)
	}()
	for next := time.Now(); ctx.Err() == nil && err == nil; time.Sleep(time.Until(next)) {
		began := time.Now()
		next = next.Add(tickTime)
		if began.Sub(next) > mostLate {
			next = began
		}
		s.attend()
		if len(s.seated) > 0 {
			err = s.play()
			s.meter.note(began, len(s.seated), s.log)
		} else {
			s.meter.lap()
			if len(s.callers) == 0 {
				next = began.Add(napTime)
				s.now += moment(napTime/tickTime) - 1
			}
		}
	}
	return err
}

// Step plays one tick at once, for a caller that keeps the time itself in place of Run, and then calls Close.
func (s *Server) Step() error {
	s.attend()
	return s.play()
}

// Close tells the clients that the server has stopped, and returns when nothing of it is left.
func (s *Server) Close() { s.listener.Close(stopped) }

// attend is the part of a tick that needs no match.
func (s *Server) attend() {
	s.now++
	now := s.clock()
	s.answerDoor(now)
	for _, c := range s.seated {
		s.hear(c, now)
	}
	s.seeOut()
	s.publish()
}
