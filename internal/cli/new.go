package cli

import (
	"context"
	"flag"
	"fmt"

	"github.com/flinch-game/flinch/internal/base/suggest"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/tools/scaffold"
	"github.com/flinch-game/flinch/plugins"
)

type newReport struct {
	Kind string `json:"kind"`
	Path string `json:"path"`
	Name string `json:"name,omitempty"`
}

func (p *program) scaffold() plugins.Subcommand {
	var checkout string
	return plugins.Subcommand{
		Name: "new", Args: "plugin|map|trenchbroom PATH", About: "begin a plugin in a folder, a map in a file, or TrenchBroom's set-up for Flinch in a folder",
		Flags: func(flags *flag.FlagSet) {
			p.addMods(flags)
			flags.StringVar(&checkout, "flinch", "", "the `CHECKOUT` that a plugin builds against; by default the one that this is run in, or else this program's version")
		},
		Run: func(_ context.Context, call plugins.Call) (err error) {
			r := newReport{Kind: call.Args[0], Path: call.Args[1]}
			next := ""
			switch r.Kind {
			case "plugin":
				r.Name, next, err = p.newPlugin(r.Path, checkout)
			case "map":
				err = scaffold.Map(r.Path)
				next = "Play it with flinch and its name; it loads again whenever you save it."
			case "trenchbroom":
				err = scaffold.TrenchBroom(r.Path, p.host.Rules)
				next = "docs/maps.md says where TrenchBroom looks for it."
			default:
				err = usageError{suggest.Unknown("thing to begin", r.Kind, []string{"plugin", "map", "trenchbroom"})}
			}
			if err != nil {
				return err
			}
			return printResult(call, r, fmt.Sprintf("Wrote %s. %s\n", r.Path, next))
		},
	}
}

// newPlugin returns the plugin's name, and what to do next.
func (p *program) newPlugin(dir, checkout string) (name, next string, err error) {
	source := scaffold.Source{Checkout: checkout}
	steps := "go test ./...\n  go run ."
	if checkout == "" {
		source, err = scaffold.FindSource(host.Version())
		if err != nil {
			return "", "", err
		}
	}
	if source.Checkout == "" {
		steps = "go mod tidy   # fetches Flinch " + source.Version + "\n  " + steps
	}
	var taken []string
	for _, plugin := range p.plugins {
		taken = append(taken, plugin.Name)
	}
	name, err = scaffold.Plugin(dir, source, taken)
	return name, fmt.Sprintf("The plugin is %s/plugin.go. In that folder, try:\n  %s", name, steps), err
}
