package client

import (
	"cmp"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/client/pilot"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// Source is where a match comes from: this process, a server or a recording.
type Source interface {
	// Step plays a tick, and returns its events, which are valid until the next call.
	Step(sim.Command) []sim.Event
	// Snapshots returns the last two ticks.
	Snapshots() (before, now *sim.Snapshot)
	Collision() *sim.Collision
	// Self returns the player whom the commands steer. It may change, and with nobody the client is a spectator.
	Self() sim.Entity
	// Pace returns the time scale: how many ticks to play in a tick of real time.
	Pace() float32
}

// local is a match in this process.
type local struct{ *match.Match }

func (l local) Snapshots() (before, now *sim.Snapshot) { return l.Before, l.Now }
func (l local) Self() sim.Entity                       { return l.Player }
func (local) Pace() float32                            { return 1 }

// Show begins to show a match, which is on the client's map.
func (c *Client) Show(source Source) {
	c.Match = nil
	c.Online = nil
	c.source = source
	c.pilot = nil
	c.clock = clock{}
	c.Spectator = pilot.NewSpectator(c.controls())
	c.frame = plugins.Frame{Client: c.frame.Client}
	c.view.SetMap(c.Map)
	c.Jump()
}

// Jump tells the client that its source has skipped to another tick, so that the plugins drop their effects.
func (c *Client) Jump() {
	c.frame.Events = c.frame.Events[:0]
	c.frame.Fresh = true
	c.frame.Cut = true
	c.syncFrame()
}

// Now returns the latest tick.
func (c *Client) Now() *sim.Snapshot { return c.frame.Now }

// Player returns whom the player steers, or nobody.
func (c *Client) Player() sim.Entity { return c.player }

// SetNames sets the players' names.
func (c *Client) SetNames(names map[sim.Entity]string) { c.frame.Names = names }

// step plays a tick. Every tick that is shown passes through here.
func (c *Client) step(command sim.Command) []sim.Event {
	f := &c.frame
	var events []sim.Event
	c.Costs.Tick(func() { events = c.source.Step(command) })
	f.Events = append(f.Events, events...)
	c.syncFrame()
	if c.backdrop() {
		return events
	}
	c.Log.Tick(f.Now, cmp.Or(c.player, c.ReplayView.Player), f.Names, events)
	if f.Now.Tick() > 0 { // and not a server's match of which nothing has come yet
		viewer := replay.Viewer{Player: c.player, Zoom: f.Zoom, Names: f.Names}
		c.Recorder.Tick(f.Now, events, viewer)
		c.archiveTick(events, viewer)
	}
	return events
}

// backdrop reports whether the match is only something to see behind the start screen.
func (c *Client) backdrop() bool { return c.Match != nil && c.player == 0 }

// syncFrame copies the source's latest tick into the frame. When the player spawns, it makes a pilot that faces the way
// of the new body.
func (c *Client) syncFrame() {
	f := &c.frame
	was := c.player
	wasAlive := c.alive
	f.Before, f.Now = c.source.Snapshots()
	f.Collision = c.source.Collision()
	c.player = c.source.Self()
	f.Player = c.player
	c.alive = c.player != 0 && sim.Living(f.Now, c.player)
	switch {
	case c.player == 0 && c.pilot != nil:
		c.Spectator.FlyFrom(c.Scene.Camera.Pose.At, c.pilot.Look())
		c.pilot = nil
	case c.player == 0:
	case c.pilot == nil || c.player != was || c.alive && !wasAlive:
		c.pilot = pilot.New(c.controls(), privileged.Of(sim.Players.Get(f.Now, c.player)).Facing())
		f.Cut = true
	}
}

func (c *Client) controls() pilot.Controls {
	return pilot.Controls{Input: c.Input, Head: c.Host.HeadTracking, Settings: c.Settings, Rules: c.Host.Rules}
}
