package states

import (
	"fmt"
	"strings"

	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/sim"
)

func (s *soloSession) isNewBest() bool { return s.ranked && s.score.Beats(s.best) }

// headline marks the figure by which the match is ranked, if that is a new best.
func (s *soloSession) headline(figure menu.Figure) menu.Figure {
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
	return fmt.Sprintf("Your best on %s %s %s%s.", difficultyOf(m), verb, best, atSpeed(s.best.Speed))
}

// atSpeed returns what a sentence adds to a score that was set in a slowed game, or else "".
func atSpeed(percent int) string {
	if percent == 0 {
		return ""
	}
	return fmt.Sprintf(" at %d%% speed", percent)
}

// speedTag is [atSpeed] for a list, which has less room.
func speedTag(percent int) string { return strings.TrimSuffix(atSpeed(percent), " speed") }

func (s *soloSession) figures() []menu.Figure {
	score := s.score
	return []menu.Figure{
		timeFigure(score), {Value: fmt.Sprintf("%.0f%%", 100*s.client.Match.Score().Accuracy()), Caption: "ACCURACY"},
		dodgesFigure(score), grazesFigure(score),
	}
}

func (s *soloSession) thresholds(m sim.Match) campaign.Thresholds {
	return campaign.ThresholdsFor(s.client.Map, m, s.client.Match.Score())
}

// medalCard returns the match's medal, and what each one needs.
func (s *soloSession) medalCard(m sim.Match) *menu.MedalCard {
	card := &menu.MedalCard{Earned: s.score.Medal}
	for medal, least := range s.thresholds(m) {
		switch {
		case m.Endless():
			card.Needs[medal] = s.game.formatStage(least)
		case least == 0:
			card.Needs[medal] = "finish"
		default:
			card.Needs[medal] = grouped(least)
		}
	}
	return card
}

// medalOf returns the Medal of a list's item for a map: the best at the chosen difficulty.
func (g *Game) medalOf(mapName string) func() campaign.Medal {
	return func() campaign.Medal { return g.Progress.Best(mapName, g.client.NextDifficulty()).Medal }
}

// pointsFigure returns the points, with a caption that accounts for the difference from the HUD's live score.
func (s *soloSession) pointsFigure() menu.Figure {
	figure := menu.Figure{Value: grouped(s.score.Points), Caption: "POINTS"}
	if bonus := s.score.Points - int(s.client.Match.Score().Points); bonus > 0 {
		figure.Detail = "with " + grouped(bonus) + " bonus"
	}
	return figure
}

func dodgesFigure(score campaign.Score) menu.Figure {
	figure := menu.Figure{Value: grouped(score.Dodges), Caption: "DODGES"}
	if score.Streak > 1 {
		figure.Detail = grouped(score.Streak) + " in a row"
	}
	return figure
}

func grazesFigure(score campaign.Score) menu.Figure {
	figure := menu.Figure{Value: grouped(score.Grazes), Caption: "GRAZES"}
	if score.MarginMM > 0 {
		figure.Detail = fmt.Sprintf("closest %d cm", max(1, (score.MarginMM+5)/10))
	}
	return figure
}

func timeFigure(score campaign.Score) menu.Figure {
	return menu.Figure{Value: fmt.Sprintf("%d:%02d", score.Seconds/60, score.Seconds%60), Caption: "TIME"}
}

func streakFigure(score campaign.Score) menu.Figure {
	return menu.Figure{Value: grouped(score.Streak), Caption: "STREAK"}
}
