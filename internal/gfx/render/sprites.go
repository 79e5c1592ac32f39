//go:build cgo

package render

import (
	"image"

	"golang.org/x/image/draw"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/scene"
)

const atlasCells = 8 // a side

// spriteAtlas is one texture that holds all sprites.
type spriteAtlas struct {
	texture   gpu.Texture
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
	changed := !a.texture.Exists()
	if changed {
		a.texture = gpu.NewTexture(gpu.Texture2D)
		a.texture.Bind(patternUnit)
		a.texture.Upload(gpu.Image{Format: gpu.RGBA8, Width: side, Height: side, Pixels: make([]uint8, 4*side*side)})
		a.texture.SetMaxLevel(smallestLevel)
		a.texture.SetFilter(gpu.LinearMipmaps, gpu.Linear)
		a.texture.Clamp()
		a.fillCell(0, softDot())
	}
	a.texture.Bind(patternUnit)
	for i := 1; i <= min(sprites.Len(), maxSprites); i++ {
		if picture, revision := privileged.Of(sprites).Revised(scene.Sprite(i)); picture != nil && revision != a.revisions[i] {
			a.revisions[i] = revision
			changed = true
			a.fillCell(i, picture)
		}
	}
	if changed {
		a.texture.GenerateMipmaps()
	}
}

func (a *spriteAtlas) fillCell(cell int, picture *image.NRGBA) {
	const size = scene.SpriteSize
	if square := image.Rect(0, 0, size, size); picture.Rect != square || picture.Stride != 4*size {
		scaled := image.NewNRGBA(square)
		draw.BiLinear.Scale(scaled, square, picture, picture.Rect, draw.Src, nil)
		picture = scaled
	}
	at := image.Pt(cell%atlasCells, cell/atlasCells).Mul(size)
	a.texture.Write(picture.Rect.Add(at), gpu.RGBA8, picture.Pix)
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
