package client

import "github.com/flinch-game/flinch/sim"

// ReplayView says how a replay is shown. The zero value is for a live match.
type ReplayView struct {
	Player   sim.Entity // the player who made the recording
	HUD      bool       // whether that player's HUD is drawn while the camera is in first person
	Footer   float32    // canvas units at the bottom that the HUD must keep clear of
	Pointing bool       // whether the mouse is a pointer, and does not turn the camera
}

// showsHUD reports whether the camera is with a player whose whole state is known, as the HUD requires.
func (c *Client) showsHUD() bool {
	return c.pilot != nil || c.ReplayView.HUD && c.frame.Player != 0 && c.frame.Player == c.ReplayView.Player
}
