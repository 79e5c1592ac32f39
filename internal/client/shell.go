package client

import (
	"unicode"
	"unicode/utf8"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// Stack is the part of a plugin's shell that the states provide.
type Stack interface {
	Push(plugins.State)
	Pop()
}

// Present starts the plugins' player side, and returns the function that ends it.
func (c *Client) Present(stack Stack) (closeAll func(), err error) {
	type shell struct {
		*Client
		Stack
	}
	c.frame.Client = &plugins.Client{Scene: &c.Scene, Shell: shell{c, stack}}
	return c.Host.Present(c.frame.Client)
}

// Pressed is part of [plugins.Shell], as are the methods below.
func (c *Client) Pressed(action string) bool { return c.Input.Pressed(action) }

// Prompt names an action's control.
func (c *Client) Prompt(action string) string { return c.Input.Prompt(action) }

// Kick jolts the player's aim.
func (c *Client) Kick(yaw, pitch float32) {
	if c.pilot != nil {
		c.pilot.Kick(yaw, pitch)
	}
}

// Notify shows a line.
func (c *Client) Notify(text string) { c.view.Notices.Add(text) }

// Warn shows a problem, and writes it down.
func (c *Client) Warn(problem error) {
	c.Complain(problem)
	first, size := utf8.DecodeRuneInString(problem.Error())
	c.Notify(string(unicode.ToUpper(first)) + problem.Error()[size:])
}

// Report writes an event to the log.
func (c *Client) Report(event sim.Event) {
	var tick sim.Tick
	if c.Match != nil {
		tick = c.Match.Now.Tick()
	}
	c.Log.Write(tick, event)
}

// Ask keeps a question for the start screen.
func (c *Client) Ask(q plugins.Question) { c.Questions = append(c.Questions, q) }
