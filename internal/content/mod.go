package content

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/flinch-game/flinch/internal/content/pack"
)

// Mod is one open folder or pack. It is an [fs.FS] of its own files, which any goroutine may read.
type Mod struct {
	pack.Manifest        // Its Name is never empty.
	Path          string // as it was given

	pack *pack.Pack // nil for a folder

	mutex sync.Mutex
	files layer
	// indexes has an index for each top-level folder that has been read, by its key. They are made on demand, so that
	// looking for one folder in a large mod costs little.
	indexes map[string]*index
}

func openMod(path string, layout pack.Layout) (mod *Mod, warnings []error, err error) {
	mod = &Mod{Path: path}
	if info, statErr := os.Stat(path); statErr == nil && info.IsDir() {
		warnings, err = mod.openFolder(layout)
	} else {
		err = mod.openPack(layout)
	}
	if err != nil {
		return nil, nil, err
	}
	mod.Name = cmp.Or(mod.Name, pack.NameFor(mod.FileName()))
	if !mod.Has(layout.Contains) {
		warnings = append(warnings, layout.NoContentWarning(path))
	}
	return mod, warnings, nil
}

func (m *Mod) openPack(layout pack.Layout) (err error) {
	m.pack, err = pack.Open(m.Path, layout)
	if err != nil {
		return err
	}
	m.Manifest = m.pack.Manifest
	m.files = make(layer, len(m.pack.Files))
	for i, packed := range m.pack.Files {
		m.files[i] = &file{name: packed.Name, source: m.Path, path: packed.Name, info: packed.FileInfo(), open: packed.Open}
	}
	return nil
}

func (m *Mod) openFolder(layout pack.Layout) (warnings []error, err error) {
	m.files, warnings, err = scanFolder(m.Path, layout)
	i := slices.IndexFunc(m.files, func(f *file) bool { return strings.EqualFold(f.name, pack.ManifestName) })
	if i < 0 {
		return warnings, err
	}
	manifest, err := pack.ReadManifest(filepath.Join(m.Path, m.files[i].path), m.files[i].open)
	if err != nil {
		return append(warnings, err), nil // A folder can do without its manifest.
	}
	m.Manifest = manifest
	return warnings, nil
}

func scanFolder(folder string, layout pack.Layout) (files layer, warnings []error, err error) {
	const maxWarnings = 3
	found, skipped, err := pack.Scan(folder, layout)
	files = make(layer, len(found))
	for i, loose := range found {
		open := func() (io.ReadCloser, error) { return loose.Open() }
		files[i] = &file{name: loose.Name, source: folder, path: loose.Path, info: loose.Info, open: open}
	}
	return files, skipped[:min(len(skipped), maxWarnings)], err
}

func (m *Mod) close() {
	if m.pack != nil {
		m.pack.Close()
	}
}

// FileName returns the name of the mod's folder or pack.
func (m *Mod) FileName() string {
	whole, _ := filepath.Abs(m.Path) // This is for the sake of ".".
	return filepath.Base(cmp.Or(whole, m.Path))
}

// IsInstalled reports whether the mod lies in the user's folder of mods.
func (m *Mod) IsInstalled() bool { return filepath.Dir(m.Path) == UserFolder() }

// rank is the mod's place in the load order.
func (m *Mod) rank() (rank int) {
	if !m.IsInstalled() {
		rank += 2
	}
	if m.pack == nil {
		rank++
	}
	return rank
}

// Has reports whether the name of any of the mod's files matches.
func (m *Mod) Has(matches func(name string) bool) bool {
	return slices.ContainsFunc(m.layer(), func(f *file) bool { return matches(f.name) })
}

// Open opens a file or a folder, named in any letter case.
func (m *Mod) Open(name string) (fs.File, error) { return m.indexFor(name).open(name) }

// Stat describes a file or a folder, from memory.
func (m *Mod) Stat(name string) (fs.FileInfo, error) { return m.indexFor(name).stat(name) }

// Where returns a file's real path, for messages.
func (m *Mod) Where(name string) string { return m.indexFor(name).where(name) }

func (m *Mod) layer() layer {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.files
}

func (m *Mod) setLayer(files layer) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.files = files
	m.indexes = nil
}

// indexFor returns an index that has the named file or folder, if the mod does.
func (m *Mod) indexFor(name string) *index {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	top := topKey(name)
	if x := m.indexes[top]; x != nil {
		return x
	}
	files := filesFor(top, m.files)
	if len(files) == 0 {
		return newIndex(nil) // It is not kept, or else each missing name would use memory.
	}
	if m.indexes == nil {
		m.indexes = map[string]*index{}
	}
	m.indexes[top] = newIndex([]layer{files})
	return m.indexes[top]
}

// filesFor returns the files in a top-level folder. For the root it returns one from each, which is enough to list them.
func filesFor(top string, all layer) (files layer) {
	var last, lastKey string
	for _, f := range all {
		folder, _, _ := strings.Cut(f.name, "/")
		isFirst := folder != last
		if isFirst {
			last = folder
			lastKey = pack.Key(folder)
		}
		if lastKey == top || top == "." && isFirst {
			files = append(files, f)
		}
	}
	return files
}

// topKey returns the key of the first part of a name.
func topKey(name string) string {
	top, _, _ := strings.Cut(name, "/")
	return pack.Key(top)
}

func isSameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}
