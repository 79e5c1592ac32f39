//go:build cgo

package render

import (
	"image"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/base/typeface"
	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/scene"
)

const atlasSize = 2048

// solidTexel is the middle of the atlas's first texel, which is opaque, so that plain shapes and text share a batch.
var solidTexel = scene.Point{X: 0.5, Y: 0.5}

// glyphAtlas is a texture of glyphs, each rasterised at its displayed size, and packed in rows.
type glyphAtlas struct {
	texture   gpu.Texture
	glyphs    map[glyphKey]glyph
	next      image.Point
	rowHeight int

	faces  map[faceKey]font.Face // each has buffers that are worth keeping
	shape  image.Alpha           // scratch
	shadow glyphShadow
}

type faceKey struct {
	font     assets.Font
	quarters int // the size, in quarters of a pixel
}

// size returns the pixels to the em, within what the atlas can hold.
func (k faceKey) size() float64 { return min(max(float64(k.quarters)/4, 0), atlasSize/2) }

type glyphKey struct {
	faceKey
	char   rune
	shadow bool // whether it is the shadow of that character
}

type glyph struct {
	box image.Rectangle // around the pen
	at  image.Point     // in the atlas
}

func newGlyphAtlas() glyphAtlas {
	a := glyphAtlas{texture: gpu.NewTexture(gpu.Texture2D)}
	a.texture.Bind(patternUnit)
	a.texture.Upload(gpu.Image{Format: gpu.R8, Width: atlasSize, Height: atlasSize})
	a.texture.Write(image.Rect(0, 0, 1, 1), gpu.R8, []uint8{255})
	a.texture.SetFilter(gpu.Nearest, gpu.Nearest)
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
	if key.shadow {
		shape = a.shadow.of(shape, key.size())
	}
	size := shape.Rect.Size()
	if a.next.X+size.X > atlasSize {
		a.next, a.rowHeight = image.Pt(0, a.next.Y+a.rowHeight), 0
	}
	if a.next.Y+size.Y > atlasSize {
		return glyph{}, false
	}
	g := glyph{shape.Rect, a.next}
	if !g.box.Empty() {
		a.texture.Write(image.Rectangle{Max: size}.Add(g.at), gpu.R8, shape.Pix)
	}
	a.glyphs[key] = g
	a.next.X += size.X
	a.rowHeight = max(a.rowHeight, size.Y)
	return g, true
}

// draw rasterises a glyph's coverage, relative to the pen. The image is valid until the next call, and is blank if the glyph
// cannot be drawn.
func (a *glyphAtlas) draw(key glyphKey) *image.Alpha {
	if _, isFigure := typeface.FigureAdvance(int(key.font), key.char); isFigure {
		return typeface.DrawFigure(key.char, key.size())
	}
	face, err := a.face(key.faceKey)
	if err != nil {
		return &image.Alpha{}
	}
	box, mask, from, _, _ := face.Glyph(fixed.Point26_6{}, key.char)
	a.shape = image.Alpha{Pix: zeroed(a.shape.Pix, box.Dx()*box.Dy()), Stride: box.Dx(), Rect: box}
	if mask != nil {
		draw.Draw(&a.shape, box, mask, from, draw.Src)
	}
	return &a.shape
}

func (a *glyphAtlas) face(key faceKey) (face font.Face, err error) {
	if a.faces[key] == nil {
		a.faces[key], err = opentype.NewFace(typeface.Outlines(int(key.font)), &opentype.FaceOptions{Size: key.size(), DPI: 72})
	}
	return a.faces[key], err
}
