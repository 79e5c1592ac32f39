package states

import (
	"cmp"

	"github.com/flinch-game/flinch/sim"
)

// roundResult is how a shared match has ended for one viewer. It is also the event that is logged.
type roundResult struct {
	Outcome string `json:"outcome"` // won, lost or drawn; for a spectator, watched
	Winner  string `json:"winner"`  // the name of a team or a player, if one side has won
	Text    string `json:"text"`    // as the viewer is told
}

func (roundResult) EventName() string { return "result" }

// resultFor describes a decided match to a player, or with 0 to a spectator.
func resultFor(now *sim.Snapshot, player sim.Entity, names map[sim.Entity]string) roundResult {
	m := now.Match()
	r := roundResult{Outcome: "watched", Winner: cmp.Or(now.TeamInfo(m.Winner.Team).Name, names[m.Winner.Player])}
	outcome := sim.Undecided
	if player != 0 {
		outcome = sim.OutcomeFor(now, player)
		r.Outcome = map[sim.Outcome]string{sim.Won: "won", sim.Lost: "lost", sim.Drawn: "drawn"}[outcome]
	}
	switch {
	case m.Outcome == sim.Drawn:
		r.Text = "It is a draw"
	case outcome == sim.Won && m.Winner.Team != 0:
		r.Text = "Your team wins"
	case outcome == sim.Won && m.Winner.Player != 0:
		r.Text = "You win"
	case r.Winner != "":
		r.Text = r.Winner + " wins"
	case m.Winner != sim.Side{} || now.ModeRules().Versus: // The name is unknown, or an old replay has no winner.
		r.Text = "The round is over"
	default:
		r.Text = sharedResult(now)
	}
	return r
}

// sharedResult describes a match that the players have won or lost together.
func sharedResult(now *sim.Snapshot) string {
	m := now.Match()
	switch {
	case m.Outcome == sim.Lost && m.Contested:
		return "The enemies win"
	case m.Outcome == sim.Lost:
		return "The round is lost"
	case m.Mode == sim.Coop:
		return "All clear"
	}
	return "The players win"
}
