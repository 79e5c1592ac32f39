package maps

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/suggest"
	"github.com/flinch-game/flinch/internal/textfile"
)

const maxMegabytes = 16

//go:embed *.toml
var builtIn embed.FS

// Names returns the names of the built-in maps, sorted.
func Names() []string {
	names, _ := fs.Glob(builtIn, "*.toml") // fails only for a malformed pattern
	for i := range names {
		names[i] = strings.TrimSuffix(names[i], ".toml")
	}
	return names
}

// Load returns the built-in map of that name, or else the map in that file,
// with the materials beside it.
func Load(name string) (*Map, error) {
	file := strings.ToLower(name) + ".toml"
	if data, err := builtIn.ReadFile(file); err == nil {
		return Parse(file, data)
	}
	if _, err := os.Stat(name); err != nil && !strings.ContainsAny(name, `./\`) {
		return nil, fmt.Errorf("%w; give a built-in map or a .toml file", suggest.Unknown("map", name, Names()))
	}
	data, err := textfile.Read(name, maxMegabytes)
	if err != nil {
		return nil, err
	}
	materials, err := materialsBeside(name)
	if err != nil {
		return nil, err
	}
	if strings.EqualFold(filepath.Ext(name), ".map") {
		return parseQuake(name, data, materials, assets.Folder(filepath.Dir(name)))
	}
	return parse(name, data, materials)
}

// materialsBeside returns the built-in materials, with those in the folder "materials" beside a file laid over them.
func materialsBeside(file string) (map[string]assets.Material, error) {
	materials := assets.Materials()
	neighbours, _ := os.ReadDir(filepath.Dir(file)) // a folder that cannot be listed offers none
	for _, n := range neighbours {
		folder := filepath.Join(filepath.Dir(file), n.Name())
		if !strings.EqualFold(n.Name(), "materials") || n.Type().IsRegular() {
			continue
		}
		own, err := assets.ReadMaterials(os.DirFS(folder), folder)
		if err != nil {
			return nil, err
		}
		maps.Copy(materials, own)
	}
	return materials, nil
}
