package client

import (
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/host/command"
	"github.com/flinch-game/flinch/sim"
)

// cheats is what the console has done to the match in this process.
type cheats struct {
	used   bool
	paused bool
}

// Cheated reports whether a cheat has been used in the match in this process.
func (c *Client) Cheated() bool { return c.Match != nil && c.cheats.used }

// OptionsChanged reports whether the match in this process has a rule option that is not at its default.
func (c *Client) OptionsChanged() bool {
	if c.Match == nil {
		return false
	}
	for i, spec := range privileged.Of(c.Host.Rules).Options() {
		if privileged.Of(c.Match.Now).Option(i) != spec.Default {
			return true
		}
	}
	return false
}

// Paused reports whether the console holds the match still.
func (c *Client) Paused() bool { return c.Match != nil && c.cheats.paused }

// Cheat runs a cheat on the match in this process. One that fails counts only if it has changed the world.
func (c *Client) Cheat(run func(*sim.World) error) (err error) {
	changed := c.Match.Edit(func(w *sim.World) { err = run(w) })
	c.cheats.used = c.cheats.used || changed || err == nil
	c.syncFrame()
	return err
}

// SetPaused stops the match's clock, or starts it again. The player can still look about.
func (c *Client) SetPaused(paused bool) { c.cheats.paused = paused }

// StepPaused pauses the match, and plays some ticks in which the player does nothing.
func (c *Client) StepPaused(ticks int) {
	c.cheats.paused = true
	for range ticks {
		c.pilot.Rest()
		c.step(c.pilot.Command())
	}
	c.frame.Seconds += sim.Tick(ticks).Seconds()
	c.frame.Blend = 1
}

// View returns what the console's commands see of the match.
func (c *Client) View() command.View {
	view := command.View{Now: c.frame.Now, Collision: c.frame.Collision, Replicated: c.Match == nil}
	c.Host.Try(func() { view.Camera = c.Camera().Pose })
	view.Player = c.frame.Player
	return view
}
