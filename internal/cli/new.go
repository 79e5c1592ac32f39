package cli

import (
	"context"
	"flag"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/flinch-game/flinch/internal/base/suggest"
	"github.com/flinch-game/flinch/internal/tools/scaffold"
	"github.com/flinch-game/flinch/plugins"
)

type newReport struct {
	Kind string `json:"kind"`
	Path string `json:"path"`
	Name string `json:"name,omitempty"`
}

func (p *program) scaffold() plugins.Subcommand {
	var checkout, modulePath string
	return plugins.Subcommand{
		Name: "new", Args: "mod|plugin|workspace|map|trenchbroom PATH", About: "begin a scripted mod or a plugin in a folder, the go.work of a cloned plugin, a map in a file, or TrenchBroom's set-up for Flinch in a folder",
		Flags: func(flags *flag.FlagSet) {
			p.addMods(flags)
			addCheckout(flags, &checkout)
			flags.StringVar(&modulePath, "module", "", "the module `PATH` of a plugin, which is where it will be published; by default example.com/NAME")
		},
		Run: func(_ context.Context, call plugins.Call) (err error) {
			r := newReport{Kind: call.Args[0], Path: call.Args[1]}
			next := ""
			switch r.Kind {
			case "mod":
				r.Name, next, err = newMod(r.Path)
			case "plugin":
				r.Name, next, err = p.newPlugin(r.Path, modulePath, checkout)
			case "workspace":
				r.Path, err = newWorkspace(r.Path, checkout)
				next = "In that folder, try:\n  go test ./...\n  go run ."
			case "map":
				err = scaffold.Map(r.Path)
				next = "Play it with flinch and its name; it loads again whenever you save it."
			case "trenchbroom":
				err = scaffold.TrenchBroom(r.Path, p.host.Rules)
				next = "docs/maps.md says where TrenchBroom looks for it."
			default:
				err = usageError{suggest.Unknown("thing to begin", r.Kind, []string{"mod", "plugin", "workspace", "map", "trenchbroom"})}
			}
			if err != nil {
				return err
			}
			return printResult(call, r, fmt.Sprintf("Wrote %s. %s\n", r.Path, next))
		},
	}
}

// newMod returns the mod's name, and what to do next.
func newMod(dir string) (name, next string, err error) {
	name, err = scaffold.Mod(dir)
	word := shellWord(dir)
	steps := table([][]string{
		{"  flinch plaza --mod " + word, "# play; the script reloads whenever you save it"},
		{"  flinch test " + word, "# run its tests"},
	})
	return name, fmt.Sprintf("The script is %s. Try:\n%s", filepath.Join(dir, "scripts", "main.star"), strings.TrimSuffix(steps, "\n")), err
}

var plainPath = regexp.MustCompile(`^[\pL\pN_./:+-]+$`)

// shellWord returns a path as it can be typed on a command line.
func shellWord(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	switch {
	case plainPath.MatchString(filepath.ToSlash(path)):
		return path
	case runtime.GOOS == "windows":
		return `"` + path + `"`
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}

// newPlugin returns the plugin's name, and what to do next.
func (p *program) newPlugin(dir, modulePath, checkout string) (name, next string, err error) {
	source, err := findEngine(checkout)
	if err != nil {
		return "", "", err
	}
	steps := "go test ./...\n  go run ."
	if source.Dir == "" {
		steps = "go mod tidy   # fetches Flinch " + source.Version + "\n  " + steps
	}
	var taken []string
	for _, plugin := range p.plugins {
		taken = append(taken, plugin.Name)
	}
	name, err = scaffold.Plugin(dir, modulePath, source, taken)
	return name, fmt.Sprintf("The plugin is %s/plugin.go. In that folder, try:\n  %s", name, steps), err
}

func newWorkspace(dir, checkout string) (file string, err error) {
	source, err := findEngine(checkout)
	if err != nil {
		return "", err
	}
	return scaffold.Workspace(dir, source)
}
