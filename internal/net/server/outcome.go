package server

import (
	"cmp"
	"fmt"

	"github.com/flinch-game/flinch/sim"
)

// endOnTime gives a round that has run out of ticks to the side that leads, if it has a rival.
func (r *round) endOnTime() {
	if r.world.ModeRules().SidesCompete() && sim.Players.Count(r.world) > 1 {
		r.world.EndMatch(r.world.Leader())
	}
}

// warnOfNoEnemies tells the players of a co-op round that has had no enemy so far why it does not end.
func (s *Server) warnOfNoEnemies() {
	if m := s.round.world.Match(); m.Mode == sim.Coop && m.Outcome == sim.Undecided && !m.Contested && !m.Scripted {
		s.broadcasts.queueChat("", "No enemies are here to clear. Explore, or play this map in another mode.")
	}
}

// announceOutcome sends the final scores, and tells the clients and the log who has won.
func (s *Server) announceOutcome() {
	match := s.round.world.Match()
	winner := s.nameOfSide(match.Winner)
	var result string
	switch {
	case winner != "":
		result = winner + " wins"
	case match.Outcome == sim.Won:
		result = "The round is won"
	case match.Outcome == sim.Lost:
		result = "The round is lost"
	case match.Outcome == sim.Drawn:
		result = "The round is drawn"
	default:
		result = "Time is up"
	}
	s.log.Info("decided", "result", result, "winner", winner, "tick", s.round.decidedAt)
	s.broadcastRoster(true)
	s.broadcasts.queueUrgent(fmt.Sprintf("%s. The next round begins in %d seconds.", result, intermission/sim.TicksPerSecond))
}

// nameOfSide returns the name of a team or a player, or "" for nobody.
func (s *Server) nameOfSide(side sim.Side) string {
	if side == (sim.Side{}) {
		return ""
	}
	return cmp.Or(s.round.world.TeamInfo(side.Team).Name, s.memberOf(side.Player).Name, "A player who has left")
}
