package client

import (
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/client/pilot"
	"github.com/flinch-game/flinch/plugins"
)

// NavigateByHead adds what the head does to this frame's menu controls. It is told whether a menu is open, and whether
// confirming there would lose something for good.
func (c *Client) NavigateByHead(open, destructive bool) {
	var n plugins.Navigation
	hands := c.Input.HandsInUse()
	if head, ok := c.Host.HeadTracking.(plugins.HeadMenus); ok {
		n = head.Navigate(plugins.MenuContext{
			Open: open, Changed: c.Input.HeadSwallowed(), Destructive: destructive, Hands: hands, Moves: c.Settings.Moves(),
		})
	}
	c.Input.AddHead(input.Nav{
		Up: n.Up, Down: n.Down, Left: n.Left, Right: n.Right, Confirm: n.Confirm, Back: n.Back,
		ByHead: n.ByHead && !hands, Progress: n.Progress,
	})
}

// HeadGoesBack reports whether the head has asked to go back since the last call. It is for a slow job that has the
// client to itself, during which no frames run.
func (c *Client) HeadGoesBack() bool {
	head, ok := c.Host.HeadTracking.(plugins.HeadMenus)
	return ok && head.Navigate(plugins.MenuContext{Open: true, Moves: c.Settings.Moves()}).Back
}

// FollowHead updates the head-coupled perspective, once in each frame of some real seconds.
func (c *Client) FollowHead(seconds float32) {
	if !c.Settings.HeadParallax {
		c.parallax = pilot.Parallax{}
		return
	}
	c.parallax.Follow(c.Host.HeadTracking.Head(), seconds)
}
