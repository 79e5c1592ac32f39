package maps

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/tomldoc"
	"github.com/flinch-game/flinch/internal/base/suggest"
)

var errNestedBase = errors.New("a map that is a base cannot have a base of its own")

// readBase loads the map that a file names as its base, and marks that map's entities as inherited. For a file without a
// base it returns an empty map. The content is nil while a base is being read.
func readBase(file *tomldoc.Table, materials map[string]assets.Material, content fs.FS) (*Map, error) {
	name := strings.ToLower(file.String("base", ""))
	if name == "" {
		return &Map{Hour: defaultHour}, nil
	}
	if content == nil {
		return nil, fmt.Errorf("%s: %w", file.Where("base"), errNestedBase)
	}
	source := mapFiles(content)[name]
	switch {
	case source == "":
		return nil, fmt.Errorf("%s: %w; a base is a built-in map, or one of a mod that --mod names", file.Where("base"), suggest.Unknown("map", name, NamesIn(content)))
	case isQuake(source):
		return nil, fmt.Errorf("%s: the base must be a TOML map, and %s is not", file.Where("base"), source)
	}
	data, err := assets.Read(content, source, maxMegabytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Where("base"), err)
	}
	base, err := parse(assets.Where(content, source), data, materials, nil)
	if err != nil {
		return nil, fmt.Errorf("%s: in the base: %w", file.Where("base"), err)
	}
	folder, _ := fs.Sub(content, path.Dir(source)) // the name is valid
	base.Name = name
	base.Folders = []fs.FS{folder}
	for i := range base.Entities {
		base.Entities[i].Inherited = true
	}
	return base, nil
}
