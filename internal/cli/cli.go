// Package cli holds the program's subcommands, in a file or a few each. To add one, write a function that returns
// a [plugins.Subcommand], and list it in the method commands.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/flinch-game/flinch/internal/base/logqueue"
	"github.com/flinch-game/flinch/internal/base/readlog"
	"github.com/flinch-game/flinch/internal/base/suggest"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
)

// Run runs a command line, and returns its exit status.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer, list ...plugins.Plugin) int {
	p := &program{plugins: list, stderr: stderr, inputs: readlog.Start(), warnings: make(chan error, maxEarlyWarnings)}
	defer p.inputs.Stop()
	defer p.flushLogs()
	err := p.run(ctx, args, stdout)
	if err == nil {
		return 0
	}
	p.printError(err)
	if _, wrong := errors.AsType[usageError](err); wrong || errors.Is(err, host.ErrWithout) || errors.Is(err, plugins.ErrUsage) {
		return 2
	}
	return 1
}

// program is one run of the command line.
type program struct {
	plugins []plugins.Plugin // under their guard
	stderr  io.Writer
	logs    []*logqueue.Writer // to be flushed at the end
	inputs  *readlog.Log       // the files that have been read, which no output may replace
	without []string
	clash   error // set if two flags have the same name

	unguarded     []plugins.Plugin // as the program listed them
	givenFlags    []givenFlag      // for new instances of the plugins
	givenMods     []string         // the values of --mod
	usesInstalled bool             // whether the command loads the installed mods that are switched on

	// These are set before a command runs.
	host    *host.Host
	mods    []string         // the paths of the host's mods
	skipped map[string]error // as in [loadedHost]

	warnings chan error // those from before a window opens, for its console
}

// errorLayout puts an error on one line, except for its indented lines, such as those of a script's stack.
var errorLayout = strings.NewReplacer("\n  ", "\n  ", "\n", "; ")

func (p *program) printError(err error) { p.printLine("flinch: " + errorLayout.Replace(err.Error())) }

// printLine writes to standard error, with spaces for any characters that would control the terminal.
func (p *program) printLine(text string) {
	plain := func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return ' '
		}
		return r
	}
	fmt.Fprintln(p.stderr, strings.Map(plain, text))
}

// commands returns the subcommands. The first is the default.
func (p *program) commands() ([]plugins.Subcommand, error) {
	all := []plugins.Subcommand{p.play(), p.join(), p.serve(), p.replay(), p.clip(), p.sim(), p.shot(), p.timedemo(), p.inspect(), p.pack(), evaluateRules(), p.scaffold(), p.build(), p.doctor(), p.listPlugins(), p.listMaps(), p.listModes(), version()}
	for _, plugin := range p.plugins {
		for _, c := range plugin.Subcommands {
			if c.Run == nil || slices.Contains(names(all), c.Name) {
				return nil, fmt.Errorf("plugin %q: subcommand %q needs a name of its own, and a Run", plugin.Name, c.Name)
			}
			all = append(all, c)
		}
	}
	return all, nil
}

func names(commands []plugins.Subcommand) []string {
	var list []string
	for _, c := range commands {
		list = append(list, c.Name)
	}
	return list
}

func (p *program) run(ctx context.Context, args []string, stdout io.Writer) error {
	var guard *host.Guard
	p.unguarded = p.plugins
	guard, p.plugins = host.NewGuard(p.plugins, p.warn)
	commands, err := p.commands()
	if err != nil {
		return err
	}
	command, args, named := choose(commands, args)
	call := plugins.Call{Out: stdout, Plugins: p.plugins, OpenHeadless: p.openHeadless}
	flags := flag.NewFlagSet(command.Name, flag.ContinueOnError)
	flags.BoolVar(&call.JSON, "json", false, "print JSON alone")
	if command.Flags != nil {
		command.Flags(flags)
	}
	call.Args, err = p.parseFlags(flags, args)
	if err == nil {
		err = countArguments(command, call.Args)
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		if !named {
			listCommands(stdout, commands)
		}
		describe(stdout, command, flags)
		return nil
	case p.clash != nil:
		return p.clash
	case !named && len(call.Args) > 0 && len(p.givenMods) == 0 && isMistypedCommand(call.Args[0], commands):
		return usageError{suggest.Unknown("command", call.Args[0], names(commands))}
	case err != nil:
		return usageError{fmt.Errorf("%w; see flinch %s --help", err, command.Name)}
	}
	return p.runCommand(ctx, command, call, guard)
}

// runCommand loads the host, and runs a command under the plugins' panic guard.
func (p *program) runCommand(ctx context.Context, command plugins.Subcommand, call plugins.Call, guard *host.Guard) (err error) {
	p.usesInstalled = slices.Contains([]string{"play", "join", "replay"}, command.Name)
	if command.Name == inspectCommand {
		if err := p.loadInspectedMod(call.Args[0]); err != nil {
			return err
		}
	}
	loaded, err := p.load(instances{guard, p.plugins}, !p.buildsOwnRules(command, call))
	if err != nil {
		return err
	}
	p.use(loaded)
	defer func() { p.host.Content.Close() }() // The command may replace the host.
	if !p.host.Try(func() { err = command.Run(ctx, call) }) {
		return fmt.Errorf("%s could not go on without that plugin", command.Name)
	}
	return err
}

// choose returns the command that the arguments ask for, and the rest of them.
// The command is the first word that is neither a flag nor a flag's value.
func choose(commands []plugins.Subcommand, args []string) (c plugins.Subcommand, rest []string, named bool) {
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		word := args[i]
		rest = slices.Delete(slices.Clone(args), i, i+1)
		switch {
		case word == "help":
			return choose(commands, append(rest, "--help"))
		case word == "--version":
			word = "version"
		case word == "--json" || word == "--help" || word == "-h" || strings.HasPrefix(word, "-") && strings.Contains(word, "="):
			continue
		case strings.HasPrefix(word, "-"):
			i++
			continue
		}
		if found := slices.Index(names(commands), word); found >= 0 {
			return commands[found], rest, true
		}
		break
	}
	return commands[0], args, false
}

func isMistypedCommand(word string, commands []plugins.Subcommand) bool {
	_, err := os.Stat(word)
	return err != nil && suggest.Nearest(word, maps.Names()) == "" && suggest.Nearest(word, names(commands)) != ""
}
