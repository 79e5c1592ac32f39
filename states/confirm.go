package states

import (
	"slices"

	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/sim"
)

// minSecondsAtStake is how long a match without a score must have lasted for its loss to be worth a question.
const minSecondsAtStake = 10

// confirmed wraps a menu item so that it asks for confirmation whenever loss describes something that would be lost.
func (s *screen) confirmed(item menu.Item, loss func() string) menu.Item {
	do := item.Do
	item.Do = func() {
		text := loss()
		if text == "" {
			do()
			return
		}
		s.Confirm(item.Label, text, do)
	}
	return item
}

// soloLoss describes what leaving the solo match would lose, or returns "".
func (s *soloSession) soloLoss() string {
	m := s.client.Match
	switch score := m.Score(); {
	case m.Now.Match().Outcome != sim.Undecided:
		return ""
	case m.Now.Tick().Seconds() < minSecondsAtStake && score.Kills+score.Dodges == 0:
		return ""
	case m.Now.Match().Endless():
		return "This run ends here, with the score that it has now."
	}
	return "What you have done on this map will be lost."
}

// onlineLoss describes what leaving the server would lose, or returns "".
func (s *onlineSession) onlineLoss() string {
	hasScored := func(m protocol.Member) bool { return m.Seat == s.Round.Seat && m.Columns != [sim.MaxColumns]int32{} }
	isGuest := func(m protocol.Member) bool { return m.Seat != s.Round.Seat && !m.Bot }
	switch {
	case s.hosting != nil && slices.ContainsFunc(s.Members, isGuest):
		return "The game ends for everyone who has joined you."
	case slices.ContainsFunc(s.Members, hasScored):
		return "Your score in this round will be lost."
	}
	return ""
}
