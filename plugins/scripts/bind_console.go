package scripts

import (
	"fmt"
	"regexp"
	"strings"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

var validCommandName = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,39}$`)

func consoleBindings() []binding {
	return []binding{
		bind(about{name: "command", when: loading, declares: true, required: 2,
			doc: "Adds a console command, which calls `run(call)`. `call.args` holds its arguments as texts, `call.player` is the viewer, and `call.aim` is what the crosshair is on, as from `trace`. `args` names the arguments, as in `\"CLASS [COUNT]\"`, and `complete` lists the words that Tab offers for the first. The console shows what it prints, and any error, after which the mod goes on. Only a `cheat` may change the match, and only in solo play.",
		}, declareCommand),
	}
}

type commandArgs struct {
	Name        string
	Run         starlark.Callable
	Args, About string
	Cheat       bool
	Complete    []string
}

// commandCall is what a script sees of a [plugins.CommandCall].
type commandCall struct {
	Args   starlark.Value
	Player sim.Entity
	Aim    sim.Contact
}

func declareCommand(m *mod, a commandArgs) (none, error) {
	if !validCommandName.MatchString(a.Name) {
		return nil, fmt.Errorf("the name %.50q must be up to 40 lower-case letters, digits, - and _, and begin with a letter", a.Name)
	}
	run, err := m.addSlot(a.Run, 1)
	command := plugins.Command{
		Name: a.Name, Args: oneLine(a.Args), About: oneLine(a.About), Cheat: a.Cheat,
		Run: func(call plugins.CommandCall) error { return m.runCommand(m.function(run), call) },
		Complete: func(before []string) []string {
			if len(before) > 0 {
				return nil
			}
			return a.Complete
		},
	}
	m.addToPlugin(func(p *plugins.Plugin) { p.Commands = append(p.Commands, command) })
	return nil, err
}

// runCommand returns a script's error to the console. A mistyped argument is no reason to switch the mod off.
func (m *mod) runCommand(function starlark.Callable, call plugins.CommandCall) error {
	c := inSnapshot(call.Now)
	if call.World != nil {
		c = inWorld(call.World, simulating)
	}
	if m.isOff(c.state) {
		return fmt.Errorf("mod %s is switched off", m.Name)
	}
	args := make(starlark.Tuple, len(call.Args))
	for i, arg := range call.Args {
		args[i] = starlark.String(arg)
	}
	defer m.enter(m.enter(c))
	m.display.console = call.Out
	defer func() { m.display.console = nil }()
	_, err := m.machine.Call(new(wholeTickBudget), function, m.value(commandCall{args, call.Player, call.Aim}))
	return err
}

// print shows a line that a script has printed. A command's output is for the player, so it lacks the file and line.
func (m *mod) print(line string) {
	if m.display.console == nil {
		m.printLimited(line)
		return
	}
	_, text, _ := strings.Cut(line, ": ")
	fmt.Fprintln(m.display.console, text)
}

// printTally counts the lines that a mod has printed in one second of game time.
type printTally struct {
	second sim.Tick
	lines  int
}

// printLimited leaves out the lines past a limit, so that a script cannot fill the disk with a server's log.
func (m *mod) printLimited(line string) {
	const maxLinesPerSecond = 500
	if m.state == nil { // The budget for loading is limit enough.
		m.Print(line)
		return
	}
	if second := m.snapshot().Tick() / sim.TicksPerSecond; second != m.display.printed.second {
		m.display.printed = printTally{second: second}
	}
	m.display.printed.lines++
	switch lines := m.display.printed.lines; {
	case lines <= maxLinesPerSecond:
		m.Print(line)
	case lines == maxLinesPerSecond+1:
		m.Print(fmt.Sprintf("mod %s: more than %d lines in a second, so the rest are left out", m.Name, maxLinesPerSecond))
	}
}
