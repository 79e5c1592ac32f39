package content

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/content/pack"
)

// index is the merged view of the layers. Its maps are keyed by [pack.Key]. It is immutable.
type index struct {
	files   map[string]*file
	folders map[string]*folder
}

type folder struct {
	name    string
	entries []fs.FileInfo // in no order
}

func newIndex(layers []layer) *index {
	x := &index{files: map[string]*file{}, folders: map[string]*folder{".": {name: "."}}}
	topLayers := map[string]int{} // the topmost layer that has each asset
	for i, l := range slices.Backward(layers) {
		for _, f := range l {
			key := pack.Key(f.name)
			if asset := assetOf(key); asset != "" {
				topLayers[asset] = max(topLayers[asset], i)
				if topLayers[asset] > i {
					continue
				}
			}
			if x.files[key] == nil && x.folders[key] == nil && x.addEntry(path.Dir(f.name), renamedInfo{f.info, path.Base(f.name)}) {
				x.files[key] = f
			}
		}
	}
	return x
}

// assetOf names the map or the sound that a file supplies, if any. A mod's plaza.map hides an earlier plaza.toml, and
// its shot.ogg an earlier shot.1.wav.
func assetOf(key string) string {
	switch dir, base := path.Split(key); {
	case dir == "sounds/":
		stem, _, _ := strings.Cut(base, ".")
		return dir + stem
	case dir == "maps/" && (path.Ext(base) == ".toml" || path.Ext(base) == ".map"):
		return strings.TrimSuffix(key, path.Ext(base))
	}
	return ""
}

// addEntry adds an entry to a folder, creating the folder if necessary. It fails if a file has the name of the folder
// or of a parent.
func (x *index) addEntry(name string, info fs.FileInfo) bool {
	key := pack.Key(name)
	d := x.folders[key]
	if d == nil {
		d = &folder{name: path.Base(name)}
		if x.files[key] != nil || !x.addEntry(path.Dir(name), d) {
			return false
		}
		x.folders[key] = d
	}
	d.entries = append(d.entries, info)
	return true
}

func (d *folder) list() []fs.DirEntry {
	entries := make([]fs.DirEntry, len(d.entries))
	for i, info := range d.entries {
		entries[i] = fs.FileInfoToDirEntry(info)
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries
}
