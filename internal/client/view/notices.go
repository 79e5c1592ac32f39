package view

import (
	"slices"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// Notices are messages that stay on the screen for a while.
type Notices []notice

type notice struct {
	text  string
	lines []string
	width float32 // to which the lines are wrapped
	left  float32 // real seconds
}

// Add shows a text for as long as it takes to read.
func (n *Notices) Add(text string) {
	const maxNotices = 3
	n.Remove(text)
	*n = append((*n)[max(0, len(*n)-maxNotices+1):], notice{text: text, left: 1.5 + 0.06*float32(len(text))})
}

// Remove takes a text away early.
func (n *Notices) Remove(text string) {
	*n = slices.DeleteFunc(*n, func(old notice) bool { return old.text == text })
}

// Taken is the room that notices keep clear of, in canvas units.
type Taken struct {
	Left, Right float32 // how far the top corners' widgets reach in from the sides
	Top         float32 // the height that a state has drawn on, between those corners
	BottomRight float32 // the height of that corner's widgets
}

// Draw shows the notices, which have aged by some seconds.
func (n *Notices) Draw(c *scene.Canvas, playing bool, seconds float32, taken Taken) {
	const minWidth, maxWidth, padding = 160, 500, 36
	width := c.W - 2*max(taken.Left, taken.Right) - padding
	at := scene.Point{X: c.W / 2, Y: max(hudMargin, taken.Top)}
	if width < minWidth { // A wide panel leaves no room in the middle.
		width = c.W - taken.Left - taken.Right - padding
		at.X += (taken.Left - taken.Right) / 2
	}
	width = geom.Clamp(width, minWidth, maxWidth)
	anchor := scene.Point{X: 0.5}
	onward := float32(1)
	if !playing { // the bottom right is clear of the menus
		at = scene.Point{X: c.W - 20, Y: c.H - 20 - taken.BottomRight}
		anchor = scene.Point{X: 1, Y: 1}
		onward = -1
		width = maxWidth
	}
	for i := range *n {
		notice := &(*n)[i]
		if notice.width != width {
			notice.width = width
			notice.lines = noticeStyle.Wrap(notice.text, width)
		}
		at.Y += onward * (5 + drawNotice(c, notice.lines, at, anchor, min(1, 3*notice.left)))
		notice.left -= seconds
	}
	*n = slices.DeleteFunc(*n, func(old notice) bool { return old.left <= 0 })
}

var noticeStyle = scene.Style{Font: assets.Bold, Size: 16, Colour: colour.White, Align: scene.Centre}

// drawNotice draws a tag for each line, and returns their height. The anchor is the fraction of them that lies left of the
// point, and above it.
func drawNotice(c *scene.Canvas, lines []string, at, anchor scene.Point, alpha float32) float32 {
	const lineHeight = 25
	style := noticeStyle
	style.Colour = style.Colour.Fade(alpha)
	style.Align = anchor.X
	height := float32(len(lines)) * lineHeight
	for i, line := range lines {
		c.Tag(line, at.X, at.Y-anchor.Y*height+(float32(i)+0.5)*lineHeight, style, colour.Panel.Fade(alpha))
	}
	return height
}
