// Package state is an example: a screen of its own, which an action opens, and which pauses play.
package state

import (
	"fmt"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// scorecard is the state.
type scorecard struct {
	shell plugins.Shell
	score sim.Score
}

func (*scorecard) Name() string { return "scorecard" }

func (s *scorecard) Update(float32) {
	if nav := s.shell.Navigation(); nav.Back || nav.Confirm || nav.Click {
		s.shell.Dismiss(s.Name())
	}
}

func (s *scorecard) Draw(c *scene.Canvas) {
	c.Fill(scene.Rect{W: c.W, H: c.H}, colour.Ink.Fade(0.8))
	for i, line := range []string{fmt.Sprint("Kills: ", s.score.Kills), fmt.Sprint("Dodges: ", s.score.Dodges), fmt.Sprint("Hits taken: ", s.score.HitsTaken)} {
		c.Text(line, c.W/2, c.H/2+50*float32(i-1), scene.Style{Font: assets.Display, Size: 36, Colour: colour.White, Align: scene.Centre})
	}
}

// Plugin shows the score so far when Tab is pressed.
func Plugin() plugins.Plugin {
	return plugins.Plugin{
		Name: "scorecard", New: Plugin, About: "shows the score so far",
		Actions: []plugins.Action{{Name: "scorecard", Label: "Show the score", Keys: []string{"Tab"}}},
		Draw: func(f *plugins.Frame) {
			if f.Playing && f.Pressed("scorecard") {
				f.Push(&scorecard{f.Shell, sim.Players.Get(f.Now, f.Player).Score})
			}
		},
	}
}
