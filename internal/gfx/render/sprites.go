//go:build cgo

package render

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
	"golang.org/x/image/draw"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/backstage"
	"github.com/flinch-game/flinch/scene"
)

const atlasCells = 8 // a side

// spriteAtlas is one texture that holds all sprites.
type spriteAtlas struct {
	texture   uint32
	revisions [maxSprites + 1]int
}

const maxSprites = atlasCells*atlasCells - 1 // The first cell holds the default sprite.

// cellOf returns the centre of a sprite in the atlas and half its size, in texture coordinates.
func cellOf(sprite scene.Sprite) (u, v, half float32) {
	if sprite > maxSprites {
		sprite = 0
	}
	return (float32(sprite%atlasCells) + 0.5) / atlasCells, (float32(sprite/atlasCells) + 0.5) / atlasCells, 0.5 / atlasCells
}

func (a *spriteAtlas) bind(sprites *scene.Shelf[*image.NRGBA]) {
	const side, smallestLevel = atlasCells * scene.SpriteSize, 4 // any smaller, and neighbours would bleed
	changed := a.texture == 0
	if changed {
		gl.GenTextures(1, &a.texture)
		bind(patternUnit, gl.TEXTURE_2D, a.texture)
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, side, side, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(make([]uint8, 4*side*side)))
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, smallestLevel)
		clamp(gl.TEXTURE_2D, gl.LINEAR_MIPMAP_NEAREST)
		fillCell(0, softDot())
	}
	bind(patternUnit, gl.TEXTURE_2D, a.texture)
	for i := 1; i <= min(sprites.Len(), maxSprites); i++ {
		if picture, revision := backstage.Of(sprites).Revised(scene.Sprite(i)); picture != nil && revision != a.revisions[i] {
			a.revisions[i], changed = revision, true
			fillCell(int32(i), picture)
		}
	}
	if changed {
		gl.GenerateMipmap(gl.TEXTURE_2D)
	}
}

func fillCell(cell int32, picture *image.NRGBA) {
	const size = scene.SpriteSize
	if square := image.Rect(0, 0, size, size); picture.Rect != square || picture.Stride != 4*size {
		scaled := image.NewNRGBA(square)
		draw.BiLinear.Scale(scaled, square, picture, picture.Rect, draw.Src, nil)
		picture = scaled
	}
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, cell%atlasCells*size, cell/atlasCells*size, size, size, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
}

func softDot() *image.NRGBA {
	const size = scene.SpriteSize
	picture := image.NewNRGBA(image.Rect(0, 0, size, size))
	for i := range size * size {
		off := geom.V(float32(i%size)+0.5-size/2, float32(i/size)+0.5-size/2, 0).Scale(2.1 / size)
		inner := max(0, 1-off.Dot(off))
		copy(picture.Pix[4*i:], []uint8{255, 255, 255, uint8(255 * inner * inner)})
	}
	return picture
}
