//go:build cgo

package render

import (
	"image"
	"image/draw"

	"github.com/go-gl/gl/v3.3-core/gl"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/base/typeface"
	"github.com/flinch-game/flinch/scene"
)

const atlasSize = 2048

// solidTexel is the middle of the atlas's first texel, which is opaque, so that plain shapes and text share a batch.
var solidTexel = scene.Point{X: 0.5 / atlasSize, Y: 0.5 / atlasSize}

// glyphAtlas is a texture of glyphs, each rasterised at its displayed size, and packed in rows.
type glyphAtlas struct {
	texture   uint32
	glyphs    map[glyphKey]glyph
	next      image.Point
	rowHeight int

	faces map[faceKey]font.Face // each has buffers that are worth keeping
	shape image.Alpha           // scratch
}

type faceKey struct {
	font     assets.Font
	quarters int
}

type glyphKey struct {
	font     assets.Font
	quarters int // the size, in quarters of a pixel
	char     rune
}

type glyph struct {
	box image.Rectangle // around the pen
	at  image.Point     // in the atlas
}

func newGlyphAtlas() glyphAtlas {
	a := glyphAtlas{}
	gl.GenTextures(1, &a.texture)
	gl.BindTexture(gl.TEXTURE_2D, a.texture)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, atlasSize, atlasSize, 0, gl.RED, gl.UNSIGNED_BYTE, nil)
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 1, 1, gl.RED, gl.UNSIGNED_BYTE, gl.Ptr([]uint8{255}))
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	gl.TexParameteriv(gl.TEXTURE_2D, gl.TEXTURE_SWIZZLE_RGBA, &[]int32{gl.ONE, gl.ONE, gl.ONE, gl.RED}[0])
	a.clear()
	return a
}

func (a *glyphAtlas) clear() {
	a.glyphs = map[glyphKey]glyph{}
	a.next = image.Pt(1, 0)
	a.rowHeight = 1
	a.faces = map[faceKey]font.Face{}
}

// find returns a glyph, adding it to the bound atlas if need be, or false if there is no room.
func (a *glyphAtlas) find(key glyphKey) (glyph, bool) {
	if g, ok := a.glyphs[key]; ok {
		return g, true
	}
	shape := a.draw(key)
	size := shape.Rect.Size()
	if a.next.X+size.X > atlasSize {
		a.next, a.rowHeight = image.Pt(0, a.next.Y+a.rowHeight), 0
	}
	if a.next.Y+size.Y > atlasSize {
		return glyph{}, false
	}
	g := glyph{shape.Rect, a.next}
	if !g.box.Empty() {
		gl.TexSubImage2D(gl.TEXTURE_2D, 0, int32(g.at.X), int32(g.at.Y), int32(size.X), int32(size.Y), gl.RED, gl.UNSIGNED_BYTE, gl.Ptr(shape.Pix))
	}
	a.glyphs[key] = g
	a.next.X = a.next.X + size.X
	a.rowHeight = max(a.rowHeight, size.Y)
	return g, true
}

// draw rasterises a glyph's coverage, relative to the pen. The image is valid until the next call, and is blank if the glyph
// cannot be drawn.
func (a *glyphAtlas) draw(key glyphKey) *image.Alpha {
	face, err := a.face(faceKey{key.font, key.quarters})
	if err != nil {
		return &image.Alpha{}
	}
	box, mask, from, _, _ := face.Glyph(fixed.Point26_6{}, key.char)
	a.shape = image.Alpha{Pix: append(a.shape.Pix[:0], make([]uint8, box.Dx()*box.Dy())...), Stride: box.Dx(), Rect: box}
	if mask != nil {
		draw.Draw(&a.shape, box, mask, from, draw.Src)
	}
	return &a.shape
}

func (a *glyphAtlas) face(key faceKey) (face font.Face, err error) {
	if a.faces[key] == nil {
		a.faces[key], err = opentype.NewFace(typeface.Outlines(int(key.font)), &opentype.FaceOptions{Size: min(float64(key.quarters)/4, atlasSize/2), DPI: 72})
	}
	return a.faces[key], err
}
