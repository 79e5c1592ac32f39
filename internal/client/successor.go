package client

import (
	"fmt"
	stdmaps "maps"
	"slices"

	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/maps"
)

// Successor returns a client for another host, on a map that this has loaded, to take this one's place in the window.
// It has this one's configuration and settings, its sounds, and its baked light if that fits. It has no recorders.
func (c *Client) Successor(h *host.Host, m *maps.Map, mapName string) (*Client, error) {
	chosen, err := settings.New(h.Plugins)
	if err != nil {
		return nil, err
	}
	chosen.Inherit(c.Settings)
	h.ReuseSounds(c.Host)
	config := c.Config
	config.Host = h
	config.Settings = chosen
	config.Map = m
	config.MapName = mapName
	config.Setup.Options = stdmaps.Clone(c.Setup.Options)
	config.Recorder = nil
	config.Archive = nil
	next := New(config)
	next.Terms = c.Terms
	next.view.ReuseLight(c.view, m)
	return next, nil
}

// TakeOver takes what has outlasted the client that this one replaces: the devices, the console's lines, and the quality.
func (c *Client) TakeOver(old *Client) {
	c.Devices = old.Devices
	c.Devices.NextFrame()
	c.Input.TakeOver(old.Input)
	c.Scrollback = old.Scrollback
	c.FrameTimes = old.FrameTimes
	c.Scene.Quality = old.Scene.Quality
	c.dropUnfitOptions()
}

// dropUnfitOptions forgets the chosen values of the rule options that have gone with a mod, or no longer take them.
func (c *Client) dropUnfitOptions() {
	for _, name := range slices.Sorted(stdmaps.Keys(c.Setup.Options)) {
		if err := (match.Options{name: c.Setup.Options[name]}).Check(c.Host.Rules); err != nil {
			delete(c.Setup.Options, name)
			c.Warn(fmt.Errorf("the value of %s is dropped: %w", name, err))
		}
	}
}
