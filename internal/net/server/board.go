package server

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/sim"
)

const (
	smallGame    = 16 // clients, up to which each kill is announced
	mostNamed    = 3  // in a line about who joined or left
	mostUnsent   = 16 // lines of chat, beyond which players are not heard; the server has as many again
	scoresEvery  = 1  // tick for each client, between two rosters of scores
	membersEvery = 4  // clients for each tick between two rosters of who is who, or two lines of chat
)

// board is the news that all are to be told. The more clients there are, the longer it is saved up.
type board struct {
	gone         []int // seats
	joined, left []string
	lines        []protocol.Chat

	nextMembers, nextScores moment
	chatter                 allowance
}

func (b *board) noteLeave(m protocol.Member) {
	b.gone, b.left = append(b.gone, m.Seat), append(b.left, m.Name)
}

// say adds a line of chat, if there is room.
func (b *board) say(name, text string) (said bool) {
	if len(b.lines) >= 2*mostUnsent || len(b.lines) >= mostUnsent && name != "" {
		return false
	}
	b.lines = append(b.lines, protocol.Chat{Name: name, Text: protocol.Plain(text, protocol.LongestChat)})
	return true
}

func (b *board) sayWho(names []string, did string) {
	if len(names) > mostNamed {
		b.say("", fmt.Sprintf("%s and %d others %s", names[0], len(names)-1, did))
	} else if len(names) > 0 {
		b.say("", strings.Join(names, ", ")+" "+did)
	}
}

func (s *Server) hearChat(c *client, text string) {
	text = protocol.Plain(text, protocol.LongestChat)
	if text == "" || !c.listed {
		return
	}
	said := c.lines.spend(chatRate, s.now) && s.board.say(c.member.Name, text)
	if said {
		s.log.Info("chat", "name", c.member.Name, "text", text)
	} else if !c.hushed {
		c.send(protocol.Message{Chat: &protocol.Chat{Text: "That was not passed on: too much is being said. Wait a moment."}}.Encode())
	}
	c.hushed = !said
}

func (s *Server) announceDeath(d sim.Death) {
	if len(s.seated) > smallGame {
		return
	}
	switch victim, killer := s.nameOf(d.Player), s.nameOf(d.By); {
	case victim == "":
	case killer == "" || killer == victim:
		s.board.say("", victim+" died")
	default:
		s.board.say("", killer+" killed "+victim)
	}
}

func (s *Server) nameOf(player sim.Entity) string {
	for _, c := range s.seated {
		if player != 0 && c.player() == player {
			return c.member.Name
		}
	}
	return ""
}

// publish sends what is due of the news.
func (s *Server) publish() {
	b, crowd := &s.board, moment(len(s.seated))
	if s.now >= b.nextMembers && s.publishRoster(s.now >= b.nextScores) {
		b.nextMembers = s.now + crowd/membersEvery
	}
	for len(b.lines) > 0 && b.chatter.spend(rate{every: min(crowd/membersEvery, second/2), burst: 8}, s.now) {
		s.broadcast(protocol.Message{Chat: &b.lines[0]})
		s.config.Recorder.Chat(b.lines[0])
		b.lines = slices.Delete(b.lines, 0, 1)
	}
}

func (s *Server) publishRoster(withScores bool) (sent bool) {
	b := &s.board
	var members []protocol.Member
	var scores []protocol.Score
	for _, c := range s.seated {
		switch {
		case !c.listed || c.member == c.told:
		case c.member.Name != c.told.Name || c.member.Player != c.told.Player:
			members, c.told = append(members, c.member), c.member
			b.gone = slices.DeleteFunc(b.gone, func(seat int) bool { return seat == c.member.Seat })
		case withScores:
			scores, c.told = append(scores, c.member.Score()), c.member
		}
	}
	if len(members)+len(scores)+len(b.gone) == 0 {
		return false
	}
	s.broadcast(protocol.Message{Roster: &protocol.Roster{Members: members, Scores: scores, Gone: b.gone}})
	if scores != nil {
		b.nextScores = s.now + scoresEvery*moment(len(s.seated))
	}
	b.sayWho(b.joined, "joined")
	b.sayWho(b.left, "left")
	b.gone = nil
	b.joined = nil
	b.left = nil
	return true
}

func (s *Server) sendWholeRoster(to *client) {
	var roster protocol.Roster
	for _, c := range s.seated {
		if c.listed {
			roster.Members = append(roster.Members, c.member)
		}
	}
	to.conn.Send(protocol.Message{Roster: &roster}.Encode())
}

func (s *Server) broadcast(m protocol.Message) {
	data := m.Encode()
	for _, c := range s.seated {
		if c.listed {
			c.send(data)
		}
	}
}
