package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/content/pack"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/plugins"
)

// scriptFile is a file on disk of one of [host.ScriptKinds].
type scriptFile struct {
	kind      plugins.ContentKind
	mod, name string // the mod's folder, and the file's path within it
}

// scriptAt returns the script at a path, which may lie at any depth within its kind's folder.
func (p *program) scriptAt(file string) (script scriptFile, found bool) {
	whole, _ := filepath.Abs(file) // After a failure the path is empty, and matches no kind.
	mod := filepath.Dir(file)
	name := filepath.Base(whole)
	for folder := filepath.Dir(whole); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		for _, kind := range host.ScriptKinds(p.plugins) {
			if kind.Matches(name) {
				return scriptFile{kind, mod, name}, true
			}
		}
		mod = filepath.Join(mod, "..")
		name = filepath.Base(folder) + "/" + name
	}
	return scriptFile{}, false
}

// loadInspectedMod adds to the command line the mod of an inspected script, or an inspected pack that has scripts.
// Scripts are checked by making a plugin of their mod.
func (p *program) loadInspectedMod(file string) error {
	script, isScript := p.scriptAt(file)
	switch {
	case isScript:
		if _, err := os.Stat(file); err != nil {
			return fmt.Errorf("%s: %w", file, errors.Unwrap(err))
		}
		if pack.IsJunk(script.name) {
			return fmt.Errorf("%s: the game ignores hidden files", file)
		}
		p.givenMods = append(p.givenMods, script.mod)
	case isPack(file) && p.library().Describe(file).HasScripts:
		p.givenMods = append(p.givenMods, file)
	}
	return nil
}

// inspectScript describes a script, whose mod has been loaded.
func (p *program) inspectScript(call plugins.Call, script scriptFile) (err error) {
	own := assets.Folder(script.mod)
	for _, mod := range p.host.Content.List() {
		if mod.Path == script.mod {
			own = mod
		}
	}
	var report plugins.Report
	if script.kind.Inspect != nil {
		report, err = script.kind.Inspect(p.inspection(own, script.name, func() error { return nil }))
	}
	if err != nil {
		return err
	}
	return p.printReport(call, script.kind, script.name, report)
}
