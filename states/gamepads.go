package states

import (
	"slices"

	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/client/menu"
)

// setupHoldSeconds is for how long a button of an unknown pad is held to open its setup.
const setupHoldSeconds = 1

// unknownPad is a connected joystick that needs a mapping.
type unknownPad struct {
	input.Joystick // as it was a frame ago

	button      int     // the last to go down, or -1
	heldSeconds float32 // of that button
}

// MappingPad reports whether the screen that maps a pad is shown.
func (g *Game) MappingPad() bool {
	if len(g.states) == 0 {
		return false
	}
	_, mapping := g.top().(*padSetup)
	return mapping
}

// watchUnknownPads tells the player of each pad that has no mapping, and lets that pad alone open its setup.
func (g *Game) watchUnknownPads(seconds float32) {
	before := g.unknownPads
	g.unknownPads = nil
	for _, j := range g.client.Devices.Joysticks {
		if !j.NeedsMapping() {
			continue
		}
		pad := unknownPad{Joystick: j, button: -1}
		if i := slices.IndexFunc(before, func(old unknownPad) bool { return old.Is(j) }); i >= 0 {
			pad = before[i]
		} else {
			g.client.Notify(unknownPadNotice(j))
		}
		if !g.client.Devices.Focused || g.MappingPad() || g.loading != nil {
			pad.Joystick = j
			pad.button = -1
		} else {
			g.followHold(&pad, j, seconds)
		}
		g.unknownPads = append(g.unknownPads, pad)
	}
}

func unknownPadNotice(j input.Joystick) string {
	return j.Name + " is not a known gamepad. Hold any of its buttons to set it up."
}

// followHold counts only a button that it saw go down, since a switch on a flight stick is held for ever.
func (g *Game) followHold(pad *unknownPad, now input.Joystick, seconds float32) {
	for i, down := range now.Buttons {
		if down && !pad.Buttons[i] {
			pad.button = i
			pad.heldSeconds = 0
		}
	}
	pad.Joystick = now
	switch {
	case pad.button < 0:
	case !now.Buttons[pad.button]: // Whoever taps a button has missed the notice.
		pad.button = -1
		g.client.Notify(unknownPadNotice(now))
	case pad.heldSeconds >= setupHoldSeconds:
		g.setUpPad(now)
	default:
		pad.heldSeconds += seconds
	}
}

func (g *Game) setUpPad(j input.Joystick) {
	g.client.RemoveNotice(unknownPadNotice(j))
	g.Push(&padSetup{game: g, joystick: j})
}

// gamepadsItem opens a list of the joysticks, from which any can be mapped, or mapped again.
func (s *screen) gamepadsItem() menu.Item {
	return menu.Item{Label: "Gamepads", Do: func() {
		s.gamepads = &menu.Page{Title: "Gamepads"}
		s.listGamepads()
		s.Open(s.gamepads)
	}}
}

// listGamepads brings the list up to date, as pads come and go while it is shown.
func (s *screen) listGamepads() {
	page := s.gamepads
	page.Text = "None is connected. Plug one in at any time."
	page.Items = nil
	for _, j := range s.client.Devices.Joysticks {
		status := "Not set up"
		if j.Mapped {
			status = "Ready"
		} else if len(j.Buttons) == 0 {
			continue
		}
		page.Text = "Choose one to tell the game where its controls are."
		page.Items = append(page.Items, menu.Item{
			Label:  j.Name,
			Values: func() []string { return []string{status} },
			Do:     func() { s.game.setUpPad(j) },
		})
	}
	page.Items = append(page.Items, menu.Item{Label: "Back", Do: s.Close})
}
