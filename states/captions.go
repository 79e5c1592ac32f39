package states

import (
	"cmp"
	"fmt"
	"math"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/pilot"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

var (
	headline = scene.Style{Font: assets.Display, Size: 34, Colour: colour.White, Align: scene.Centre}
	subline  = scene.Style{Font: assets.Bold, Size: 16, Colour: colour.Mist, Align: scene.Centre}
)

// caption writes a headline and a line below it, on a plate in the middle of the canvas's width.
func caption(c *scene.Canvas, top float32, head scene.Style, first, second string) {
	plate := scene.Rect{Y: top, W: max(head.Width(first), subline.Width(second)) + 56, H: head.Size + 54}
	plate.X = (c.W - plate.W) / 2
	c.Panel(plate, colour.Panel)
	c.Text(first, c.W/2, top+14+head.Size/2, head)
	c.Text(second, c.W/2, top+plate.H-20, subline)
}

// strip draws one line of text on a tag, in the middle of some height, unless the text is empty.
func strip(c *scene.Canvas, top, height float32, text string, style scene.Style) {
	if text == "" {
		return
	}
	c.Tag(text, c.W/2, top+height/2, style, colour.Panel)
}

func (s *onlineSession) drawDeath(c *scene.Canvas, player sim.Entity) {
	cause := "You died"
	if killer := s.Name(s.death.by); killer != "" && s.death.by != player {
		cause = killer + " got you"
	} else if s.death.known && s.death.by != 0 && s.death.by != player && s.Round.Mode == sim.Coop {
		cause = "An enemy got you"
	}
	wait := "Back in a moment"
	if left := match.RespawnAfter.Seconds() - s.death.since; left > 0 {
		wait = fmt.Sprintf("Back in %.0f", math.Ceil(float64(left)))
	}
	caption(c, 0.26*c.H, headline, cause, wait)
}

func (s *onlineSession) drawSpectating(c *scene.Canvas, client *client.Client) {
	small := headline
	small.Size = 22
	if !s.watching {
		caption(c, 0.26*c.H, small, "Joining the match…", s.objective())
		return
	}
	title := "Spectating"
	if name := s.Name(client.Following()); name != "" && client.Spectator.CameraMode == pilot.Eyes {
		title = "Through the eyes of " + name
	} else if name != "" {
		title = "Following " + name
	}
	caption(c, c.H-96, small, title, client.Prompt("fire")+": next player     "+client.Prompt("zoom")+": change view")
}

// objective describes the round's mode and goal.
func (s *onlineSession) objective() string {
	switch {
	case s.Round.Mode != sim.Deathmatch:
		return "Co-op"
	case s.Round.Goal > 0:
		return fmt.Sprintf("Deathmatch, first to %d", s.Round.Goal)
	}
	return "Deathmatch"
}

// result says how the round has ended.
func (s *onlineSession) result(m sim.Match) string {
	switch {
	case m.Outcome == sim.Lost:
		return "The enemies win"
	case m.Mode != sim.Deathmatch:
		return "All clear"
	}
	return cmp.Or(s.scores.winnerText, "The round is over")
}
