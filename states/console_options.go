package states

import (
	"errors"
	"fmt"
	"io"

	"github.com/flinch-game/flinch/internal/base/option"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/plugins"
)

// optionCommand returns the console's command for the rule options.
func (g *Game) optionCommand() plugins.Command {
	specs := privileged.Of(g.client.Host.Rules).Options()
	return plugins.Command{
		Name: "option", Args: "[NAME] [VALUE]", About: "shows rule options, or sets one for a restart",
		Complete: func(before []string) (choices []string) {
			if len(before) == 0 {
				for _, spec := range specs {
					choices = append(choices, spec.Name)
				}
			} else if i, err := option.Find(specs, before[0]); err == nil && len(before) == 1 {
				choices = specs[i].Choices
			}
			return choices
		},
		Run: func(call plugins.CommandCall) error { return g.runOption(call, specs) },
	}
}

func (g *Game) runOption(call plugins.CommandCall, specs []option.Spec) error {
	if len(call.Args) == 0 {
		for i, spec := range specs {
			g.describeOption(call.Out, i, spec)
		}
		if len(specs) == 0 {
			fmt.Fprintln(call.Out, "No plugin has a rule option.")
		}
		return nil
	}
	if len(call.Args) > 1 && g.IsOnline() {
		return errors.New("a server's options are set before it starts: on the Host page, or with serve --option")
	}
	i, err := option.Find(specs, call.Args[0])
	if err != nil {
		return err
	}
	spec := specs[i]
	if len(call.Args) == 1 {
		g.describeOption(call.Out, i, spec)
		return nil
	}
	value, err := spec.Parse(call.Args[1])
	if err != nil {
		return err
	}
	c := g.client
	if c.Setup.Options == nil {
		c.Setup.Options = match.Options{}
	}
	c.Setup.Options[spec.Name] = spec.Format(value)
	fmt.Fprintf(call.Out, "%s is %s from the next solo match on.\n", spec.Name, spec.Format(value))
	if spec.Format(value) != spec.Format(spec.Default) {
		fmt.Fprintf(call.Out, "Matches stay out of the records until it is %s again.\n", spec.Format(spec.Default))
	}
	return nil
}

// describeOption prints an option's value in the match that is shown and, if that differs offline, in the next solo match.
func (g *Game) describeOption(out io.Writer, index int, spec option.Spec) {
	c := g.client
	value := spec.Format(privileged.Of(c.Now()).Option(index))
	next, err := spec.Parse(c.Setup.Options[spec.Name])
	if err != nil {
		next = spec.Default
	}
	if spec.Format(next) != value && !g.IsOnline() {
		value += ", next " + spec.Format(next)
	}
	fmt.Fprintf(out, "%s\t%s\t%s (%s)\n", spec.Name, value, spec.About, spec.Range())
}
