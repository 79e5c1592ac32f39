package server

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/internal/net/transport"
	"github.com/flinch-game/flinch/sim"
)

const (
	loadTimeout        = 3 * time.Minute // a slow machine takes long to light a map
	commandTimeout     = time.Minute
	maxReceivesPerTick = 64      // messages and datagrams of one client
	maxMessageBytes    = 2 << 10 // after the hello; it is twice the longest line of chat
)

// These are the rate limits of one client. An honest one sends a datagram every two ticks.
var (
	datagramRate = rate{every: 1, burst: 2 * maxReceivesPerTick}
	messageRate  = rate{every: second / 10, burst: 100}
	chatRate     = rate{every: second, burst: 5}
)

var (
	errNotReady = errors.New("the map took too long to load")
	errSilent   = errors.New("no commands have reached the server for a minute; is UDP blocked?")
	errFlood    = errors.New("too many messages were sent to the server")
)

// client is one connection, from its handshake on.
type client struct {
	rosterEntry

	conn       *transport.Conn
	origin     netip.Prefix // of its address
	seatedAt   time.Time
	deadline   time.Time // by which its next message must arrive
	dropReason error     // non-nil once it is to be dropped

	wantsToSpectate bool       // it takes effect at nextRoleChange at the earliest
	nextRoleChange  serverTick // when it may next switch between playing and spectating
	chatWarned      bool       // whether it has been told that it chats too much
	debt            int        // bytes of messages that its snapshots have yet to make room for

	datagrams, messages, lines rateLimiter

	clientRound
}

// clientRound is a client's state in one round.
type clientRound struct {
	sender      *replication.Sender // nil until the client has loaded the map
	begun       bool                // whether it has had its first snapshot
	snapshotDue bool                // whether the latest snapshot has yet to be written to it
	viewer      replication.Viewer  // for that snapshot
	commands    commandQueue
	eye         sim.Place // where a spectator is, and where any client looks
	score       sim.Score
	deadFor     sim.Tick
}

func (c *client) isInRound() bool { return c.sender != nil }

// rate is a rate limit: one action in every so many ticks, with a burst that can be saved up.
type rate struct{ every, burst serverTick }

// rateLimiter is a token bucket, stored as the tick at which it will be full again.
type rateLimiter serverTick

func (a *rateLimiter) allow(r rate, now serverTick) (allowed bool) {
	next := max(serverTick(*a), now) + r.every
	if next > now+r.burst*r.every {
		return false
	}
	*a = rateLimiter(next)
	return true
}

// receive handles what a seated client has sent.
func (s *Server) receive(c *client, now time.Time) {
	for range maxReceivesPerTick {
		m, ok := c.conn.Receive()
		switch {
		case !ok:
			c.dropReason = cmp.Or(c.conn.Err(), c.timeoutError(now))
			return
		case m.Reliable && !c.messages.allow(messageRate, s.now):
			c.dropReason = errFlood
		case m.Reliable:
			c.dropReason = s.handleMessage(c, m.Data, now)
		case c.datagrams.allow(datagramRate, s.now):
			c.dropReason = s.handleCommands(c, m.Data, now)
		}
		if c.dropReason != nil {
			return
		}
	}
	c.dropReason = c.timeoutError(now)
}

func (c *client) timeoutError(now time.Time) error {
	switch {
	case now.Before(c.deadline):
		return nil
	case c.sender == nil:
		return errNotReady
	}
	return errSilent
}

func (s *Server) handleMessage(c *client, data []byte, now time.Time) error {
	if len(data) > maxMessageBytes {
		return protocol.ErrGarbled
	}
	m, err := protocol.Decode(data)
	switch {
	case err != nil:
		return err
	case m.Ready != nil:
		if m.Ready.Number != s.round.Number || c.sender != nil {
			return nil // another round has begun meanwhile
		}
		if !protocol.SameMap(m.Ready.MapSum, s.mapSum) {
			return fmt.Errorf("your map %q differs from the server's", s.round.Map)
		}
		c.deadline = now.Add(commandTimeout)
		s.enterRound(c)
	case m.Chat != nil:
		s.handleChat(c, m.Chat.Text)
	case m.Watch != nil:
		c.wantsToSpectate = *m.Watch
	case m.Echo != nil:
		c.send(protocol.Message{Echo: m.Echo}.Encode())
	default:
		return protocol.ErrGarbled
	}
	return nil
}

func (s *Server) handleCommands(c *client, data []byte, now time.Time) error {
	received := &s.received
	if err := received.Read(data); err != nil {
		return err
	}
	if received.Round != s.round.Number || c.sender == nil {
		return nil
	}
	c.deadline = now.Add(commandTimeout)
	c.sender.Ack(received.Ack)
	for _, command := range received.List {
		if c.commands.add(command) {
			c.eye = sim.Place{At: geom.V(sane(received.Eye.X), sane(received.Eye.Y), sane(received.Eye.Z)), Yaw: sane(command.Yaw), Pitch: sane(command.Pitch)}
		}
	}
	return nil
}

// sane returns x, or 0 if it is too large to be a length or an angle in any map, or is NaN.
func sane(x float32) float32 {
	const largest = 1e6
	if x > -largest && x < largest {
		return x
	}
	return 0
}

// send sends a reliable message, and charges its bytes to the budget of the client's next snapshots.
func (c *client) send(data []byte) {
	const headers = 80 // bytes, of IP, TCP and TLS
	c.conn.Send(data)
	c.debt += len(data) + headers
}
