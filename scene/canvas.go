package scene

import (
	"math"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
)

// Canvas is the 2D overlay, for the HUD and the menus. Its units are not pixels: whatever the window, it is at least 960 by
// 600 of them, with the origin at the top left. Later marks cover earlier ones.
type Canvas struct {
	W, H  float32
	Scale float32 // pixels to the unit
	Marks []Mark
}

// Point is a place on the canvas.
type Point struct{ X, Y float32 }

// Rect is an upright rectangle on the canvas.
type Rect struct{ X, Y, W, H float32 }

// Contains reports whether p lies in r.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.X < r.X+r.W && p.Y >= r.Y && p.Y < r.Y+r.H
}

// Mark is a 2D draw command: a line of text that starts at its first corner, or else a quadrilateral. The canvas's methods
// make them.
type Mark struct {
	Corners [4]Point // clockwise from the top left
	Colours [4]colour.RGBA
	Texture Texture
	Text    string
	Style   Style
	// Private marks show on the screen, and are left out of screenshots and any other picture that the game saves.
	Private bool
	// Reserved marks keep world markers away, as texts and pictures do.
	Reserved bool
	// Marker is the same for all the marks of one [Canvas.Marker], and zero for any other.
	Marker int
}

// Style is a text style.
type Style struct {
	Font    assets.Font
	Size    float32
	Colour  colour.RGBA
	Align   float32 // how much of the text lies left of its anchor: Left, Centre or Right
	Spacing float32 // letter spacing, in ems
	Shadow  bool    // a dark halo, which keeps pale text legible against a bright world
}

// Alignments for a Style.
const (
	Left   = 0
	Centre = 0.5
	Right  = 1
)

// Width returns how wide a line of text is.
func (s Style) Width(text string) float32 {
	var ems float32
	for _, r := range text {
		ems += s.Font.Advance(r) + s.Spacing
	}
	return ems * s.Size
}

// Fit returns the style at a size that is small enough for a line of text to fit a width.
func (s Style) Fit(text string, width float32) Style {
	if wide := s.Width(text); wide > width {
		s.Size = max(1, float32(int(s.Size*width/wide))) // It is whole, as each size has glyphs of its own.
	}
	return s
}

// Wrap breaks text into lines that fit a width, at spaces where it can.
func (s Style) Wrap(text string, width float32) []string {
	var lines []string
	for text != "" {
		end := len(text)
		var used float32
		for i, r := range text {
			used += (s.Font.Advance(r) + s.Spacing) * s.Size
			if used > width && i > 0 {
				end = strings.LastIndexByte(text[:i+1], ' ')
				if end <= 0 {
					end = i
				}
				break
			}
		}
		lines = append(lines, text[:end])
		text = strings.TrimLeft(text[end:], " ")
	}
	return lines
}

func (c *Canvas) begin(width, height int) {
	w, h := float32(max(width, 1)), float32(max(height, 1))
	c.Scale = min(w/960, h/600)
	c.W = w / c.Scale
	c.H = h / c.Scale
	c.Marks = c.Marks[:0]
}

// Text writes one line. The style says whether x is its left, middle or right; y is half way up its capital
// letters.
func (c *Canvas) Text(text string, x, y float32, style Style) {
	if text == "" {
		return
	}
	at := Point{x - style.Align*style.Width(text), y + style.Size*capHeight/2}
	c.Marks = append(c.Marks, Mark{Corners: [4]Point{at}, Text: text, Style: style})
}

// Fill paints a rectangle.
func (c *Canvas) Fill(r Rect, fill colour.RGBA) { c.Gradient(r, fill, fill) }

// Gradient paints a rectangle whose colour changes from left to right.
func (c *Canvas) Gradient(r Rect, left, right colour.RGBA) {
	c.Quad(c.corners(r), [4]colour.RGBA{left, right, right, left})
}

// Picture fills a rectangle with a texture.
func (c *Canvas) Picture(r Rect, texture Texture, mirrored bool) {
	if mirrored {
		r.X, r.W = r.X+r.W, -r.W
	}
	c.Fill(r, colour.White)
	c.Marks[len(c.Marks)-1].Texture = texture
}

// Line paints a straight line.
func (c *Canvas) Line(from, to Point, width float32, ink colour.RGBA) {
	side := geom.V(from.Y-to.Y, to.X-from.X, 0).Unit().Scale(max(width, 1/c.Scale) / 2)
	c.FillQuad([4]Point{
		{from.X - side.X, from.Y - side.Y}, {to.X - side.X, to.Y - side.Y},
		{to.X + side.X, to.Y + side.Y}, {from.X + side.X, from.Y + side.Y},
	}, ink)
}

// Arc strokes part of a circle, between two angles in radians that are clockwise from the right.
func (c *Canvas) Arc(centre Point, radius, from, to, width float32, ink colour.RGBA) {
	const perTurn = 48
	segments := max(1, int((to-from)*perTurn/(2*math.Pi)))
	at := func(i int, radius float32) Point {
		angle := geom.Lerp(from, to, float32(i)/float32(segments))
		return Point{X: centre.X + radius*geom.Cos(angle), Y: centre.Y + radius*geom.Sin(angle)}
	}
	inner, outer := radius-width/2, radius+width/2
	for i := range segments {
		c.FillQuad([4]Point{at(i, inner), at(i, outer), at(i+1, outer), at(i+1, inner)}, ink)
	}
}

// FillQuad paints a convex quadrilateral in one colour. For a triangle, repeat a corner. Slanted edges are anti-aliased,
// except where two quadrilaterals share them.
func (c *Canvas) FillQuad(corners [4]Point, fill colour.RGBA) {
	c.Quad(corners, [4]colour.RGBA{fill, fill, fill, fill})
}

// Quad paints a convex quadrilateral, with a colour at each corner.
func (c *Canvas) Quad(corners [4]Point, colours [4]colour.RGBA) {
	c.Marks = append(c.Marks, Mark{Corners: corners, Colours: colours})
}

// corners puts a rectangle on whole pixels, so that its edges are sharp.
func (c *Canvas) corners(r Rect) [4]Point {
	snap := func(x float32) float32 { return float32(int(x*c.Scale+0.5)) / c.Scale }
	left, top := snap(r.X), snap(r.Y)
	right, bottom := snap(r.X+r.W), snap(r.Y+r.H)
	if r.W > 0 && r.H > 0 {
		right, bottom = max(right, left+1/c.Scale), max(bottom, top+1/c.Scale)
	}
	return [4]Point{{left, top}, {right, top}, {right, bottom}, {left, bottom}}
}
