package maps

import (
	"errors"
	"io/fs"

	"github.com/flinch-game/flinch/assets"
)

// parseQuake compiles a TrenchBroom map. Textures are looked for under "textures" in each place, the first first.
func parseQuake(_ string, _ []byte, _ map[string]assets.Material, _ ...fs.FS) (*Map, error) {
	return nil, errors.ErrUnsupported
}
