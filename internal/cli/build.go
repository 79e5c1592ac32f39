package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/host/manifest"
	"github.com/flinch-game/flinch/internal/tools/builder"
	"github.com/flinch-game/flinch/internal/tools/engine"
	"github.com/flinch-game/flinch/plugins"
)

type buildReport struct {
	Out     string           `json:"out"`
	Plugins []string         `json:"plugins"`
	Modules []builder.Module `json:"modules"`
}

func (p *program) build() plugins.Subcommand {
	var checkout string
	options := builder.Options{Warn: p.printError}
	return plugins.Subcommand{
		Name: "build", Args: "[MODULE...]", About: "build a game with other people's plugins; their code runs with your rights",
		Flags: func(flags *flag.FlagSet) {
			flags.Func("with", "add the plugins of a `MODULE`: a module path or a git URL, either with an optional @VERSION, or a folder; repeat it for more", func(text string) error {
				options.With = append(options.With, text)
				return nil
			})
			flags.StringVar(&options.Out, "out", "", "the `FILE` to write the game to")
			addCheckout(flags, &checkout)
		},
		Run: func(ctx context.Context, call plugins.Call) (err error) {
			options.With = append(options.With, call.Args...)
			if len(options.With) == 0 || options.Out == "" {
				return usageError{errors.New("build needs --with and --out, as in flinch build --with ./vampire --out game")}
			}
			options.Engine, err = findEngine(checkout)
			if err != nil {
				return err
			}
			options.Progress = func(line string) {
				if !call.JSON {
					fmt.Fprintln(call.Out, line)
				}
			}
			result, err := builder.Build(ctx, options)
			if err != nil {
				return err
			}
			return printResult(call, buildReport{options.Out, result.Plugins, result.Modules}, describeBuild(options.Out, result))
		},
	}
}

func addCheckout(flags *flag.FlagSet, checkout *string) {
	flags.StringVar(checkout, "flinch", "", "the `CHECKOUT` or unpacked archive of Flinch to build against, or set "+engine.Variable+"; by default the one that this is run in, or this program's own")
}

func findEngine(checkout string) (engine.Source, error) {
	return engine.Find(checkout, engine.Running(host.Version(), manifest.Current().Source))
}

func describeBuild(out string, result builder.Result) string {
	var rows [][]string
	for _, m := range result.Modules {
		rows = append(rows, []string{"  " + strings.Join(m.Plugins, ", "), strings.TrimSpace(m.Path + " " + m.Version)})
	}
	if result.ServerOnly {
		return fmt.Sprintf("Wrote %s, a server for %s. Without cgo, it has no window. It adds:\n%s", out, result.Platform, table(rows))
	}
	return fmt.Sprintf("Wrote %s, a game for %s. It adds:\n%s%s", out, result.Platform, table(rows), cascadeHint(out))
}

// cascadeHint tells of the cascades beside this program, which a game in another folder would not find.
func cascadeHint(out string) string {
	program, _ := os.Executable() // Without it there is no hint.
	own := filepath.Join(filepath.Dir(program), "cascades")
	_, errOwn := os.Stat(own)
	_, errGame := os.Stat(filepath.Join(filepath.Dir(out), "cascades"))
	if errOwn != nil || errGame == nil {
		return ""
	}
	return fmt.Sprintf("For head tracking, copy the folder %s beside it.\n", own)
}
