package server

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/sim"
)

const (
	maxMembersForKillFeed = 16 // with more clients, kills are not announced; with more members, kills among bots are not
	maxNamed              = 3  // names in one line about who joined or left
	maxQueuedChat         = 16 // lines, beyond which players' chat is dropped; the server's own lines get as many again
	scoreTicksPerMember   = 1  // the interval between score updates grows with the members
	clientsPerRosterTick  = 4  // the interval between membership updates, or lines of chat, grows with the clients
)

// broadcastQueue holds the roster changes and chat that every client is to get. The more clients there are, the longer
// they are batched.
type broadcastQueue struct {
	gone         []int // seats
	joined, left []string
	lines        []protocol.Chat

	nextMembers, nextScores serverTick
	chatLimiter             rateLimiter
}

func (b *broadcastQueue) noteLeave(m protocol.Member) {
	b.gone = append(b.gone, m.Seat)
	b.left = append(b.left, m.Name)
}

// queueChat adds a line of chat, if there is room.
func (b *broadcastQueue) queueChat(name, text string) (said bool) {
	if len(b.lines) >= 2*maxQueuedChat || len(b.lines) >= maxQueuedChat && name != "" {
		return false
	}
	b.lines = append(b.lines, protocol.Chat{Name: name, Text: protocol.Plain(text, protocol.MaxChatLength)})
	return true
}

// queueUrgent adds a line of the server's own, however many are waiting, and ahead of all but the first few.
func (b *broadcastQueue) queueUrgent(text string) {
	const maxAhead = 2
	b.lines = slices.Insert(b.lines, min(len(b.lines), maxAhead), protocol.Chat{Text: protocol.Plain(text, protocol.MaxChatLength)})
}

func (b *broadcastQueue) announceNames(names []string, did string) {
	if len(names) > maxNamed {
		b.queueChat("", fmt.Sprintf("%s and %d others %s", names[0], len(names)-1, did))
	} else if len(names) > 0 {
		b.queueChat("", strings.Join(names, ", ")+" "+did)
	}
}

func (s *Server) handleChat(c *client, text string) {
	text = protocol.Plain(text, protocol.MaxChatLength)
	if text == "" || !c.listed {
		return
	}
	said := c.lines.allow(chatRate, s.now) && s.broadcasts.queueChat(c.member.Name, text)
	if said {
		s.log.Info("chat", "name", c.member.Name, "text", text)
	} else if !c.chatWarned {
		c.send(protocol.Message{Chat: &protocol.Chat{Text: "That was not passed on: too much is being said. Wait a moment."}}.Encode())
	}
	c.chatWarned = !said
}

// announceDeath adds a line to the kill feed. In a crowd, it leaves out what happens among bots.
func (s *Server) announceDeath(d sim.Death) {
	if len(s.seated) > maxMembersForKillFeed {
		return
	}
	isCrowded := len(s.seated)+len(s.round.bots) > maxMembersForKillFeed
	switch victim, killer := s.memberOf(d.Player), s.memberOf(d.By); {
	case victim.Name == "":
	case isCrowded && victim.Bot && (killer.Bot || killer.Name == ""):
	case killer.Name == "" || killer.Player == victim.Player:
		s.broadcasts.queueChat("", victim.Name+" died")
	default:
		s.broadcasts.queueChat("", killer.Name+" killed "+victim.Name)
	}
}

// flushBroadcasts sends the roster changes and lines of chat that are due.
func (s *Server) flushBroadcasts() {
	b := &s.broadcasts
	clients := serverTick(len(s.seated))
	if s.now >= b.nextMembers && s.broadcastRoster(s.now >= b.nextScores) {
		b.nextMembers = s.now + clients/clientsPerRosterTick
	}
	for len(b.lines) > 0 && b.chatLimiter.allow(rate{every: min(clients/clientsPerRosterTick, second/2), burst: 8}, s.now) {
		s.broadcast(protocol.Message{Chat: &b.lines[0]})
		s.config.Recorder.Chat(b.lines[0])
		b.lines = slices.Delete(b.lines, 0, 1)
	}
}

func (s *Server) broadcastRoster(withScores bool) (sent bool) {
	b := &s.broadcasts
	var members []protocol.Member
	var scores []protocol.Score
	for e := range s.entries() {
		switch {
		case !e.listed || e.member == e.lastBroadcast:
		case e.member.Name != e.lastBroadcast.Name || e.member.Player != e.lastBroadcast.Player:
			members = append(members, e.member)
			e.lastBroadcast = e.member
			b.gone = slices.DeleteFunc(b.gone, func(seat int) bool { return seat == e.member.Seat })
		case withScores:
			scores = append(scores, e.member.Score())
			e.lastBroadcast = e.member
		}
	}
	if len(members)+len(scores)+len(b.gone) == 0 {
		return false
	}
	s.broadcast(protocol.Message{Roster: &protocol.Roster{Members: members, Scores: scores, Gone: b.gone}})
	if scores != nil {
		b.nextScores = s.now + scoreTicksPerMember*serverTick(len(s.seated)+len(s.round.bots))
	}
	b.announceNames(b.joined, "joined")
	b.announceNames(b.left, "left")
	b.gone = nil
	b.joined = nil
	b.left = nil
	return true
}

func (s *Server) sendWholeRoster(to *client) {
	var roster protocol.Roster
	for e := range s.entries() {
		if e.listed {
			roster.Members = append(roster.Members, e.member)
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
