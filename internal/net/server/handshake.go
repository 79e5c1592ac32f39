package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/transport"
)

const (
	helloTimeout         = 10 * time.Second
	maxHelloBytesPerTick = 48 << 10 // further hellos wait for the next tick
	passwordRetryDelay   = second   // after a wrong password, the next hello from that address waits this long
)

var errNoHello = errors.New("the server was not greeted in time")

// acceptClients accepts new connections, and admits or refuses those that have sent a hello.
func (s *Server) acceptClients(now time.Time) {
	for conn := s.listener.Accept(); conn != nil; conn = s.listener.Accept() {
		s.connecting = append(s.connecting, &client{conn: conn, origin: transport.Origin(conn.Addr()), deadline: now.Add(helloTimeout)})
	}
	maps.DeleteFunc(s.passwordRetryAt, func(_ netip.Prefix, until serverTick) bool { return until <= s.now })
	s.helloBytes = 0
	s.connecting = slices.DeleteFunc(s.connecting, func(c *client) bool {
		seated, err := s.readHello(c, now)
		if err != nil {
			s.refuse(c, err)
		}
		return seated || err != nil
	})
	s.limitConnecting()
}

func (s *Server) refuse(c *client, why error) {
	c.conn.Close(why.Error())
	s.log.Info("refused", "address", c.conn.Addr().String(), "reason", protocol.Plain(why.Error(), maxReasonLength))
}

func (s *Server) readHello(c *client, now time.Time) (seated bool, err error) {
	if err := c.conn.Err(); err != nil {
		return false, err
	}
	if now.After(c.deadline) {
		return false, errNoHello
	}
	if s.helloBytes >= maxHelloBytesPerTick || s.passwordRetryAt[c.origin] > s.now {
		return false, nil
	}
	arrived, ok := c.conn.Receive()
	if !ok || !arrived.Reliable {
		return false, nil
	}
	s.helloBytes += len(arrived.Data)
	m, err := protocol.Decode(arrived.Data)
	if err != nil || m.Hello == nil {
		return false, protocol.ErrGarbled
	}
	err = s.admit(c, m.Hello, now)
	return err == nil, err
}

// admit gives a client a seat, or returns why it cannot have one.
func (s *Server) admit(c *client, hello *protocol.Hello, now time.Time) error {
	if err := s.checkPassword(hello.Password, c.origin); err != nil {
		return err
	}
	if err := s.build.Admit(hello.Build); err != nil {
		return err
	}
	if err := s.makeRoom(c, now); err != nil {
		return err
	}
	s.takeSeatFromBot()
	c.member = protocol.Member{Seat: s.freeSeat(), Name: s.freeName(hello.Name)}
	c.wantsToSpectate = hello.Watch
	s.seated = append(s.seated, c)
	c.seatedAt = now
	c.deadline = now.Add(loadTimeout)
	s.log.Info("joining", "name", c.member.Name, "address", c.conn.Addr().String())
	s.sendRound(c)
	return nil
}

func (s *Server) checkPassword(given string, from netip.Prefix) error {
	// Comparing hashes keeps the password's length secret too.
	wanted := sha256.Sum256([]byte(s.config.Password))
	got := sha256.Sum256([]byte(given))
	switch {
	case s.config.Password == "" || subtle.ConstantTimeCompare(wanted[:], got[:]) == 1:
		return nil
	case given == "":
		return protocol.ErrNeedsPassword
	}
	s.passwordRetryAt[from] = s.now + passwordRetryDelay
	return protocol.ErrWrongPassword
}

func (s *Server) freeSeat() int {
	taken := make([]bool, s.config.MaxSeats)
	for e := range s.entries() {
		taken[e.member.Seat] = true
	}
	return slices.Index(taken, false)
}

// freeName returns a plain name that nobody has, in any letter case.
func (s *Server) freeName(requested string) string {
	requested = protocol.Plain(requested, protocol.MaxNameLength)
	if requested == "" {
		requested = "Player"
	}
	taken := make(map[string]bool, len(s.seated))
	for e := range s.entries() {
		taken[strings.ToLower(e.member.Name)] = true
	}
	name := requested
	for n := 2; taken[strings.ToLower(name)]; n++ {
		suffix := " " + strconv.Itoa(n)
		name = protocol.Plain(requested, protocol.MaxNameLength-len(suffix)) + suffix
	}
	return name
}

const maxReasonLength = 400 // characters

// dropClients frees the seats of the clients that have left or have a dropReason.
func (s *Server) dropClients() {
	s.seated = slices.DeleteFunc(s.seated, func(c *client) bool {
		if c.dropReason == nil {
			return false
		}
		c.conn.Close(c.dropReason.Error())
		s.despawnPlayer(c)
		if c.listed {
			s.broadcasts.noteLeave(c.member)
		}
		s.log.Info("left", "name", c.member.Name, "address", c.conn.Addr().String(), "reason", protocol.Plain(c.dropReason.Error(), maxReasonLength))
		return true
	})
}
