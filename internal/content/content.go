// Package content is the virtual file system: the built-in files, overlaid by packs and then by folders. Names are
// looked up in memory, in any letter case. docs/mods.md is the guide.
package content

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/flinch-game/flinch/internal/content/pack"
)

// Files is the virtual file system. It is an [fs.FS] that any goroutine may read.
type Files struct {
	fixed    []layer  // the built-in files and the packs
	folders  []string // the mods that may change
	packs    []*pack.Pack
	warnings []error
	index    atomic.Pointer[index]
}

// layer is the files from one source.
type layer []*file

// file is a file of a layer.
type file struct {
	name         string // in the content
	source, path string // the mod, which is empty if the file is built in, and the file's name there
	info         fs.FileInfo
	open         func() (io.ReadCloser, error)
}

// Embedded returns content that is made of built-in file systems, each in the folder that its key names.
func Embedded(folders map[string]fs.FS) *Files {
	f := &Files{}
	for folder, files := range folders {
		f.fixed = append(f.fixed, embedded(folder, files))
	}
	f.index.Store(newIndex(f.fixed))
	return f
}

// Open overlays mods on the built-in files: first the packs and then the folders, each overriding those before it.
func Open(builtIn []fs.FS, mods ...string) (*Files, error) {
	f := &Files{}
	for _, files := range builtIn {
		f.fixed = append(f.fixed, embedded(".", files))
	}
	for _, mod := range mods {
		if info, err := os.Stat(mod); err == nil && info.IsDir() {
			f.folders = append(f.folders, mod)
		} else if err := f.addPack(mod); err != nil {
			f.Close()
			return nil, fmt.Errorf("--mod %w", err)
		}
	}
	warnings, err := f.scan()
	if err != nil {
		f.Close()
		return nil, fmt.Errorf("--mod %w", err)
	}
	f.warnings = append(f.warnings, warnings...)
	return f, nil
}

// Close closes the packs.
func (f *Files) Close() {
	for _, p := range f.packs {
		p.Close()
	}
}

// Warnings returns what seemed wrong with the mods when they were opened.
func (f *Files) Warnings() []error { return f.warnings }

// Folders returns the mods that are folders.
func (f *Files) Folders() []string { return f.folders }

// Refresh rescans the folders. It returns the names, sorted and in lower case, of the files that were added, removed
// or changed. Files at the top level of a mod are notes, and do not count.
func (f *Files) Refresh() (changed []string, err error) {
	before := f.index.Load()
	if _, err := f.scan(); err != nil {
		return nil, err
	}
	now := f.index.Load()
	for key, old := range before.files {
		if !old.same(now.files[key]) {
			changed = append(changed, key)
		}
	}
	for key := range now.files {
		if before.files[key] == nil {
			changed = append(changed, key)
		}
	}
	slices.Sort(changed)
	return slices.DeleteFunc(changed, func(key string) bool { return !strings.Contains(key, "/") }), nil
}

func (f *file) same(g *file) bool {
	return f == g || g != nil && os.SameFile(f.info, g.info) && f.info.Size() == g.info.Size() && f.info.ModTime().Equal(g.info.ModTime())
}

// Where returns a file's real path, for messages.
func (f *Files) Where(name string) string {
	if found := f.index.Load().files[pack.Key(name)]; found != nil && found.source != "" {
		return filepath.Join(found.source, found.path)
	}
	return name
}

// IsBuiltIn reports whether a file exists and comes from no mod.
func (f *Files) IsBuiltIn(name string) bool {
	found := f.index.Load().files[pack.Key(name)]
	return found != nil && found.source == ""
}

func embedded(folder string, files fs.FS) (l layer) {
	_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error { // an embedded file system cannot fail
		if err == nil && !entry.IsDir() {
			info, _ := entry.Info()
			l = append(l, &file{name: path.Join(folder, name), info: info, open: func() (io.ReadCloser, error) { return files.Open(name) }})
		}
		return err
	})
	return l
}

func (f *Files) addPack(name string) error {
	p, err := pack.Open(name)
	if err != nil {
		return err
	}
	l := make(layer, len(p.Files))
	for i, packed := range p.Files {
		l[i] = &file{name: packed.Name, source: name, path: packed.Name, info: packed.FileInfo(), open: packed.Open}
	}
	f.packs = append(f.packs, p)
	f.fixed = append(f.fixed, l)
	f.warnings = append(f.warnings, l.warnings(name)...)
	return nil
}

// scan rebuilds the index, with the folders' current files over the fixed layers.
func (f *Files) scan() (warnings []error, err error) {
	const maxWarnings = 3 // for each folder
	layers := slices.Clone(f.fixed)
	for _, folder := range f.folders {
		found, skipped, err := pack.Scan(folder)
		if err != nil {
			return nil, err
		}
		l := make(layer, len(found))
		for i, loose := range found {
			l[i] = &file{name: loose.Name, source: folder, path: loose.Path, info: loose.Info, open: func() (io.ReadCloser, error) { return loose.Open() }}
		}
		layers = append(layers, l)
		warnings = slices.Concat(warnings, skipped[:min(len(skipped), maxWarnings)], l.warnings(folder))
	}
	f.index.Store(newIndex(layers))
	return warnings, nil
}

func (l layer) warnings(mod string) []error {
	if slices.ContainsFunc(l, func(f *file) bool { return pack.Known(f.name) }) {
		return nil
	}
	return []error{pack.Useless(mod)}
}
