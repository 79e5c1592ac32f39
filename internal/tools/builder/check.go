package builder

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/flinch-game/flinch/internal/host/manifest"
)

// startTimeout is how long a game has to list its plugins.
const startTimeout = time.Minute

// check starts the game, which sets up its plugins and builds its rules, and learns the plugins' names. For a game of
// another platform, a server for this one stands in.
func (j *job) check(ctx context.Context, game string) error {
	if j.isCross() {
		game = filepath.Join(j.dir, "native.exe")
		err := j.compile(ctx, game, []string{"-ldflags=-s -w"}, "GOOS="+j.env.GOHOSTOS, "GOARCH="+j.env.GOHOSTARCH, "CGO_ENABLED=0")
		if err != nil && ctx.Err() == nil {
			j.Warn(fmt.Errorf("the plugins could not be tried on this machine, so they are listed by package: %w", err))
			for i, p := range j.packages {
				j.packages[i].names = []string{path.Base(p.path)}
			}
			return nil
		}
	}
	return j.start(ctx, game)
}

// start runs a game's plugins subcommand, and reads its report.
func (j *job) start(ctx context.Context, game string) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	report := filepath.Join(j.dir, "plugins.json")
	var stderr strings.Builder
	cmd := j.command(ctx, []string{manifest.ReportVariable + "=" + report, "GOTRACEBACK=single"}, game, "plugins")
	cmd.Stderr = &stderr
	runErr := cmd.Run()

	var names [][]string
	data, _ := os.ReadFile(report) // A game that ends before it has its plugins writes none.
	reported := json.Unmarshal(data, &names) == nil && len(names) == len(j.packages)
	if reported {
		if err := j.name(names); err != nil {
			return err
		}
	}
	const what = "the game does not start"
	switch complaint := strings.TrimSpace(stderr.String()); {
	case ctx.Err() != nil:
		return j.blame(fmt.Errorf("its plugins were not set up within %v", startTimeout), what)
	case runErr != nil:
		return j.blame(toolError(cmp.Or(complaint, runErr.Error())), what)
	case strings.Contains(complaint, "flinch: plugin "): // A game outlives a plugin that panics, and only says so.
		return j.blame(toolError(complaint), what)
	case !reported:
		return j.blame(errors.New("a plugin ends the program while it is being set up"), what)
	}
	return nil
}

// name gives each package the names of its plugins, and refuses a name that is there twice.
func (j *job) name(names [][]string) error {
	owners := map[string]*module{}
	for i := range j.packages {
		p := &j.packages[i]
		p.names = names[i]
		if len(p.names) == 0 {
			return p.module.errorf("%s.Plugins returns no plugin", p.path)
		}
		for _, name := range p.names {
			switch other := owners[name]; {
			case other == p.module:
				return p.module.errorf("it has two plugins named %q: rename one, or list those to build in func Plugins() []plugins.Plugin", name)
			case other != nil:
				return fmt.Errorf("%s and %s both have a plugin named %q: leave one out, or rename one", other.spec.text, p.module.spec.text, name)
			}
			owners[name] = p.module
		}
	}
	return nil
}
