package maps

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/base/suggest"
	"github.com/flinch-game/flinch/internal/base/textfile"
	"github.com/flinch-game/flinch/internal/content"
)

const maxMegabytes = 16

//go:embed *.toml
var builtIn embed.FS

// Files returns all the built-in content: that of [assets.Files], and the maps as maps/NAME.toml.
func Files() fs.FS { return builtInContent() }

var builtInContent = sync.OnceValue(func() fs.FS { return content.Embedded(map[string]fs.FS{".": assets.Files(), "maps": builtIn}) })

// Names returns the names of the built-in maps, sorted.
func Names() []string { return NamesIn(Files()) }

// NamesIn returns the names of the maps in the content's folder "maps", in lower case and sorted.
func NamesIn(content fs.FS) []string { return slices.Sorted(maps.Keys(mapFiles(content))) }

// mapFiles returns each map's file, by the map's name. A .toml comes before a .map.
func mapFiles(content fs.FS) map[string]string {
	folder := assets.Find(content, "maps")
	found := map[string]string{}
	entries, _ := fs.ReadDir(content, folder) // without the folder, there are none
	for _, entry := range entries {
		file := strings.ToLower(entry.Name())
		kind := path.Ext(file)
		if name := strings.TrimSuffix(file, kind); !entry.IsDir() && (kind == ".toml" || kind == ".map" && found[name] == "") {
			found[name] = path.Join(folder, entry.Name())
		}
	}
	return found
}

// Load is [LoadFrom] with the built-in content, which has no mods.
func Load(name string) (*Map, error) { return LoadFrom(Files(), name) }

// LoadFrom loads a map by its name in the content's folder "maps", or failing that by its path on disk.
// The map has the content's materials. One on disk also has those in a folder "materials" beside it, which override them.
func LoadFrom(content fs.FS, name string) (*Map, error) {
	materials, err := assets.ReadMaterials(content, "materials")
	if err != nil {
		return nil, err
	}
	if file := mapFiles(content)[strings.ToLower(name)]; file != "" {
		data, err := assets.Read(content, file, maxMegabytes)
		if err != nil {
			return nil, err
		}
		folder, _ := fs.Sub(content, path.Dir(file)) // the name is valid
		return parseByExtension(assets.Where(content, file), data, materials, folder, contentFor(content, file))
	}
	if _, err := os.Stat(name); err != nil && !strings.ContainsAny(name, `./\`) {
		return nil, fmt.Errorf("%w; give a built-in map or a .toml file", suggest.Unknown("map", name, NamesIn(content)))
	}
	data, err := textfile.Read(name, maxMegabytes)
	if err != nil {
		return nil, err
	}
	folder := filepath.Dir(name)
	if err := addMaterialsIn(folder, materials); err != nil {
		return nil, err
	}
	return parseByExtension(name, data, materials, assets.Folder(folder), assets.Folder(filepath.Join(folder, "..")), content)
}

// contentFor returns the content in which a map's base is found. A built-in map ignores mods, because its path and its
// robots fit only the built-in base.
func contentFor(all fs.FS, file string) fs.FS {
	if files, ok := all.(*content.Files); ok && files.IsBuiltIn(file) {
		return files.BuiltIn()
	}
	return all
}

// parseByExtension chooses the format by the file's name. Textures and other files are looked up in searchPath,
// whose last entry is the game's content.
func parseByExtension(file string, data []byte, materials map[string]assets.Material, searchPath ...fs.FS) (m *Map, err error) {
	if isQuake(file) {
		m, err = parseQuake(file, data, materials, searchPath...)
	} else {
		m, err = parse(file, data, materials, searchPath[len(searchPath)-1])
	}
	if err == nil {
		m.Folders = append(searchPath, m.Folders...) // Those of its base come last.
	}
	return m, err
}

func isQuake(file string) bool { return strings.EqualFold(filepath.Ext(file), ".map") }

// addMaterialsIn adds the materials in a folder's "materials" subfolder, if it has one.
func addMaterialsIn(folder string, materials map[string]assets.Material) error {
	entries, _ := os.ReadDir(folder) // a folder that cannot be listed offers none
	for _, entry := range entries {
		if !strings.EqualFold(entry.Name(), "materials") || entry.Type().IsRegular() {
			continue
		}
		own, err := assets.ReadMaterials(assets.Folder(filepath.Join(folder, entry.Name())), ".")
		if err != nil {
			return err
		}
		maps.Copy(materials, own)
	}
	return nil
}
