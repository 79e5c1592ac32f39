package command

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode/utf8"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/suggest"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// Target is the match on which commands act: the game's, or a test's.
type Target interface {
	// View returns what the player sees of the match.
	View() View
	// Cheat runs a cheat between two ticks and returns its error, or returns why cheats are refused.
	Cheat(run func(*sim.World) error) error
}

// View is a match as the player sees it.
type View struct {
	Now        *sim.Snapshot
	Collision  *sim.Collision
	Player     sim.Entity
	Camera     geom.Pose
	Replicated bool // whether it comes from a server or a replay, and so lacks the fields that are never sent
}

// Table holds the commands of one game.
type Table struct {
	host     *host.Host
	target   Target
	commands map[string]entry
}

// entry is a command with the name of its plugin, which is empty for one of the engine's.
type entry struct {
	plugins.Command
	plugin string
}

var validName = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)

// NewTable returns the commands of this package, some more of the engine's, and the plugins'.
func NewTable(h *host.Host, target Target, more ...plugins.Command) (*Table, error) {
	t := &Table{host: h, target: target, commands: map[string]entry{}}
	for _, c := range append(more, t.help(), t.inspect(), spawn(h.Rules), god(), noclip()) {
		t.commands[c.Name] = entry{Command: c}
	}
	for _, p := range h.Plugins {
		for _, c := range p.Commands {
			if err := t.add(entry{c, p.Name}); err != nil {
				return nil, fmt.Errorf("plugin %q: command %q %w", p.Name, c.Name, err)
			}
		}
	}
	return t, nil
}

func (t *Table) add(e entry) error {
	switch other, taken := t.commands[e.Name]; {
	case !validName.MatchString(e.Name):
		return errors.New("needs a name of lower-case letters, digits, - and _")
	case e.Run == nil:
		return errors.New("needs a Run")
	case taken && other.plugin == "":
		return errors.New("is one of the engine's; rename it")
	case taken:
		return fmt.Errorf("is added by plugin %q too; rename one, or leave one out", other.plugin)
	}
	t.commands[e.Name] = e
	return nil
}

func (t *Table) names() []string { return slices.Sorted(maps.Keys(t.commands)) }

func (t *Table) find(name string) (entry, error) {
	e, known := t.commands[strings.ToLower(name)]
	switch {
	case known:
		return e, nil
	case suggest.Nearest(name, t.names()) == "":
		return e, fmt.Errorf("%w; help lists them", suggest.Unknown("command", name, nil))
	}
	return e, suggest.Unknown("command", name, t.names())
}

// Run runs the commands of a line, and stops at the first that fails.
func (t *Table) Run(line string, out io.Writer) error {
	if utf8.RuneCountInString(line) > MaxLineLength {
		return fmt.Errorf("a line may have up to %d characters", MaxLineLength)
	}
	statements, err := parse(line)
	if err != nil {
		return err
	}
	for _, words := range statements {
		e, err := t.find(words[0])
		if err != nil {
			return err
		}
		if err := t.run(e, words[1:], out); err != nil {
			return fmt.Errorf("%s: %w", e.Name, err)
		}
	}
	return nil
}

func (t *Table) run(e entry, args []string, out io.Writer) error {
	if err := e.countArguments(len(args)); err != nil {
		return err
	}
	columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	defer columns.Flush()
	view := t.target.View()
	call := plugins.CommandCall{Args: args, Out: columns, Now: view.Now, Player: view.Player, Aim: aim(view)}
	run := func(w *sim.World) (err error) {
		call.World = w
		switch finished := t.guarded(e, func() { err = e.Run(call) }); {
		case finished:
			return err
		case e.plugin != "":
			return fmt.Errorf("plugin %q is switched off", e.plugin)
		}
		return errors.New("a plugin that it needs is switched off")
	}
	if e.Cheat {
		return t.target.Cheat(run)
	}
	return run(nil)
}

// guarded runs a function of a command's, and reports whether it ran to its end. The engine's commands call plugins too.
func (t *Table) guarded(e entry, do func()) (finished bool) {
	if e.plugin == "" {
		return t.host.Try(do)
	}
	return t.host.RunAs(e.plugin, do)
}

func (e entry) usage() string { return strings.TrimSpace(e.Name + " " + e.Args) }

func (e entry) countArguments(given int) error {
	wanted := strings.Fields(e.Args)
	switch {
	case given < len(wanted) && !strings.HasPrefix(wanted[given], "[") && wanted[given] != "...":
		return fmt.Errorf("%s is missing; usage: %s", strings.TrimSuffix(wanted[given], "..."), e.usage())
	case given > len(wanted) && !strings.Contains(e.Args, "..."):
		return fmt.Errorf("too many arguments; usage: %s", e.usage())
	}
	return nil
}

func (t *Table) help() plugins.Command {
	return plugins.Command{
		Name: "help", Args: "[COMMAND]", About: "lists the commands, or describes one",
		Complete: First(t.names),
		Run: func(call plugins.CommandCall) error {
			names := t.names()
			if len(call.Args) > 0 {
				names = call.Args
			}
			for _, name := range names {
				e, err := t.find(name)
				if err != nil {
					return err
				}
				fmt.Fprintf(call.Out, "%s\t%s\n", e.usage(), e.description())
			}
			return nil
		},
	}
}

func (e entry) description() string {
	var notes []string
	if e.Cheat {
		notes = append(notes, "cheat")
	}
	if e.plugin != "" {
		notes = append(notes, "from "+e.plugin)
	}
	if notes == nil {
		return e.About
	}
	return fmt.Sprintf("%s (%s)", e.About, strings.Join(notes, ", "))
}
