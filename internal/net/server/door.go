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
	helloWithin  = 10 * time.Second
	mostGreeting = 48 << 10 // bytes of hellos, after which the rest wait for the next tick
	betweenGuess = second   // from a wrong password until the next from that address is looked at
)

var errNoHello = errors.New("the server was not greeted in time")

// answerDoor takes new connections, and seats or refuses those that have said hello.
func (s *Server) answerDoor(now time.Time) {
	for conn := s.listener.Accept(); conn != nil; conn = s.listener.Accept() {
		s.callers = append(s.callers, &client{conn: conn, origin: transport.Origin(conn.Addr()), deadline: now.Add(helloWithin)})
	}
	maps.DeleteFunc(s.guesses, func(_ netip.Prefix, until moment) bool { return until <= s.now })
	s.greeting = 0
	s.callers = slices.DeleteFunc(s.callers, func(c *client) bool {
		seated, err := s.greet(c, now)
		if err != nil {
			s.refuse(c, err)
		}
		return seated || err != nil
	})
	s.limitCallers()
}

func (s *Server) refuse(c *client, why error) {
	c.conn.Close(why.Error())
	s.log.Info("refused", "address", c.conn.Addr().String(), "reason", protocol.Plain(why.Error(), longestReason))
}

func (s *Server) greet(c *client, now time.Time) (seated bool, err error) {
	if err := c.conn.Err(); err != nil {
		return false, err
	}
	if now.After(c.deadline) {
		return false, errNoHello
	}
	if s.greeting >= mostGreeting || s.guesses[c.origin] > s.now {
		return false, nil
	}
	arrived, ok := c.conn.Receive()
	if !ok || !arrived.Reliable {
		return false, nil
	}
	s.greeting += len(arrived.Data)
	m, err := protocol.Decode(arrived.Data)
	if err != nil || m.Hello == nil {
		return false, protocol.ErrGarbled
	}
	err = s.seat(c, m.Hello, now)
	return err == nil, err
}

// seat lets a caller in, or returns why not.
func (s *Server) seat(c *client, hello *protocol.Hello, now time.Time) error {
	if err := s.checkPassword(hello.Password, c.origin); err != nil {
		return err
	}
	if err := s.build.Admit(hello.Build); err != nil {
		return err
	}
	if err := s.makeRoom(c, now); err != nil {
		return err
	}
	c.member = protocol.Member{Seat: s.freeSeat(), Name: s.freeName(hello.Name)}
	c.watches, s.seated = hello.Watch, append(s.seated, c)
	c.seatedAt = now
	c.deadline = now.Add(readyWithin)
	s.log.Info("joining", "name", c.member.Name, "address", c.conn.Addr().String())
	s.invite(c)
	return nil
}

func (s *Server) checkPassword(given string, from netip.Prefix) error {
	wanted, got := sha256.Sum256([]byte(s.config.Password)), sha256.Sum256([]byte(given)) // so that its length stays secret too
	switch {
	case s.config.Password == "" || subtle.ConstantTimeCompare(wanted[:], got[:]) == 1:
		return nil
	case given == "":
		return protocol.ErrNeedsPassword
	}
	s.guesses[from] = s.now + betweenGuess
	return protocol.ErrWrongPassword
}

func (s *Server) freeSeat() int {
	taken := make([]bool, s.config.MostSeats)
	for _, c := range s.seated {
		taken[c.member.Seat] = true
	}
	return slices.Index(taken, false)
}

// freeName returns a plain name that nobody has, in any letter case.
func (s *Server) freeName(wish string) string {
	wish = protocol.Plain(wish, protocol.LongestName)
	if wish == "" {
		wish = "Player"
	}
	taken := make(map[string]bool, len(s.seated))
	for _, c := range s.seated {
		taken[strings.ToLower(c.member.Name)] = true
	}
	name := wish
	for n := 2; taken[strings.ToLower(name)]; n++ {
		suffix := " " + strconv.Itoa(n)
		name = protocol.Plain(wish, protocol.LongestName-len(suffix)) + suffix
	}
	return name
}

const longestReason = 400 // characters

// seeOut frees the seats of those who have left or been dropped.
func (s *Server) seeOut() {
	s.seated = slices.DeleteFunc(s.seated, func(c *client) bool {
		if c.gone == nil {
			return false
		}
		c.conn.Close(c.gone.Error())
		s.bench(c)
		if c.listed {
			s.board.noteLeave(c.member)
		}
		s.log.Info("left", "name", c.member.Name, "address", c.conn.Addr().String(), "reason", protocol.Plain(c.gone.Error(), longestReason))
		return true
	})
}
