package remote

import (
	"fmt"
	"strings"

	"github.com/flinch-game/flinch/internal/net/protocol"
)

// These limit what a server can make a client store or do.
const (
	maxMessagesPerStep = 1024 // the rest wait for the next step
	maxChatLines       = 64   // that have not been collected
	maxMapName         = 100
)

// receive handles the messages that have arrived, and notices if the connection has ended.
func (g *Game) receive() {
	ended := g.conn.Err()
	for n := 0; n < maxMessagesPerStep && g.err == nil; n++ {
		m, ok := g.conn.Receive()
		if !ok {
			break
		}
		var err error
		if m.Reliable {
			err = g.handleMessage(m.Data)
		} else if g.isInRound() && len(m.Data) > 0 && m.Data[0] == g.Round.Number {
			err = g.state.readPacket(m.Data[1:])
		}
		if err != nil {
			g.end(fmt.Errorf("the server makes no sense: %w", err))
		}
	}
	if ended != nil {
		g.end(ended)
	}
}

func (g *Game) isInRound() bool { return g.state != nil && !g.waiting }

func (g *Game) handleMessage(data []byte) error {
	switch m, err := protocol.Decode(data); {
	case err != nil:
		return err
	case m.Bulk != nil && g.isInRound():
		return g.state.receiver.Read(m.Bulk)
	case m.Round != nil:
		return g.awaitRound(*m.Round)
	case m.Echo != nil:
		g.commands.recordRoundTrip(g.commands.sequence + 1 - *m.Echo) // this step's command has yet to be added
	case m.Roster != nil:
		g.Members = m.Roster.Apply(g.Members)
	case m.Chat != nil:
		line := protocol.Chat{Name: protocol.Plain(m.Chat.Name, protocol.MaxNameLength), Text: protocol.Plain(m.Chat.Text, protocol.MaxChatLength)}
		g.chat = append(g.chat[max(0, len(g.chat)+1-maxChatLines):], line)
	}
	return nil
}

// awaitRound records a new round. Its map must be a bare name, so that a server cannot choose a file to be read.
func (g *Game) awaitRound(r protocol.Round) error {
	r.Map = protocol.Plain(r.Map, maxMapName)
	if r.Map == "" || strings.ContainsAny(r.Map, `/\:`) {
		return fmt.Errorf("%q is not the name of a map", r.Map)
	}
	g.Round = r
	g.waiting = true
	return nil
}
