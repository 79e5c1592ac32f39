// Package content is the virtual file system: the built-in files, overlaid by packs and then by folders. Names are
// looked up in memory, in any letter case. docs/mods.md is the guide.
package content

import (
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
	*Mods
	builtIn []layer
	index   atomic.Pointer[index]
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
	f := &Files{Mods: &Mods{}}
	for folder, files := range folders {
		f.builtIn = append(f.builtIn, embedded(folder, files))
	}
	f.reindex()
	return f
}

// Merge returns content that is made of built-in file systems, each overriding those before it.
func Merge(builtIn ...fs.FS) *Files { return new(Mods).Over(builtIn...) }

func (f *Files) reindex() {
	layers := slices.Clone(f.builtIn)
	for _, mod := range f.list {
		layers = append(layers, mod.layer())
	}
	f.index.Store(newIndex(layers))
}

// AddFolder overlays one more mod, which is a folder.
func (f *Files) AddFolder(folder string) error {
	mod, _, err := openMod(folder, f.layout)
	if err != nil {
		return err
	}
	f.list = append(f.list, mod)
	f.reindex()
	return nil
}

// Refresh rescans the folders. It returns the names, sorted and in lower case, of the files that were added, removed
// or changed. Files at the top level of a mod are notes, and do not count. Of the files that a later mod overrides,
// only scripts count.
func (f *Files) Refresh() (changed []string, err error) {
	before := f.index.Load()
	changed, err = f.rescan()
	if err != nil {
		return nil, err
	}
	f.reindex()
	changed = append(changed, changedKeys(before.files, f.index.Load().files)...)
	slices.Sort(changed)
	return slices.DeleteFunc(slices.Compact(changed), func(key string) bool { return !strings.Contains(key, "/") }), nil
}

// changedKeys returns the keys of the files that were added, removed or changed.
func changedKeys(before, now map[string]*file) (changed []string) {
	for key, old := range before {
		if !old.same(now[key]) {
			changed = append(changed, key)
		}
	}
	for key := range now {
		if before[key] == nil {
			changed = append(changed, key)
		}
	}
	return changed
}

func (f *file) same(g *file) bool {
	return f == g || g != nil && os.SameFile(f.info, g.info) && f.info.Size() == g.info.Size() && f.info.ModTime().Equal(g.info.ModTime())
}

// Where returns a file's real path, for messages.
func (f *Files) Where(name string) string { return f.index.Load().where(name) }

func (x *index) where(name string) string {
	if found := x.files[pack.Key(name)]; found != nil && found.source != "" {
		return filepath.Join(found.source, found.path)
	}
	return name
}

// IsBuiltIn reports whether a file exists and comes from no mod.
func (f *Files) IsBuiltIn(name string) bool {
	found := f.index.Load().files[pack.Key(name)]
	return found != nil && found.source == ""
}

// BuiltIn returns the content as it is without any mod.
func (f *Files) BuiltIn() *Files {
	plain := &Files{Mods: &Mods{}, builtIn: f.builtIn}
	plain.reindex()
	return plain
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
