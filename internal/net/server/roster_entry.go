package server

import (
	"iter"
	"slices"

	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/sim"
)

// maxDeparted is how many players a round remembers after they have left it.
const maxDeparted = 1024

// rosterEntry is what the roster holds of a client or a bot.
type rosterEntry struct {
	member        protocol.Member
	listed        bool            // whether it is on the roster yet, which a client is once it has been ready
	lastBroadcast protocol.Member // member, as the clients know it
}

func (e *rosterEntry) player() sim.Entity { return sim.Entity(e.member.Player) }

// updateScore reads the member's team and columns from the world. A spectator's stay as they are.
func (e *rosterEntry) updateScore(w *sim.World) {
	p := sim.Players.Get(w, e.player())
	if p == nil {
		return
	}
	e.member.Team = p.Team
	for i, column := range w.ModeRules().Columns {
		e.member.Columns[i] = column.Value(&w.Snapshot, e.player())
	}
}

// entries yields everyone who has a seat: the clients, and then the bots.
func (s *Server) entries() iter.Seq[*rosterEntry] {
	return func(yield func(*rosterEntry) bool) {
		for _, c := range s.seated {
			if !yield(&c.rosterEntry) {
				return
			}
		}
		for _, bot := range s.round.bots {
			if !yield(bot) {
				return
			}
		}
	}
}

// noteDeparture remembers a member whose player is about to be removed, since they may yet kill or win.
func (r *round) noteDeparture(m protocol.Member) {
	r.departed = append(r.departed[max(0, len(r.departed)+1-maxDeparted):], m)
	r.playersChanged = true
}

// memberOf returns the member who has or had a player in this round, or the zero value.
func (s *Server) memberOf(player sim.Entity) protocol.Member {
	if player == 0 {
		return protocol.Member{}
	}
	for e := range s.entries() {
		if e.player() == player {
			return e.member
		}
	}
	if i := slices.IndexFunc(s.round.departed, func(m protocol.Member) bool { return m.Player == uint64(player) }); i >= 0 {
		return s.round.departed[i]
	}
	return protocol.Member{}
}
