//go:build cgo

package render

import (
	"image"

	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/scene"
)

const atlasSize = 2048

// solidTexel is the middle of the atlas's first texel, which is opaque, so that plain shapes and text share a batch.
var solidTexel = scene.Point{X: 0.5, Y: 0.5}

// glyphAtlas is a texture of words, each rasterised at its displayed size, and packed in rows. Red is a word's coverage and
// green its shadow, so that one quad draws both.
type glyphAtlas struct {
	texture   gpu.Texture
	words     map[wordKey]packedWord
	next      image.Point
	rowHeight int

	rasteriser wordRasteriser
}

type packedWord struct {
	box image.Rectangle // around the pen
	at  image.Point     // in the atlas
}

func newGlyphAtlas() glyphAtlas {
	a := glyphAtlas{texture: gpu.NewTexture(gpu.Texture2D)}
	a.texture.Bind(patternUnit)
	a.texture.Upload(gpu.Image{Format: gpu.RG8, Width: atlasSize, Height: atlasSize})
	a.texture.Write(image.Rect(0, 0, 1, 1), gpu.RG8, []uint8{255, 0})
	a.texture.SetFilter(gpu.Nearest, gpu.Nearest)
	a.clear()
	return a
}

func (a *glyphAtlas) clear() {
	a.words = map[wordKey]packedWord{}
	a.next = image.Pt(1, 0)
	a.rowHeight = 1
	a.rasteriser.faces = nil
}

// find returns a word, adding it to the bound atlas if need be, or false if there is no room.
func (a *glyphAtlas) find(key wordKey) (packedWord, bool) {
	if w, ok := a.words[key]; ok {
		return w, true
	}
	box, texels := a.rasteriser.draw(key)
	size := box.Size()
	if a.next.X+size.X > atlasSize {
		a.next, a.rowHeight = image.Pt(0, a.next.Y+a.rowHeight), 0
	}
	if a.next.Y+size.Y > atlasSize || size.X > atlasSize {
		return packedWord{}, false
	}
	w := packedWord{box, a.next}
	if !box.Empty() {
		a.texture.Write(image.Rectangle{Max: size}.Add(w.at), gpu.RG8, texels)
	}
	a.words[key] = w
	a.next.X += size.X
	a.rowHeight = max(a.rowHeight, size.Y)
	return w, true
}
