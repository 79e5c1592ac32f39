package assets

import (
	"image"
	"maps"
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
)

// Surface describes a material that a map can name.
type Surface struct {
	Colour    colour.RGBA
	Roughness float32 // 0 is a mirror, and 1 is chalk
	Metal     float32 // 0 to 1
	Glow      float32 // light given off, as a multiple of the colour
	Tile      float32 // metres after which the texture repeats
	pattern   pattern
}

var surfaces = map[string]Surface{
	"concrete": {Colour: 0xf1eee8ff, Roughness: 0.9, Tile: 4, pattern: panels},
	"plaster":  {Colour: 0xfbfaf7ff, Roughness: 0.8, Tile: 3, pattern: stucco},
	"paving":   {Colour: 0xe4e1dcff, Roughness: 0.55, Tile: 6, pattern: slabs},
	"slate":    {Colour: 0x77859aff, Roughness: 0.4, Tile: 3, pattern: slabs},
	"teal":     {Colour: 0x2fb5c4ff, Roughness: 0.5, Tile: 4, pattern: panels},
	"blue":     {Colour: 0x3c78d8ff, Roughness: 0.5, Tile: 4, pattern: panels},
	"steel":    {Colour: 0xc3cbd4ff, Roughness: 0.35, Metal: 0.7, Tile: 1, pattern: brushed},
	"chrome":   {Colour: 0xf2f5f8ff, Roughness: 0.05, Metal: 1},
	"wood":     {Colour: 0xcfa878ff, Roughness: 0.7, Tile: 1.5, pattern: planks},
	"hedge":    {Colour: 0x79b356ff, Roughness: 1, Tile: 2, pattern: leaves},
	"water":    {Colour: 0x2d9fc4ff, Roughness: 0.02, Metal: 0.3, Tile: 4, pattern: ripples},
	"offices":  {Colour: colour.White, Roughness: 0.85, Tile: 16, pattern: windows},
	"glazing":  {Colour: colour.White, Roughness: 0.5, Tile: 16, pattern: curtainWall},
	"lamp":     {Colour: 0xbff1ffff, Roughness: 0.5, Glow: 1.6},
}

// SurfaceNames returns the names of all surfaces, sorted.
func SurfaceNames() []string { return slices.Sorted(maps.Keys(surfaces)) }

// SurfaceNamed returns a surface, and whether there is one of that name.
func SurfaceNamed(name string) (Surface, bool) {
	s, ok := surfaces[name]
	return s, ok
}

// Texture generates the surface's texture, or returns nil if it is plain. The
// alpha channel is not opacity: it scales the roughness, so that one texture
// can hold both wall and window.
func (s Surface) Texture() *image.RGBA {
	if s.pattern == nil {
		return nil
	}
	return s.pattern.paint()
}

// Clouds generates a texture that tiles, and is brighter where cloud is thicker.
func Clouds() *image.RGBA { return pattern(cumulus).paint() }
