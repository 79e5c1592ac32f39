package content

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/content/pack"
)

// index is the layers as they look from above. Its maps go by [pack.Key]. It never changes.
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
	suppliers := map[string]int{} // the topmost layer that has each thing
	for i, l := range slices.Backward(layers) {
		for _, f := range l {
			key := pack.Key(f.name)
			if thing := thingOf(key); thing != "" {
				suppliers[thing] = max(suppliers[thing], i)
				if suppliers[thing] > i {
					continue
				}
			}
			if x.files[key] == nil && x.folders[key] == nil && x.enter(path.Dir(f.name), named{f.info, path.Base(f.name)}) {
				x.files[key] = f
			}
		}
	}
	return x
}

// thingOf names the map or the sound that a file supplies, if any. A mod's plaza.map hides an earlier
// plaza.toml, and its shot.ogg an earlier shot.1.wav.
func thingOf(key string) string {
	switch dir, base := path.Split(key); {
	case dir == "sounds/":
		stem, _, _ := strings.Cut(base, ".")
		return dir + stem
	case dir == "maps/" && (path.Ext(base) == ".toml" || path.Ext(base) == ".map"):
		return strings.TrimSuffix(key, path.Ext(base))
	}
	return ""
}

// enter lists something in a folder, which it makes if need be, unless a file stands in the way.
func (x *index) enter(name string, info fs.FileInfo) bool {
	key := pack.Key(name)
	d := x.folders[key]
	if d == nil {
		d = &folder{name: path.Base(name)}
		if x.files[key] != nil || !x.enter(path.Dir(name), d) {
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
