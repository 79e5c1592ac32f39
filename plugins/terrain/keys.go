package terrain

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins/terrain/internal/landscape"
)

const maxMegabytes = 160 // in a picture: more than the largest takes without compression

// keyReader reads an entity's keys, and keeps the first error.
type keyReader struct {
	maps.Entity
	err error
}

func (k *keyReader) number(key string, fallback, lo, hi float32) float32 {
	n, err := k.Number(key, fallback, lo, hi)
	k.err = cmp.Or(k.err, err)
	return n
}

func (k *keyReader) integer(key string, fallback, lo, hi int) int {
	n, err := k.Integer(key, fallback, lo, hi)
	k.err = cmp.Or(k.err, err)
	return n
}

func (k *keyReader) flag(key string, fallback bool) bool {
	on, err := k.Bool(key, fallback)
	k.err = cmp.Or(k.err, err)
	return on
}

// picture loads the image that a key names. It returns nil if the key is absent or there is an error.
func (k *keyReader) picture(key string, folders []fs.FS) *landscape.Heightmap {
	name, given := k.Keys[key]
	if !given || k.err != nil {
		return nil
	}
	r, err := readPicture(name, folders)
	if err != nil {
		k.err = fmt.Errorf("%s: %w", key, err)
		return nil
	}
	return &r
}

func readPicture(name string, folders []fs.FS) (landscape.Heightmap, error) {
	inside, above := strings.CutPrefix(path.Clean(strings.ReplaceAll(name, `\`, "/")), "../")
	if above {
		folders = folders[min(1, len(folders)):] // the one above the map's comes next
	}
	if filepath.IsAbs(name) {
		inside, folders = locate(name, folders)
	}
	if !fs.ValidPath(inside) {
		return landscape.Heightmap{}, fmt.Errorf("%q is out of a map's reach; put it beside the map or in a mod, and name it from there", name)
	}
	for _, folder := range folders {
		file := assets.Find(folder, inside)
		if info, err := fs.Stat(folder, file); err != nil || info.IsDir() {
			continue
		}
		data, err := assets.Read(folder, file, maxMegabytes)
		if err != nil {
			return landscape.Heightmap{}, err
		}
		r, err := landscape.Decode(data)
		if err != nil {
			return r, fmt.Errorf("%s: %w", assets.Where(folder, file), err)
		}
		return r, nil
	}
	return landscape.Heightmap{}, fmt.Errorf("there is no file %q beside the map or in a mod", name)
}

// locate returns an absolute path's name within the first of some folders that holds it, and that folder.
func locate(name string, folders []fs.FS) (inside string, in []fs.FS) {
	for i, folder := range folders {
		top, _ := filepath.Abs(assets.Where(folder, ".")) // if it fails, so does Rel
		if rest, err := filepath.Rel(top, name); err == nil && filepath.IsLocal(rest) {
			return filepath.ToSlash(rest), folders[i : i+1]
		}
	}
	return name, nil
}
