package content

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/flinch-game/flinch/internal/content/pack"
)

// Mods is a list of open mods. They can be opened before it is known which built-in files they will overlay.
type Mods struct {
	layout   pack.Layout
	packs    []*pack.Pack
	packed   []layer  // the files of the packs
	folders  []string // the mods that may change
	loose    []layer  // the files of the folders, as they were last scanned
	warnings []error
}

// OpenMods opens mods, each of which is a pack or a folder.
func OpenMods(layout pack.Layout, names ...string) (*Mods, error) {
	m := &Mods{layout: layout}
	if err := m.open(names); err != nil {
		m.Close()
		return nil, fmt.Errorf("--mod %w", err)
	}
	return m, nil
}

func (m *Mods) open(names []string) error {
	for _, name := range names {
		if info, err := os.Stat(name); err == nil && info.IsDir() {
			m.folders = append(m.folders, name)
		} else if err := m.addPack(name); err != nil {
			return err
		}
	}
	warnings, err := m.scan()
	m.warnings = append(m.warnings, warnings...)
	return err
}

// Over returns the content that the mods make when they overlay some built-in files: first the packs and then the
// folders, each overriding those before it. Closing the content closes the mods.
func (m *Mods) Over(builtIn ...fs.FS) *Files {
	f := &Files{Mods: m}
	for _, files := range builtIn {
		f.builtIn = append(f.builtIn, embedded(".", files))
	}
	f.reindex()
	return f
}

// Close closes the packs.
func (m *Mods) Close() {
	for _, p := range m.packs {
		p.Close()
	}
}

// Warnings returns what seemed wrong with the mods when they were opened.
func (m *Mods) Warnings() []error { return m.warnings }

// Folders returns the mods that are folders.
func (m *Mods) Folders() []string { return m.folders }

func (m *Mods) addPack(name string) error {
	p, err := pack.Open(name, m.layout)
	if err != nil {
		return err
	}
	l := make(layer, len(p.Files))
	for i, packed := range p.Files {
		l[i] = &file{name: packed.Name, source: name, path: packed.Name, info: packed.FileInfo(), open: packed.Open}
	}
	m.packs = append(m.packs, p)
	m.packed = append(m.packed, l)
	m.warnings = append(m.warnings, m.warnIfNoContent(name, l)...)
	return nil
}

// scan lists the current files of the folders. If it fails, the last list stays in use.
func (m *Mods) scan() (warnings []error, err error) {
	const maxWarnings = 3 // for each folder
	var layers []layer
	for _, folder := range m.folders {
		found, skipped, err := pack.Scan(folder, m.layout)
		if err != nil {
			return nil, err
		}
		l := make(layer, len(found))
		for i, loose := range found {
			open := func() (io.ReadCloser, error) { return loose.Open() }
			l[i] = &file{name: loose.Name, source: folder, path: loose.Path, info: loose.Info, open: open}
		}
		layers = append(layers, l)
		warnings = slices.Concat(warnings, skipped[:min(len(skipped), maxWarnings)], m.warnIfNoContent(folder, l))
	}
	m.loose = layers
	return warnings, nil
}

func (m *Mods) warnIfNoContent(mod string, files layer) []error {
	if slices.ContainsFunc(files, func(f *file) bool { return m.layout.Contains(f.name) }) {
		return nil
	}
	return []error{m.layout.NoContentWarning(mod)}
}
