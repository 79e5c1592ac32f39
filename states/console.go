package states

import (
	"cmp"
	"errors"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/console"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/host/command"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// The console lies over the stack and is no part of it, so that it outlasts a change of session, and the state beneath it
// is still drawn. That state is not updated meanwhile, which pauses a solo match.

// globalActions work while the console is open.
var globalActions = []string{settings.ConsoleAction, "screenshot", "frame_times", "fullscreen"}

var pausedStyle = scene.Style{Font: assets.Bold, Size: 16, Colour: colour.Ink, Align: scene.Centre}

// makeConsole gathers the commands. It fails if a plugin's will not do.
func (g *Game) makeConsole() error {
	c := g.client
	table, err := g.commandTable()
	if err != nil {
		return err
	}
	g.console = console.New(&c.Scrollback, table)
	c.Scrollback.Add(console.Output, `Type "help" for the commands.`)
	if g.HistoryFile == "" {
		return nil
	}
	if err := g.console.KeepHistory(g.HistoryFile); err != nil {
		c.Warn(err)
	}
	return nil
}

func (g *Game) commandTable() (*command.Table, error) {
	return command.NewTable(g.client.Host, consoleTarget{g}, g.commands()...)
}

// CheckCommands returns the error with which the console would refuse a host's commands, such as for a name that is taken.
func CheckCommands(h *host.Host, chosen *settings.Settings) error {
	g := NewGame(&client.Client{Config: client.Config{Host: h, Settings: chosen}})
	_, err := g.commandTable()
	return err
}

// Playing reports whether the player is at the controls, and so needs the mouse.
func (g *Game) Playing() bool { return g.Stack.Playing() && !g.console.Open }

// consoleItem opens the console from a menu, for a player with no key for it.
func (g *Game) consoleItem() menu.Item {
	return menu.Item{Label: "Console", Do: func() { g.setConsole(true) }}
}

func (g *Game) setConsole(open bool) {
	g.showConsole(open)
	name := "console"
	if !open {
		name = g.top().Name()
	}
	g.changes = append(g.changes, change{name})
	g.ReportChanges()
}

// showConsole is setConsole without the event.
func (g *Game) showConsole(open bool) {
	g.console.Open = open
	g.client.Input.Swallow()
	g.client.Input.InMenu = !g.Playing()
	g.muteForConsole()
}

// muteForConsole keeps what is typed in the console from acting in the game.
func (g *Game) muteForConsole() {
	in := g.client.Input
	in.Muted = g.console.Open
	in.Unmuted = globalActions
	in.Silent = nil
	if g.console.Open {
		in.InMenu = true
		in.Silent = g.client.Settings.Binding(settings.ConsoleAction).Keys
	}
}

// updateConsole stands in for the top state's update.
func (g *Game) updateConsole(seconds float32) {
	c := g.client
	if _, live := g.top().(liveScreen); live {
		c.Host.Try(func() { c.Idle(seconds) })
	}
	depth := len(g.states)
	back := c.Input.Nav().Back
	g.console.Update(c.Input)
	switch {
	case !g.console.Open:
	case len(g.states) > depth: // A command has pushed a plugin's screen, which logged the change.
		g.showConsole(false)
	case back:
		g.setConsole(false)
	}
}

func (g *Game) drawConsole(seconds float32) {
	c := g.client
	canvas := &c.Scene.Canvas
	if g.Playing() && c.Paused() {
		const y = 92 // between a party's clock and the table of costs
		canvas.Tag(`Paused: enter "pause" in the console to go on`, canvas.W/2, y, pausedStyle, colour.Amber)
	}
	if !g.console.Open {
		c.Costs.Draw(canvas, c.TopLeftEnd())
	}
	g.console.Draw(canvas, seconds, console.Status{Device: c.Input.Device(), Unranked: g.console.Open && g.whyUnranked() != ""})
}

// whyUnranked returns the sentence that says why the match is out of the records, or "" if it counts.
func (g *Game) whyUnranked() string { return cmp.Or(g.whyTampered(), g.whyModded()) }

// whyTampered is whyUnranked for what the player has done to this match alone, which also keeps it from passing a chapter.
func (g *Game) whyTampered() string {
	switch {
	case g.client.Cheated():
		return "A cheat was used, so this match is not in the records."
	case g.client.OptionsChanged():
		return "A rule option was changed, so this match is not in the records."
	}
	return ""
}

// consoleTarget implements [command.Target] for the game.
type consoleTarget struct{ game *Game }

func (t consoleTarget) View() command.View { return t.game.client.View() }

func (t consoleTarget) Cheat(run func(*sim.World) error) error {
	g, c := t.game, t.game.client
	switch {
	case g.IsOnline():
		return errors.New("cheats are refused on a server")
	case g.IsReplay():
		return errors.New("cheats are refused in a replay")
	case c.Player() == 0:
		return errors.New(`cheats need a match; start one with "map NAME"`)
	}
	first := !c.Cheated()
	err := c.Cheat(run)
	if first && c.Cheated() && c.Match.Now.Match().Outcome == sim.Undecided {
		c.Scrollback.Add(console.Problem, "A cheat keeps this match out of the records. A restart clears that.")
	}
	return err
}
