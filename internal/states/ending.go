package states

import (
	"fmt"

	"github.com/flinch-game/flinch/internal/menu"
	"github.com/flinch-game/flinch/sim"
)

// ending returns the dead or the won state.
func (s *Stack) ending(m sim.Match) live {
	name, title, again := "dead", "You died", "Try again"
	text := "A robot takes its aim as it fires. Wait for the bolt to leave, and then move."
	if m.Outcome == sim.Won {
		name, title, again, text = "won", "All clear", "Play again", "Not a robot is left standing."
	}
	screen, score, seconds := s.newScreen(name), s.client.Match.Score(), int(m.Ended.Seconds())
	screen.Show(&menu.Page{
		Title: title, Text: text, Back: s.start,
		Figures: []menu.Figure{
			{Value: fmt.Sprintf("%d:%02d", seconds/60, seconds%60), Caption: "TIME"},
			{Value: fmt.Sprintf("%.0f%%", 100*score.Accuracy()), Caption: "ACCURACY"},
			{Value: fmt.Sprint(score.Dodges), Caption: "DODGES"},
		},
		Items: []menu.Item{{Label: again, Do: s.play}, {Label: "Start screen", Do: s.start}, screen.quitItem()},
	})
	return live{screen}
}
