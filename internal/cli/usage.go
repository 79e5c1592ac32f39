package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/flinch-game/flinch/internal/base/suggest"
	"github.com/flinch-game/flinch/plugins"
)

// usageError is a mistake on the command line.
type usageError struct{ error }

// givenFlag is a flag on the command line.
type givenFlag struct{ name, value string }

// parseFlags sets the flags, which may appear anywhere, and returns the other arguments.
func (p *program) parseFlags(flags *flag.FlagSet, args []string) (rest []string, err error) {
	for i := 0; i < len(args); i++ {
		if args[i] == "--" {
			return append(rest, args[i+1:]...), nil
		}
		if len(args[i]) < 2 || args[i][0] != '-' {
			rest = append(rest, args[i])
			continue
		}
		name, value, joined := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		f := flags.Lookup(name)
		switch {
		case name == "help" || name == "h":
			return nil, flag.ErrHelp
		case f == nil:
			var known []string
			flags.VisitAll(func(f *flag.Flag) { known = append(known, "--"+f.Name) })
			return nil, suggest.Unknown("flag", "--"+name, known)
		case joined:
		case isSwitch(f):
			value = "true"
		case i+1 == len(args):
			return nil, fmt.Errorf("--%s needs a value", name)
		default:
			i++
			value = args[i]
		}
		if err := flags.Set(name, value); err != nil {
			return nil, fmt.Errorf("--%s %q: %w", name, value, err)
		}
		p.givenFlags = append(p.givenFlags, givenFlag{name, value})
	}
	return rest, nil
}

func isSwitch(f *flag.Flag) bool {
	value, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok && value.IsBoolFlag()
}

func countArguments(c plugins.Subcommand, args []string) error {
	wanted := strings.Fields(c.Args)
	switch {
	case len(args) < len(wanted) && wanted[len(args)][0] != '[':
		return errors.New(c.Name + " needs " + wanted[len(args)])
	case len(args) > len(wanted) && !strings.Contains(c.Args, "..."):
		return fmt.Errorf("%q is one argument too many", args[len(wanted)])
	}
	return nil
}

func columns(out io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(out, 0, 0, 2, ' ', 0) }

func listCommands(out io.Writer, commands []plugins.Subcommand) {
	table := columns(out)
	fmt.Fprintln(table, "Flinch is a shooter in which you dodge by moving your head.\n\nCommands, each with its own --help:")
	for _, c := range commands {
		fmt.Fprintf(table, "  %s %s\t%s\n", c.Name, c.Args, c.About)
	}
	fmt.Fprintln(table)
	_ = table.Flush()
}

func describe(out io.Writer, c plugins.Subcommand, flags *flag.FlagSet) {
	table := columns(out)
	fmt.Fprintf(table, "%s: %s\n", strings.TrimSpace("flinch "+c.Name+" "+c.Args), c.About)
	flags.VisitAll(func(f *flag.Flag) {
		value, usage := flag.UnquoteUsage(f)
		fmt.Fprintf(table, "  --%s %s\t%s\n", f.Name, value, strings.TrimPrefix(usage, value+": "))
	})
	_ = table.Flush()
}
