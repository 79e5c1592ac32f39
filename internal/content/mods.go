package content

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"

	"github.com/flinch-game/flinch/internal/content/pack"
)

// Mods is a list of open mods. They can be opened before it is known which built-in files they will overlay.
type Mods struct {
	// IsScript is optional. It reports whether a file is read from each mod, even if a later mod has one of that name.
	IsScript func(name string) bool

	layout   pack.Layout
	list     []*Mod // each overrides those before it
	warnings []error
}

// OpenMods opens mods, each of which is a pack or a folder. One that is given twice is opened once, in its later place.
func OpenMods(layout pack.Layout, paths ...string) (*Mods, error) {
	m := &Mods{layout: layout}
	for i, path := range paths {
		if slices.ContainsFunc(paths[i+1:], func(later string) bool { return isSameFile(path, later) }) {
			continue
		}
		mod, warnings, err := openMod(path, layout)
		if err != nil {
			m.Close()
			return nil, fmt.Errorf("--mod %w", err)
		}
		m.list = append(m.list, mod)
		m.warnings = append(m.warnings, warnings...)
	}
	slices.SortStableFunc(m.list, func(a, b *Mod) int { return cmp.Compare(a.rank(), b.rank()) })
	return m, nil
}

// Over returns the content that the mods make when they overlay some built-in files. Installed mods come before the
// others, and packs before folders. Each overrides those before it. Closing the content closes the mods.
func (m *Mods) Over(builtIn ...fs.FS) *Files {
	f := &Files{Mods: m}
	for _, files := range builtIn {
		f.builtIn = append(f.builtIn, embedded(".", files))
	}
	f.reindex()
	return f
}

// List returns the mods, in load order.
func (m *Mods) List() []*Mod { return slices.Clone(m.list) }

// LeaveOut closes a mod and removes it from the list. It is for use before [Mods.Over].
func (m *Mods) LeaveOut(mod *Mod) {
	mod.close()
	m.list = slices.DeleteFunc(m.list, func(other *Mod) bool { return other == mod })
}

// Close closes the packs.
func (m *Mods) Close() {
	for _, mod := range m.list {
		mod.close()
	}
}

// Warnings returns what seemed wrong with the mods when they were opened.
func (m *Mods) Warnings() []error { return m.warnings }

// Folders returns the paths of the mods that are folders.
func (m *Mods) Folders() (paths []string) {
	for _, mod := range m.list {
		if mod.pack == nil {
			paths = append(paths, mod.Path)
		}
	}
	return paths
}

// rescan lists the current files of the folders, and returns the keys of the scripts that have changed. If it fails,
// the last lists stay in use.
func (m *Mods) rescan() (changedScripts []string, err error) {
	scanned := map[*Mod]layer{}
	for _, mod := range m.list {
		if mod.pack != nil {
			continue
		}
		scanned[mod], _, err = scanFolder(mod.Path, m.layout)
		if err != nil {
			return nil, err
		}
	}
	for mod, files := range scanned {
		changedScripts = append(changedScripts, changedKeys(m.scriptsIn(mod.layer()), m.scriptsIn(files))...)
		mod.setLayer(files)
	}
	return changedScripts, nil
}

func (m *Mods) scriptsIn(files layer) map[string]*file {
	scripts := map[string]*file{}
	for _, f := range files {
		if m.IsScript != nil && m.IsScript(f.name) {
			scripts[pack.Key(f.name)] = f
		}
	}
	return scripts
}
