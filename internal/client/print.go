package client

import "github.com/flinch-game/flinch/internal/client/console"

// Print adds a line that a mod has printed to the console.
func (c *Client) Print(text string) { c.Scrollback.Add(console.Output, text) }
