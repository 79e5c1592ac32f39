package scene

import (
	"cmp"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
)

// This file holds the parts from which the HUD is made. Figures stand directly on the world, with a dark edge. Only
// words that must be read at once get a plate.

const (
	slope     = 0.2  // of slanted edges: how far they lean for each unit of height, as the Display font does
	capHeight = 0.72 // of capital letters, in ems
)

// In canvas units.
const (
	captionSize = 16
	trackHeight = 5
	trackGap    = 8 // between a readout's figure and its track
	pipGap      = 3
	panelCut    = 12 // of a panel's corners
)

// Caption returns the style of the HUD's small labels, which are written in capitals.
func Caption(ink colour.RGBA) Style {
	return Style{Font: assets.Bold, Size: captionSize, Colour: ink, Spacing: 0.05, Shadow: true}
}

// Readout is the usual content of a widget: a large figure, with a caption beside it.
type Readout struct {
	Figure  string
	Unit    string // optional: small text that follows the figure, such as "km/h"
	Caption string
	Colour  colour.RGBA // of the figure; white if zero
	Alert   colour.RGBA // optional: puts the caption on a tag of this colour, for something that the player should act on
}

// Readout fills a widget's room with a readout, and returns the track beneath it, for [Canvas.Gauge] or [Canvas.Pips]. The
// figure is as tall as the room allows, and stands on the side that is nearer to the edge of the screen.
func (c *Canvas) Readout(in Rect, r Readout) (track Rect) {
	height := in.H - trackHeight - trackGap
	figure := Style{Font: assets.Display, Size: float32(int(height / capHeight)), Colour: cmp.Or(r.Colour, colour.White), Shadow: true}
	unit := Caption(colour.White)
	width := figure.Width(r.Figure) + unit.Width(r.Unit)
	caption := unit
	caption.Align = Right
	x, captionX := in.X, in.X+in.W
	if in.X+in.W/2 > c.W/2 {
		x, captionX = in.X+in.W-width, in.X
		caption.Align = Left
	}
	baseline := in.Y + height
	smallY := baseline - captionSize*capHeight/2
	c.Text(r.Figure, x, baseline-figure.Size*capHeight/2, figure)
	c.Text(r.Unit, x+figure.Width(r.Figure), smallY, unit)
	room := in.W - width - trackGap
	if r.Alert == 0 {
		c.Text(r.Caption, captionX, smallY, caption.Fit(r.Caption, room))
	} else {
		caption.Colour = colour.Ink
		c.Tag(r.Caption, captionX, smallY-2, caption.Fit(r.Caption, room-2*tagPadding(caption)), r.Alert)
	}
	return Rect{X: in.X, Y: in.Y + in.H - trackHeight, W: in.W, H: trackHeight}
}

// Gauge paints a bar such as the health bar: a dark track, of which a share from 0 to 1 is filled from the left.
func (c *Canvas) Gauge(track Rect, share float32, fill colour.RGBA) {
	track = c.track(track)
	c.Slant(track, colour.Slate)
	track.W *= geom.Clamp(share, 0, 1)
	if track.W > 0 {
		c.Slant(track, fill)
	}
}

// Pips paints a gauge in equal parts, of which some are filled from the left. The last of those may be filled in part.
func (c *Canvas) Pips(track Rect, count int, filled float32, fill colour.RGBA) {
	track = c.track(track)
	pitch := (track.W + pipGap) / float32(count)
	for i := range count {
		pip := Rect{X: track.X + pitch*float32(i), Y: track.Y, W: pitch - pipGap, H: track.H}
		share := geom.Clamp(filled-float32(i), 0, 1)
		if share < 1 {
			c.Slant(pip, colour.Slate)
		}
		if share > 0 {
			pip.W *= share
			c.Slant(pip, fill)
		}
	}
}

// track paints the dark edge of a gauge, and returns its room on whole pixels.
func (c *Canvas) track(r Rect) Rect {
	corners := c.corners(r)
	r.Y, r.H = corners[0].Y, corners[2].Y-corners[0].Y
	edge := c.edge()
	c.Slant(Rect{X: r.X - 1.5*edge, Y: r.Y - edge, W: r.W + 3*edge, H: r.H + 2*edge}, colour.Panel)
	return r
}

// edge returns the width of the dark edge that keeps a shape legible on a white wall: about a unit, in whole pixels.
func (c *Canvas) edge() float32 { return float32(max(1, int(c.Scale+0.5))) / c.Scale }

// Slant paints a rectangle that leans to the right, as the Display font does.
func (c *Canvas) Slant(r Rect, fill colour.RGBA) {
	corners := c.corners(r)
	top, bottom := corners[0].Y, corners[2].Y
	lean := slope * (bottom - top) / 2
	c.FillQuad([4]Point{{r.X + lean, top}, {r.X + r.W + lean, top}, {r.X + r.W - lean, bottom}, {r.X - lean, bottom}}, fill)
}

// Tag writes one line on a slanted plate that just holds it, and returns the plate. The style says whether x is the
// plate's left, middle or right; y is its middle.
func (c *Canvas) Tag(text string, x, y float32, style Style, fill colour.RGBA) Rect {
	padding := tagPadding(style)
	plate := Rect{W: style.Width(text) + 2*padding, H: capHeight*style.Size + 1.55*padding}
	plate.X, plate.Y = x-style.Align*plate.W, y-plate.H/2
	c.Slant(plate, fill)
	c.Marks[len(c.Marks)-1].Reserved = true
	style.Align = Left
	style.Shadow = false
	c.Text(text, plate.X+padding, y, style)
	return plate
}

func tagPadding(style Style) float32 { return 3 + 0.3*style.Size }

// Panel paints the background of several lines, with two corners cut off. Its usual colour is [colour.Panel].
func (c *Canvas) Panel(r Rect, fill colour.RGBA) {
	corners := c.corners(r)
	left, top, right, bottom := corners[0].X, corners[0].Y, corners[2].X, corners[2].Y
	cut := float32(int(min(panelCut, r.H/4, r.W/4)*c.Scale)) / c.Scale
	c.Reserve(r)
	c.FillQuad([4]Point{{left + cut, top}, {right, top}, {right, top + cut}, {left, top + cut}}, fill)
	c.FillQuad([4]Point{{left, top + cut}, {right, top + cut}, {right, bottom - cut}, {left, bottom - cut}}, fill)
	c.FillQuad([4]Point{{left, bottom - cut}, {right, bottom - cut}, {right - cut, bottom}, {left, bottom}}, fill)
}

// Stroke paints a line with a dark edge, which shows on any background.
func (c *Canvas) Stroke(from, to Point, width float32, ink colour.RGBA) {
	edge := c.edge()
	ends := geom.V(to.X-from.X, to.Y-from.Y, 0).Unit().Scale(edge)
	c.Line(Point{from.X - ends.X, from.Y - ends.Y}, Point{to.X + ends.X, to.Y + ends.Y}, max(width, 1/c.Scale)+2*edge, edgeOf(ink))
	c.Line(from, to, width, ink)
}

// Bracket paints one corner of a frame, with a dark edge. Its arms reach some way to the right and down, or the other way if
// that is negative.
func (c *Canvas) Bracket(corner Point, right, down float32, ink colour.RGBA) {
	edge := c.edge()
	corner = c.corners(Rect{X: corner.X, Y: corner.Y})[0]
	arms := func(grown float32, ink colour.RGBA) {
		c.Fill(Rect{corner.X + min(right, 0) - grown, corner.Y - grown, geom.Abs(right) + edge + 2*grown, edge + 2*grown}, ink)
		c.Fill(Rect{corner.X - grown, corner.Y + min(down, 0) - grown, edge + 2*grown, geom.Abs(down) + edge + 2*grown}, ink)
	}
	arms(edge, edgeOf(ink).Fade(0.6))
	arms(0, ink)
}

// Chevron paints an open arrowhead with a dark edge. It points at an angle in radians clockwise from the right, and its
// size is half its span.
func (c *Canvas) Chevron(tip Point, angle, size float32, ink colour.RGBA) {
	const sweep = 0.75 // how far back its arms reach, in sizes
	sin, cos := geom.Sin(angle), geom.Cos(angle)
	at := func(back, aside float32) Point {
		return Point{tip.X - cos*back - sin*aside, tip.Y - sin*back + cos*aside}
	}
	arms := func(grown float32, ink colour.RGBA) {
		front, back := -1.25*grown, 1.5+0.3*size+1.25*grown
		half := size + grown
		for _, side := range [...]float32{-half, half} {
			c.FillQuad([4]Point{at(front, 0), at(front+sweep*half, side), at(back+sweep*half, side), at(back, 0)}, ink)
		}
	}
	arms(c.edge(), edgeOf(ink))
	arms(0, ink)
}

// edgeOf returns the colour of a shape's dark edge, which fades with the shape.
func edgeOf(ink colour.RGBA) colour.RGBA { return colour.Panel.Fade(float32(ink&0xff) / 255) }

// Marker draws a world marker: something that follows a place in the world, and so may come to lie anywhere. All that
// the function draws fades as one when it nears a text, a tag, a panel, a picture or a corner's widget, and is never shown
// across one. It also gives way to the texts of earlier markers.
func (c *Canvas) Marker(draw func()) {
	first := len(c.Marks)
	draw()
	for i := first; i < len(c.Marks); i++ {
		c.Marks[i].Marker = first + 1
	}
}

// Reserve keeps world markers out of a rectangle.
func (c *Canvas) Reserve(r Rect) {
	c.Marks = append(c.Marks, Mark{Corners: c.corners(r), Reserved: true})
}

// Bounds returns the rectangle around a mark. That of a text is around its capital letters.
func (m *Mark) Bounds() Rect {
	low, high := m.Corners[0], m.Corners[0]
	if m.Text != "" {
		height := capHeight * m.Style.Size
		return Rect{X: low.X, Y: low.Y - height, W: m.Style.Width(m.Text), H: height}
	}
	for _, p := range m.Corners[1:] {
		low = Point{min(low.X, p.X), min(low.Y, p.Y)}
		high = Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	return Rect{X: low.X, Y: low.Y, W: high.X - low.X, H: high.Y - low.Y}
}
