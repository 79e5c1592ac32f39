package scene

import (
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
)

// Material is the handle of a finish.
type Material = Handle[Finish]

// Finish is how a material takes the light.
type Finish struct {
	Colour    colour.RGBA
	Texture   Texture // scales the colour, and its alpha scales the roughness; optional
	Tile      float32 // metres after which the texture repeats
	Roughness float32 // 0 is a mirror, and 1 is chalk
	Metal     float32 // 0 to 1
	Glow      float32 // light given off, as a multiple of the colour
	Clear     float32 // 0 to 1: how much shows through where it does not glow; what is clear casts no shadow
}

// Named is a material that a file describes.
type Named struct {
	Name     string
	Material Material
}

// Material returns the material in the file materials/NAME.toml, which is built in or lies
// beside the map. All who ask for a name share one handle. The host reads the file.
func (s *Scene) Material(name string) Material {
	i := slices.IndexFunc(s.named, func(n Named) bool { return n.Name == name })
	if i < 0 {
		i, s.named = len(s.named), append(s.named, Named{name, s.Materials.Add(Finish{Colour: colour.White, Roughness: 0.5})})
	}
	return s.named[i].Material
}

// Named returns the materials that have been asked for by name, the oldest first.
func (s *Scene) Named() []Named { return s.named }
