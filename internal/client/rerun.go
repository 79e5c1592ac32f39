package client

import "github.com/flinch-game/flinch/sim"

// Rerun is how a recording is shown. The zero value is for a match that is live.
type Rerun struct {
	Player   sim.Entity // whose game it was
	HUD      bool       // whether theirs is drawn, while the camera is at their eyes
	Footer   float32    // canvas units at the bottom that it must keep clear of
	Pointing bool       // whether the mouse is a pointer, and does not turn the camera
}

// showsHUD reports whether the picture is of someone whose whole state is known.
func (c *Client) showsHUD() bool {
	return c.pilot != nil || c.Rerun.HUD && c.frame.Player != 0 && c.frame.Player == c.Rerun.Player
}
