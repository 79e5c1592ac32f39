// Package scripts is the plugin that runs the Starlark files in a mod's scripts folder. Each mod that has any becomes a
// plugin of its own. docs/scripts.md is the guide.
//
// A script's top level runs once, and declares what the mod adds. Its globals are then frozen, so all of its state is in
// components. The files named bind_*.go hold the functions that scripts call.
package scripts

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/plugins"
)

const (
	folder     = "scripts"
	extension  = ".star"
	testSuffix = "_test" + extension
)

func contentKind() plugins.ContentKind {
	return plugins.ContentKind{Name: "script", Folder: folder, Extensions: []string{extension}, AffectsRules: true}
}

// loader turns mods into plugins.
type loader struct {
	unscripted []plugins.Mod // the mods that have no script yet
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	l := &loader{}
	return plugins.Plugin{
		Name: "scripts", New: Plugin, About: "runs the Starlark scripts of mods",
		ContentKinds: []plugins.ContentKind{contentKind()},
		FromMod:      l.fromMod,
		Reload:       l.reload,
		Subcommands:  []plugins.Subcommand{testCommand()},
	}
}

func (l *loader) fromMod(source plugins.Mod) (plugin *plugins.Plugin, err error) {
	warnOfMisnamedScripts(source)
	if len(scriptsIn(source.Files)) == 0 {
		l.unscripted = append(l.unscripted, source)
		return plugin, nil
	}
	m := newMod(source)
	m.program, err = m.load()
	if err != nil {
		return nil, err
	}
	return m.plugin(), nil
}

// reload asks for a restart when a mod gets its first script.
func (l *loader) reload(changed []string) error {
	if !slices.ContainsFunc(changed, contentKind().Matches) {
		return nil
	}
	for _, source := range l.unscripted {
		if len(scriptsIn(source.Files)) > 0 {
			return fmt.Errorf("mod %s has its first script: %w", source.Name, plugins.ErrRestart)
		}
	}
	return nil
}

// scriptsIn returns the paths of the scripts that run with a mod. Those in subfolders run only if another loads them.
func scriptsIn(files fs.FS) []string {
	return slices.DeleteFunc(starlarkFilesIn(files), isTest)
}

// warnOfMisnamedScripts reports the files that were surely meant to run, such as one to which an editor has added ".txt".
func warnOfMisnamedScripts(source plugins.Mod) {
	dir := assets.Find(source.Files, folder)
	entries, _ := fs.ReadDir(source.Files, dir) // Most mods have no such folder.
	hasScripts := len(scriptsIn(source.Files)) > 0
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if strings.HasSuffix(name, extension+".txt") || !hasScripts && (name == "main.py" || name == "main.txt") {
			source.Warn(fmt.Errorf("mod %s: %s does not run, as a script's name must end in %s", source.Name, path.Join(dir, entry.Name()), extension))
		}
	}
}

func isTest(file string) bool { return strings.HasSuffix(strings.ToLower(file), testSuffix) }

// starlarkFilesIn returns the paths of a mod's scripts and tests, in the order of their names.
func starlarkFilesIn(files fs.FS) (paths []string) {
	dir := assets.Find(files, folder)
	entries, _ := fs.ReadDir(files, dir) // Most mods have no such folder.
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && name[0] != '.' && strings.EqualFold(path.Ext(name), extension) {
			paths = append(paths, path.Join(dir, name))
		}
	}
	slices.SortFunc(paths, func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
	return paths
}
