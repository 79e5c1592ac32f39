// Package builder makes a game from the engine and other people's modules, for flinch build. It generates a main module
// in a temporary folder, and runs the Go toolchain on it.
package builder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/flinch-game/flinch/internal/tools/engine"
)

// Options say what to build.
type Options struct {
	With   []string // each a module path, a folder or a git URL
	Out    string
	Engine engine.Source

	Progress func(line string)
	Warn     func(error)
}

// Result describes a game that was built.
type Result struct {
	Plugins    []string // the names of those that were added
	Modules    []Module
	Platform   string // such as linux/amd64
	ServerOnly bool   // whether it was built without cgo, and so has no window
}

// Module describes one of a game's modules.
type Module struct {
	Path    string   `json:"path"`
	Version string   `json:"version,omitempty"`
	Plugins []string `json:"plugins"`
}

// job is one build.
type job struct {
	Options
	toolchain
	engine   *module
	modules  []*module
	packages []pluginPackage // in the order in which the game lists them
}

// Build builds a game. If it fails, the output is as it was.
func Build(ctx context.Context, o Options) (Result, error) {
	temporary, err := os.MkdirTemp("", "flinch-build-")
	if err != nil {
		return Result{}, err
	}
	defer os.RemoveAll(temporary)
	result, err := (&job{Options: o}).run(ctx, temporary)
	if err != nil && ctx.Err() != nil {
		return Result{}, errors.New("the build was interrupted, and wrote nothing")
	}
	return result, err
}

func (j *job) run(ctx context.Context, temporary string) (result Result, err error) {
	specs, err := parseSpecs(j.With)
	if err != nil {
		return Result{}, err
	}
	if err := checkOutput(j.Out, specs); err != nil {
		return Result{}, err
	}
	j.toolchain, err = findToolchain(ctx, temporary)
	if err != nil {
		return Result{}, err
	}
	if err := j.prepare(ctx, specs); err != nil {
		return Result{}, err
	}

	j.Progress("Compiling against " + cmp.Or(j.Engine.Dir, "Flinch "+j.Engine.Version) + ". The first time takes a few minutes.")
	game := filepath.Join(j.dir, "game.exe") // Only Windows minds the extension.
	if err := j.compile(ctx, game, j.linkerFlags()); err != nil {
		return Result{}, err
	}
	if err := j.check(ctx, game); err != nil {
		return Result{}, err
	}
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	return j.result(), install(game, j.Out)
}

// prepare fetches the modules, and generates the main module.
func (j *job) prepare(ctx context.Context, specs []spec) error {
	if err := j.fetchAll(ctx, specs); err != nil {
		return err
	}
	if err := j.writeModule(); err != nil {
		return err
	}
	if err := j.findPackages(ctx); err != nil {
		return err
	}
	m, err := j.describe(ctx)
	if err != nil {
		return err
	}
	return j.writeMain(m)
}

// compile builds the main module, with some more variables in the environment.
func (j *job) compile(ctx context.Context, file string, flags []string, env ...string) error {
	args := slices.Concat([]string{"build", "-mod=mod", "-buildvcs=false", "-o", file}, flags, []string{"."})
	if _, err := j.runGo(ctx, env, args...); err != nil {
		return j.explainCompile(err)
	}
	return nil
}

func (j *job) result() Result {
	r := Result{Platform: fmt.Sprintf("%s/%s", j.env.GOOS, j.env.GOARCH), ServerOnly: !j.usesCgo()}
	for _, m := range j.modules {
		entry := Module{Path: m.path(), Version: m.version}
		for _, p := range j.packages {
			if p.module == m {
				entry.Plugins = append(entry.Plugins, p.names...)
			}
		}
		r.Plugins = append(r.Plugins, entry.Plugins...)
		r.Modules = append(r.Modules, entry)
	}
	return r
}
