package scene

import (
	"image"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
)

// Sprite is the handle of a particle's picture, whose edge should be transparent. The zero handle is a soft, white
// blot. All plugins share room for at least 63 sprites; any beyond that are drawn as the blot.
type Sprite = Handle[*image.NRGBA]

// SpriteSize is a good size for a sprite, in pixels a side, and may be tuned. A picture of any other size is scaled.
const SpriteSize = 128

// Particle is a square picture that faces the eye, or a mark that lies on a surface.
// Particles and glows are drawn from back to front, in one batch.
type Particle struct {
	Sprite Sprite
	At     geom.Vec3
	Radius float32     // from its middle to its side
	Spin   float32     // radians
	Colour colour.RGBA // scales the picture
	Glow   float32     // light given off, as a multiple of the colour; with none, it is lit as its surroundings are
	Normal geom.Vec3   // of the surface that it marks, if any; a mark only darkens and tints what is under it
	Held   bool
}

// Glow is a soft streak of light with a white-hot core. With To equal to From it is a ball.
type Glow struct {
	From, To geom.Vec3
	Radius   float32
	Colour   colour.RGBA
	Held     bool
}
