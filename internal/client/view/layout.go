package view

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// In canvas units.
const (
	hudMargin = 20
	hudGap    = 14
)

// hudLayout is the room that the widgets of one frame took.
type hudLayout struct {
	heights [plugins.Middle + 1]float32 // taken in each corner
	top     [2]float32                  // how far the top corners' widgets reach in from the left and the right
	bottom  float32                     // how far those of either bottom corner reach in
	foot    scene.Rect                  // around the panels in the middle of the bottom edge, such as the lesson's card
}

// TopCorners returns how many canvas units the top corners' widgets reached in from each side, when last drawn.
func (v *View) TopCorners() (left, right float32) { return v.layout.top[0], v.layout.top[1] }

// DrawHUD draws the widgets. Outside play, only those that ask for it are shown. On a canvas that is too narrow for a
// panel between the bottom corners, as with a large HUD, those corners stand above the panel.
func (v *View) DrawHUD(f *plugins.Frame) {
	c := &v.scene.Canvas
	last := v.layout
	l := &v.layout
	*l = hudLayout{foot: scene.Rect{X: c.W / 2, Y: c.H - hudMargin}}
	floor := v.Footer
	if last.foot.H > 0 && last.foot.X < last.bottom {
		floor = max(floor, last.foot.H+hudGap)
	}
	l.heights[plugins.BottomLeft] = floor
	l.heights[plugins.BottomRight] = floor

	for _, w := range v.widgets {
		if !f.Playing && !w.InMenus || w.Visible != nil && !w.Visible(f) {
			continue
		}
		in := l.place(c, w)
		if floor > v.Footer && last.isTakenFromAbove(w.Corner, in) {
			continue
		}
		if v.Card > 0 && w.Corner == plugins.TopLeft && in.Y+in.H > v.Card {
			continue
		}
		first := len(c.Marks)
		w.Draw(f, in)
		if w.Corner == plugins.Middle {
			for range 2 { // The upper of two panels may have been drawn first.
				l.findFoot(c, c.Marks[min(first, len(c.Marks)):])
			}
		} else if len(c.Marks) > first {
			c.Reserve(in)
		}
	}
}

// place returns the next free room in a widget's corner.
func (l *hudLayout) place(c *scene.Canvas, w plugins.Widget) scene.Rect {
	if w.Corner == plugins.Middle {
		return scene.Rect{X: (c.W - w.W) / 2, Y: (c.H - w.H) / 2, W: w.W, H: w.H}
	}
	in := scene.Rect{X: hudMargin, Y: hudMargin + l.heights[w.Corner], W: w.W, H: w.H}
	l.heights[w.Corner] += w.H + hudGap
	if w.Corner == plugins.TopRight || w.Corner == plugins.BottomRight {
		in.X = c.W - in.X - w.W
	}
	switch w.Corner {
	case plugins.TopLeft:
		l.top[0] = max(l.top[0], hudMargin+w.W)
	case plugins.TopRight:
		l.top[1] = max(l.top[1], hudMargin+w.W)
	default:
		in.Y = c.H - in.Y - w.H
		l.bottom = max(l.bottom, hudMargin+w.W)
	}
	return in
}

// isTakenFromAbove reports whether a bottom corner's widget would reach into the corner above it.
func (l *hudLayout) isTakenFromAbove(corner plugins.Corner, in scene.Rect) bool {
	above := hudMargin - hudGap - in.Y
	return corner == plugins.BottomLeft && above+l.heights[plugins.TopLeft] > 0 ||
		corner == plugins.BottomRight && above+l.heights[plugins.TopRight] > 0
}

// findFoot grows the foot by each panel that is centred, and stands on the bottom margin or on another such panel.
func (l *hudLayout) findFoot(c *scene.Canvas, marks []scene.Mark) {
	const offCentre = 2 // canvas units that snapping to pixels may add
	for i := range marks {
		box := marks[i].Bounds()
		from, to := scene.Point{X: box.X, Y: box.Y}, scene.Point{X: box.X + box.W, Y: box.Y + box.H}
		centred := marks[i].Text == "" && from.X > 0 && geom.Abs(from.X+to.X-c.W) < offCentre
		if centred && from.Y > c.H/2 && to.Y >= l.foot.Y-hudGap {
			l.foot.X = min(l.foot.X, from.X)
			l.foot.Y = min(l.foot.Y, from.Y)
			l.foot.W = c.W - 2*l.foot.X
			l.foot.H = c.H - hudMargin - l.foot.Y
		}
	}
}

// BottomRightHeight returns the height that the widgets in the bottom right corner took in the latest frame.
func (v *View) BottomRightHeight() float32 { return v.layout.heights[plugins.BottomRight] }
