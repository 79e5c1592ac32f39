package client

import (
	"cmp"

	"github.com/flinch-game/flinch/sim"
)

// SlowedTo returns the lowest game speed at which any of the match in this process was played, in percent. It is 0 if
// all of it was played at full speed.
func (c *Client) SlowedTo() int { return c.slowedTo }

func (c *Client) noteGameSpeed() {
	percent := int(100*c.Settings.GameSpeed + 0.5)
	if percent < cmp.Or(c.slowedTo, 100) && c.Match.Now.Match().Outcome == sim.Undecided {
		c.slowedTo = percent
	}
}
