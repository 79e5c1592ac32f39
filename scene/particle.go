package scene

import (
	"image"
	"image/color"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
)

// Sprite is the handle of a particle's texture, whose edge should be transparent. The zero handle is a soft, white dot. All
// plugins share room for at least 63 sprites; any beyond that are drawn as the dot.
type Sprite = Handle[*image.NRGBA]

// SpriteSize is a good size for a sprite, in pixels a side, and may be tuned. A picture of any other size is scaled.
const SpriteSize = 128

// Particle is a billboard that faces the camera or, if it has a Normal, a decal that lies on a surface. Particles and glows
// are drawn from back to front, in one batch.
type Particle struct {
	Sprite Sprite
	At     geom.Vec3
	Radius float32     // from its middle to its side
	Spin   float32     // radians
	Colour colour.RGBA // scales the picture
	Glow   float32     // light given off, as a multiple of the colour; with none, it is lit as its surroundings are
	Normal geom.Vec3   // of the surface under a decal; a decal only darkens and tints that surface
	Held   bool
}

// Glow is a beam or tracer: a soft streak of light with a white-hot core. With To equal to From it is a ball.
type Glow struct {
	From, To geom.Vec3
	Radius   float32
	Colour   colour.RGBA
	Held     bool
}

// PaintSprite returns a procedural sprite of [SpriteSize]. The function gives the brightness and the opacity at a point,
// both from 0 to 1. X runs right and Y up, from -1 to 1. Whatever lies outside the inscribed circle is left clear.
func PaintSprite(shade func(x, y float32) (grey, alpha float32)) *image.NRGBA {
	const half = SpriteSize / 2
	picture := image.NewNRGBA(image.Rect(0, 0, SpriteSize, SpriteSize))
	for row := range SpriteSize {
		for column := range SpriteSize {
			x := (float32(column)+0.5)/half - 1
			y := 1 - (float32(row)+0.5)/half
			grey, alpha := shade(x, y)
			alpha = geom.Clamp(alpha, 0, 1) * geom.Ease(0.99, 0.9, geom.Sqrt(x*x+y*y))
			level := uint8(255 * geom.Clamp(grey, 0, 1))
			picture.SetNRGBA(column, row, color.NRGBA{R: level, G: level, B: level, A: uint8(255 * alpha)})
		}
	}
	return picture
}
