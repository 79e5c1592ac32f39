package client

import (
	"cmp"
	"strings"

	"github.com/flinch-game/flinch/internal/base/textedit"
	"github.com/flinch-game/flinch/internal/client/console"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// Stack is the part of a plugin's shell that the states provide.
type Stack interface {
	Push(plugins.State)
	Dismiss(name string)
}

// Present starts the client side of each plugin, and returns the function that closes them.
func (c *Client) Present(stack Stack) (closeAll func(), err error) {
	type shell struct {
		*Client
		Stack
	}
	c.frame.Client = &plugins.Client{Scene: &c.Scene, Content: c.Host.Rules.Content, Shell: shell{c, guardedStack{stack, c.Host}}}
	return c.Host.Present(c.frame.Client)
}

// Pressed is part of [plugins.Shell], as are the methods below.
func (c *Client) Pressed(action string) bool { return c.Input.Pressed(action) }

// Value returns how far an action is held.
func (c *Client) Value(action string) float32 { return c.Input.Value(action) }

// Navigation returns the controls of a menu.
func (c *Client) Navigation() plugins.Navigation {
	if c.Input.Muted { // The console has the controls.
		return plugins.Navigation{}
	}
	n, scale := c.Input.Nav(), c.Scene.Canvas.Scale
	return plugins.Navigation{
		Up: n.Up, Down: n.Down, Left: n.Left, Right: n.Right, Confirm: n.Confirm, Back: n.Back,
		Click: n.Click, Pointer: scene.Point{X: n.PointerX / scale, Y: n.PointerY / scale},
		ByHead: n.ByHead, Progress: n.Progress,
	}
}

// EditText applies this frame's typing to a text.
func (c *Client) EditText(text string, maxLength int) (edited string, entered bool) {
	if c.Input.Muted {
		return text, false
	}
	c.editing = true
	nav := c.Input.Nav()
	return textedit.Apply(text, nav.Text(), maxLength), nav.Finish
}

// TookText reports whether [Client.EditText] has been called since this last was.
func (c *Client) TookText() bool {
	took := c.editing
	c.editing = false
	return took
}

// Hold holds an action down through the next frame. A replay gives the actions other meanings, so there only the menu's counts.
func (c *Client) Hold(action string) {
	if c.ReplayView == (ReplayView{}) || action == "menu" {
		c.Input.Hold(action)
	}
}

// Prompt names the head movement that triggers an action, or else its key or button.
func (c *Client) Prompt(action string) string {
	return cmp.Or(c.HeadPrompt(action), c.Input.Prompt(action))
}

// HeadPrompt names the movement of the head that works an action, or is "" if the player is using none.
func (c *Client) HeadPrompt(action string) string {
	moves := c.Settings.Moves()
	if action == "duck" && !moves.Duck || (action == "lean_left" || action == "lean_right") && !moves.Lean {
		return ""
	}
	if head, ok := c.Host.HeadTracking.(plugins.HeadPrompts); ok && c.pilot != nil {
		return head.Prompt(action)
	}
	return ""
}

// Kick applies recoil to the player's aim.
func (c *Client) Kick(yaw, pitch float32) {
	if c.pilot != nil {
		c.pilot.Kick(yaw, pitch)
	}
}

// Turn turns the player's aim.
func (c *Client) Turn(yaw, pitch float32) {
	if c.pilot != nil {
		c.pilot.Turn(yaw, pitch)
	}
}

// Aiming reports whether the hands turn the aim in this frame.
func (c *Client) Aiming() bool {
	yaw, pitch := c.Input.Look(input.Target{})
	return yaw != 0 || pitch != 0
}

// Notify shows a notice on the screen, and keeps it in the console.
func (c *Client) Notify(text string) {
	c.view.Notices.Add(text)
	c.Scrollback.Add(console.Output, text)
}

// RemoveNotice removes a notice that is no longer true.
func (c *Client) RemoveNotice(text string) { c.view.Notices.Remove(text) }

// Warn shows a problem, and logs it. The notice has only its first line.
func (c *Client) Warn(problem error) {
	c.Complain(problem)
	first, _, _ := strings.Cut(problem.Error(), "\n")
	c.view.Notices.Add(menu.Capitalised(first))
	c.Scrollback.Add(console.Problem, problem.Error())
}

// Report writes an event to the log.
func (c *Client) Report(event sim.Event) {
	var tick sim.Tick
	if c.source != nil {
		tick = c.frame.Now.Tick()
	}
	c.Log.Write(tick, event)
}

// Ask keeps a question for the start screen.
func (c *Client) Ask(q plugins.Question) { c.Questions = append(c.Questions, q) }

// Advise keeps a line for the start screen.
func (c *Client) Advise(text string) { c.Advice = append(c.Advice, text) }
