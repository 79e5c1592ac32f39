package remote

import (
	"fmt"
	"strings"

	"github.com/flinch-game/flinch/internal/net/protocol"
)

// What a server can make a client keep or do.
const (
	mostAtOnce     = 1024 // messages in a step
	mostLines      = 64   // of chat that nobody has asked for
	longestMapName = 100
)

// receive takes in what has arrived, and notices if the link has ended.
func (g *Game) receive() {
	ended := g.conn.Err()
	for n := 0; n < mostAtOnce && g.err == nil; n++ {
		m, ok := g.conn.Receive()
		if !ok {
			break
		}
		var err error
		if m.Reliable {
			err = g.read(m.Data)
		} else if g.isInRound() && len(m.Data) > 0 && m.Data[0] == g.Round.Number {
			err = g.stage.readPacket(m.Data[1:])
		}
		if err != nil {
			g.end(fmt.Errorf("the server makes no sense: %w", err))
		}
	}
	if ended != nil {
		g.end(ended)
	}
}

func (g *Game) isInRound() bool { return g.stage != nil && !g.waiting }

func (g *Game) read(data []byte) error {
	switch m, err := protocol.Decode(data); {
	case err != nil:
		return err
	case m.Bulk != nil && g.isInRound():
		return g.stage.receiver.Read(m.Bulk)
	case m.Round != nil:
		return g.await(*m.Round)
	case m.Echo != nil:
		g.outbox.timed(g.outbox.sequence + 1 - *m.Echo) // this step's command has yet to be added
	case m.Roster != nil:
		g.Members = m.Roster.Apply(g.Members)
	case m.Chat != nil:
		line := protocol.Chat{Name: protocol.Plain(m.Chat.Name, protocol.LongestName), Text: protocol.Plain(m.Chat.Text, protocol.LongestChat)}
		g.chat = append(g.chat[max(0, len(g.chat)+1-mostLines):], line)
	}
	return nil
}

// await takes note of a new round. Its map is only ever a name, so that a server cannot choose a file to be read.
func (g *Game) await(r protocol.Round) error {
	r.Map = protocol.Plain(r.Map, longestMapName)
	if r.Map == "" || strings.ContainsAny(r.Map, `/\:`) {
		return fmt.Errorf("%q is not the name of a map", r.Map)
	}
	g.Round, g.waiting = r, true
	return nil
}
