package render

import (
	"image"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/base/typeface"
	"github.com/flinch-game/flinch/scene"
)

// In pixels. They keep any word within the atlas.
const (
	maxWordWidth = 512 // after which a word is cut in two
	maxTextSize  = 768
)

type faceKey struct {
	font     assets.Font
	quarters int // the size, in quarters of a pixel
}

// size returns the pixels to the em.
func (k faceKey) size() float32 { return min(max(float32(k.quarters)/4, 0), maxTextSize) }

// wordKey is a run of characters in a style, at its displayed size.
type wordKey struct {
	faceKey
	spacing float32 // ems
	shadow  bool
	text    string
}

// firstWord returns the start of a text up to the next space, and how many pixels that and the space take.
func firstWord(text string, style scene.Style, scale float32) (key wordKey, rest string, width float32) {
	key = wordKey{faceKey{style.Font, round(4 * style.Size * scale)}, style.Spacing, style.Shadow, text}
	for i, char := range text {
		if width > maxWordWidth {
			key.text = text[:i]
			return key, text[i:], width
		}
		width += (style.Font.Advance(char) + style.Spacing) * style.Size * scale
		if char == ' ' {
			key.text = text[:i]
			return key, text[i+1:], width
		}
	}
	return key, "", width
}

func round(pixels float32) int { return int(math.Round(float64(pixels))) }

// wordRasteriser draws words on the CPU, into buffers that it reuses.
type wordRasteriser struct {
	faces   map[faceKey]font.Face // each has buffers that are worth keeping
	figures typeface.Figures
	shape   image.Alpha
	shadow  glyphShadow
	texels  []uint8
}

// draw returns the rectangle of a word around the pen, and for each of its pixels the coverage and the shadow. Those are
// valid until the next call.
func (w *wordRasteriser) draw(key wordKey) (image.Rectangle, []uint8) {
	box := w.drawGlyphs(key)
	shadow := &image.Alpha{}
	if key.shadow {
		shadow = w.shadow.of(&w.shape, box, float64(key.size()))
		box = box.Union(shadow.Rect)
	}
	w.texels = w.texels[:0]
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			w.texels = append(w.texels, w.shape.AlphaAt(x, y).A, shadow.AlphaAt(x, y).A)
		}
	}
	return box, w.texels
}

// drawGlyphs draws a word's coverage, and returns the part of that which it has drawn on.
func (w *wordRasteriser) drawGlyphs(key wordKey) (used image.Rectangle) {
	const ascent, descent, overhang = 1.2, 0.4, 0.4 // ems that a glyph may reach from its place
	size := key.size()
	width := min(scene.Style{Font: key.font, Size: size, Spacing: key.spacing}.Width(key.text), maxWordWidth+2*size)
	room := image.Rect(round(-overhang*size), round(-ascent*size), round(width+overhang*size), round(descent*size))
	w.shape = image.Alpha{Pix: zeroed(w.shape.Pix, room.Dx()*room.Dy()), Stride: room.Dx(), Rect: room}
	var pen float32
	for _, char := range key.text {
		if box, mask, from := w.glyph(key.faceKey, char, pen); mask != nil {
			draw.DrawMask(&w.shape, box, image.Opaque, image.Point{}, mask, from, draw.Over)
			used = used.Union(box)
		}
		pen += (key.font.Advance(char) + key.spacing) * size
	}
	return used.Intersect(room)
}

// glyph returns the rectangle of a character that is some pixels into its word, and the mask and the point in it at which
// that starts. The mask is nil if the glyph cannot be drawn.
func (w *wordRasteriser) glyph(key faceKey, char rune, pen float32) (box image.Rectangle, mask image.Image, from image.Point) {
	if _, isFigure := typeface.FigureAdvance(int(key.font), char); isFigure {
		figure := w.figures.Draw(char, float64(key.size()))
		return figure.Rect.Add(image.Pt(round(pen), 0)), figure, figure.Rect.Min
	}
	if w.faces == nil {
		w.faces = map[faceKey]font.Face{}
	}
	if w.faces[key] == nil {
		face, err := opentype.NewFace(typeface.Outlines(int(key.font)), &opentype.FaceOptions{Size: float64(key.size()), DPI: 72})
		if err != nil {
			return box, nil, from
		}
		w.faces[key] = face
	}
	box, mask, from, _, _ = w.faces[key].Glyph(fixed.Point26_6{X: fixed.Int26_6(64 * pen)}, char)
	return box, mask, from
}
