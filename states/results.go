package states

import (
	"fmt"

	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/sim"
)

func (s *soloSession) isNewBest() bool { return s.ranked && s.score.Beats(s.best) }

// headline returns the figure by which the match is ranked.
func (s *soloSession) headline(value, caption string) menu.Figure {
	figure := menu.Figure{Value: value, Caption: caption}
	if s.isNewBest() {
		figure.Badge = "NEW BEST"
	}
	return figure
}

func (s *soloSession) comparison(m sim.Match, best string) string {
	verb := "is"
	if s.isNewBest() {
		verb = "was"
	}
	return fmt.Sprintf("Your best on %s %s %s.", difficultyOf(m), verb, best)
}

func (s *soloSession) figures() []menu.Figure {
	score := s.score
	return []menu.Figure{
		timeFigure(score), {Value: fmt.Sprintf("%.0f%%", 100*s.client.Match.Score().Accuracy()), Caption: "ACCURACY"},
		{Value: grouped(score.Dodges), Caption: "DODGES"}, streakFigure(score),
	}
}

func timeFigure(score campaign.Score) menu.Figure {
	return menu.Figure{Value: fmt.Sprintf("%d:%02d", score.Seconds/60, score.Seconds%60), Caption: "TIME"}
}

func streakFigure(score campaign.Score) menu.Figure {
	return menu.Figure{Value: grouped(score.Streak), Caption: "STREAK"}
}
