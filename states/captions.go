package states

import (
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
	switch killer := s.names[s.death.by]; {
	case s.death.by == 0 || s.death.by == player:
	case killer != "" && s.death.byAlly:
		cause = "Your ally " + killer + " got you"
	case killer != "":
		cause = killer + " got you"
	case !s.client.Now().ModeRules().Versus:
		cause = "An enemy got you"
	}
	wait := "Back in a moment"
	if match.IsEliminated(s.client.Now(), player) {
		wait = "You are out. To watch, choose Spectate in the menu."
	} else if left := match.RespawnAfter.Seconds() - s.death.since; left > 0 {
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
	const height = 96 // canvas units, with the margin under it
	client.Footer = height
	caption(c, c.H-height, small, title, client.Prompt("fire")+": next player     "+client.Prompt("zoom")+": change view")
}

// objective describes the round's mode and goal.
func (s *onlineSession) objective() string {
	now := s.client.Now()
	mode := now.ModeRules()
	if goal := now.Match().Goal; goal > 0 && mode.SidesCompete() {
		return fmt.Sprintf("%s, first to %d", mode.Title, goal)
	}
	return mode.Title
}

// headerHeight returns the height of the plates that are stacked down from the middle of the top edge, such as a mode's
// scores. Notices go under them.
func headerHeight(c *scene.Canvas) (height float32) {
	const maxGap, clearance = 12, 3 // canvas units
	for grown := true; grown; {
		grown = false
		for i := range c.Marks {
			mark := &c.Marks[i]
			if !mark.Reserved || mark.Marker != 0 {
				continue
			}
			box := mark.Bounds()
			centred := box.X < c.W/2 && box.X+box.W > c.W/2
			if centred && box.Y <= height+maxGap && box.Y+box.H > height && box.Y+box.H < c.H/3 {
				height = box.Y + box.H
				grown = true
			}
		}
	}
	return height + clearance
}
