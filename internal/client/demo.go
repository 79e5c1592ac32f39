package client

import (
	"github.com/flinch-game/flinch/internal/match/bot"
	"github.com/flinch-game/flinch/sim"
)

// Demo is a fight that the bot has played, shown again through its eyes. As the bot does its
// thinking beforehand, a frame costs what it would with a person at the controls.
type Demo struct {
	client   *Client
	commands []sim.Command
	next     int
}

// Demo records a fight of up to some ticks, and starts a match to show it in. The client must have a seed.
func (c *Client) Demo(ticks int) (*Demo, error) {
	if err := c.Play(); err != nil {
		return nil, err
	}
	d := &Demo{client: c, commands: bot.Record(c.Match, c.Host.Rules, *c.Seed, ticks)}
	return d, d.Rewind()
}

// Ticks returns how long the fight is.
func (d *Demo) Ticks() int { return len(d.commands) }

// Over reports whether the whole fight has been shown.
func (d *Demo) Over() bool { return d.next == len(d.commands) }

// Rewind starts the fight again.
func (d *Demo) Rewind() error {
	d.next = 0
	return d.client.Play()
}

// Step plays the next tick, so that its end can be drawn. The demo must not be over.
func (d *Demo) Step() {
	d.client.Perform(d.commands[d.next])
	d.next++
}

// Perform plays a tick with a bot's command, so that its end can be drawn, and returns its events.
func (c *Client) Perform(command sim.Command) []sim.Event {
	f := &c.frame
	events := c.step(command)
	f.Blend = 1
	f.Seconds = sim.TickSeconds
	f.Pace = 1
	c.pilot.Follow(f)
	return events
}
