package states

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/internal/client/console"
	"github.com/flinch-game/flinch/internal/host/command"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
)

// maxSteps is how many ticks one step command may play.
const maxSteps = 600

// commands returns the console's commands that need the whole game.
func (g *Game) commands() []plugins.Command {
	c := g.client
	mapNames := func() []string { return maps.NamesIn(c.Host.Content) }
	return append(console.SettingCommands(c.Settings, func(job func()) { g.waitFor(asking, job) }),
		plugins.Command{Name: "map", Args: "NAME|FILE", About: "plays a map alone", Complete: command.First(mapNames), Run: g.runMap},
		plugins.Command{Name: "restart", About: "starts the match again", Run: g.runRestart},
		g.optionCommand(),
		plugins.Command{Name: "pause", About: "stops the match, or lets it go on", Cheat: true, Run: g.runPause},
		plugins.Command{Name: "step", Args: "[TICKS]", About: "pauses, and plays some ticks", Cheat: true, Run: g.runStep},
		plugins.Command{Name: "profile", About: "toggles each plugin's cost per tick and frame", Run: g.runProfile},
		plugins.Command{Name: "clear", About: "empties the console", Run: func(plugins.CommandCall) error {
			c.Scrollback.Clear()
			return nil
		}},
		plugins.Command{Name: "quit", About: "ends the game", Run: func(plugins.CommandCall) error {
			c.Quitting = true
			return nil
		}},
	)
}

// requireOffline returns why the console may not start a match, or nil.
func (g *Game) requireOffline() error {
	switch {
	case g.IsOnline():
		return errors.New("leave the server first")
	case g.IsReplay():
		return errors.New("leave the replay first")
	}
	return nil
}

func (g *Game) runMap(call plugins.CommandCall) error {
	if err := g.requireOffline(); err != nil {
		return err
	}
	name := call.Args[0]
	if !strings.ContainsAny(name, `./\`) {
		name = strings.ToLower(name)
	}
	return g.startFromConsole(func() { g.playMap(name) })
}

func (g *Game) runRestart(plugins.CommandCall) error {
	if err := g.requireOffline(); err != nil {
		return err
	}
	switch s := g.session.(type) {
	case *soloSession:
		return g.startFromConsole(s.retry)
	case *partySession:
		return errors.New("a turn of a party restarts from its menu")
	}
	return errors.New(`there is no match; start one with "map NAME"`)
}

// startFromConsole starts a match, and closes the console over it. A load that fails has shown its own warning.
func (g *Game) startFromConsole(start func()) error {
	before := g.client.Match
	start()
	if g.client.Match == before {
		return errors.New("no match was started")
	}
	g.console.Open = false // The new state has been reported.
	g.client.Input.InMenu = !g.Playing()
	return nil
}

func (g *Game) runPause(call plugins.CommandCall) error {
	c := g.client
	c.SetPaused(!c.Paused())
	verb := "goes on from"
	if c.Paused() {
		verb = "is paused at"
	}
	fmt.Fprintf(call.Out, "The match %s tick %d.\n", verb, c.Now().Tick())
	return nil
}

func (g *Game) runStep(call plugins.CommandCall) (err error) {
	ticks := 1
	if len(call.Args) > 0 {
		ticks, err = strconv.Atoi(call.Args[0])
	}
	if err != nil || ticks < 1 || ticks > maxSteps {
		return fmt.Errorf("give a whole number of ticks from 1 to %d", maxSteps)
	}
	g.client.StepPaused(ticks)
	fmt.Fprintf(call.Out, "The match is paused at tick %d.\n", g.client.Now().Tick())
	return nil
}

func (g *Game) runProfile(call plugins.CommandCall) error {
	c := g.client
	if c.Costs == nil {
		c.Costs = console.StartCosts(c.Host)
		fmt.Fprintln(call.Out, `Close the console to watch the costs. Another "profile" ends that, and prints them here.`)
		return nil
	}
	c.Costs.Stop()
	for _, row := range append(c.Costs.Table, "Profiling is off.") {
		fmt.Fprintln(call.Out, row)
	}
	c.Costs = nil
	return nil
}
