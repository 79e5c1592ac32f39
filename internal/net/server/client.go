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
	readyWithin    = 3 * time.Minute // a slow machine takes long to light a map
	mostSilence    = time.Minute
	mostHeard      = 64      // messages and datagrams of one client in a tick
	longestMessage = 2 << 10 // bytes, after the hello: twice the longest line of chat
)

// How often a client may send what. It needs a datagram in two ticks.
var (
	datagramRate = rate{every: 1, burst: 2 * mostHeard}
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
	conn     *transport.Conn
	origin   netip.Prefix // of its address
	seatedAt time.Time
	deadline time.Time // for what it is to say next
	gone     error     // why its seat is to be freed

	member  protocol.Member
	listed  bool            // whether it has ever been ready, and so is on the roster
	told    protocol.Member // as the others know it
	watches bool            // its wish
	settled moment          // when that may next take effect
	hushed  bool            // whether it has been told that it chats too much
	debt    int             // bytes of messages that its snapshots have yet to make room for

	datagrams, messages, lines allowance

	stint
}

// stint is what a client has in one round.
type stint struct {
	sender   *replication.Sender // once it is ready
	begun    bool                // whether it has had its first snapshot
	owed     bool                // whether the latest has yet to be written to it
	viewer   replication.Viewer  // of that one
	commands queue
	eye      sim.Place // as a spectator
	score    sim.Score
	deadFor  sim.Tick
}

// rate is one in so many ticks, with some that can be saved up.
type rate struct{ every, burst moment }

// allowance is the moment at which all that was spent of a rate has been made up for.
type allowance moment

func (a *allowance) spend(r rate, now moment) (allowed bool) {
	next := max(moment(*a), now) + r.every
	if next > now+r.burst*r.every {
		return false
	}
	*a = allowance(next)
	return true
}

// hear takes what a seated client has sent.
func (s *Server) hear(c *client, now time.Time) {
	for range mostHeard {
		m, ok := c.conn.Receive()
		switch {
		case !ok:
			c.gone = cmp.Or(c.conn.Err(), c.overdue(now))
			return
		case m.Reliable && !c.messages.spend(messageRate, s.now):
			c.gone = errFlood
		case m.Reliable:
			c.gone = s.hearMessage(c, m.Data, now)
		case c.datagrams.spend(datagramRate, s.now):
			c.gone = s.hearCommands(c, m.Data, now)
		}
		if c.gone != nil {
			return
		}
	}
	c.gone = c.overdue(now)
}

func (c *client) overdue(now time.Time) error {
	switch {
	case now.Before(c.deadline):
		return nil
	case c.sender == nil:
		return errNotReady
	}
	return errSilent
}

func (s *Server) hearMessage(c *client, data []byte, now time.Time) error {
	if len(data) > longestMessage {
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
		c.deadline = now.Add(mostSilence)
		s.enter(c)
	case m.Chat != nil:
		s.hearChat(c, m.Chat.Text)
	case m.Watch != nil:
		c.watches = *m.Watch
	case m.Echo != nil:
		c.send(protocol.Message{Echo: m.Echo}.Encode())
	default:
		return protocol.ErrGarbled
	}
	return nil
}

func (s *Server) hearCommands(c *client, data []byte, now time.Time) error {
	heard := &s.heard
	if err := heard.Read(data); err != nil {
		return err
	}
	if heard.Round != s.round.Number || c.sender == nil {
		return nil
	}
	c.deadline = now.Add(mostSilence)
	c.sender.Ack(heard.Ack)
	for _, command := range heard.List {
		if c.commands.add(command) {
			c.eye = sim.Place{At: geom.V(sane(heard.Eye.X), sane(heard.Eye.Y), sane(heard.Eye.Z)), Yaw: sane(command.Yaw), Pitch: sane(command.Pitch)}
		}
	}
	return nil
}

// sane returns 0 for what is no length or angle in any map.
func sane(x float32) float32 {
	const largest = 1e6
	if x > -largest && x < largest {
		return x
	}
	return 0
}

// send sends a message, which the client's next snapshots pay for.
func (c *client) send(data []byte) {
	const headers = 80 // bytes, of IP, TCP and TLS
	c.conn.Send(data)
	c.debt += len(data) + headers
}
