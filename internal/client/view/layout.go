package view

import (
	"fmt"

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
	cornerLayout
	foot scene.Rect // around the panels in the middle of the bottom edge, such as the lesson's card
}

// TopCorners returns how many canvas units the top corners' widgets reached in from each side, when last drawn.
func (v *View) TopCorners() (left, right float32) {
	return v.layout.reach(plugins.TopLeft), v.layout.reach(plugins.TopRight)
}

// TopLeftEnd returns the height at which the widgets in the top left corner ended in the latest frame.
func (v *View) TopLeftEnd() float32 { return hudMargin + v.layout.heights[plugins.TopLeft] }

// BottomRightHeight returns the height that the widgets in the bottom right corner took in the latest frame.
func (v *View) BottomRightHeight() float32 { return v.layout.heights[plugins.BottomRight] }

// DrawHUD draws the widgets at their usual size.
func (v *View) DrawHUD(f *plugins.Frame) { v.DrawSizedHUD(f, 1) }

// DrawSizedHUD draws the widgets, at some times their usual size while the player is at the controls. Outside play, only
// those that ask for it are shown.
func (v *View) DrawSizedHUD(f *plugins.Frame, size float32) {
	c := &v.scene.Canvas
	v.layout.header = v.layout.header[:0]
	if f.Playing {
		v.layout.findHeader(c, size)
	} else {
		size = 1
	}
	drawScaled(c, size, func() {
		v.layOut(f)
		for _, s := range v.layout.slots {
			if s.corner == plugins.Middle {
				v.drawInMiddle(f, s)
			} else {
				v.drawInCorner(f, s)
			}
		}
	})
}

// layOut finds room for the visible widgets. On a canvas that is too narrow for the last frame's panel between the bottom
// corners, as with a large HUD, those corners stand above the panel.
func (v *View) layOut(f *plugins.Frame) {
	c, l := &v.scene.Canvas, &v.layout
	l.width, l.height = c.W, c.H
	l.floor = v.Footer
	l.slots = l.slots[:0]
	for i, w := range v.widgets {
		if !f.Playing && !w.InMenus || w.Visible != nil && !w.Visible(f) {
			continue
		}
		l.slots = append(l.slots, slot{widget: i, corner: w.Corner, w: max(w.W, 0), h: max(w.H, 0), fits: true})
		atBottom := w.Corner == plugins.BottomLeft || w.Corner == plugins.BottomRight
		if atBottom && l.foot.H > 0 && l.foot.X < hudMargin+w.W { // The full width counts, or shrinking would undo its own cause.
			l.floor = max(l.floor, l.foot.H+hudGap)
		}
	}
	l.arrange()
	l.foot = scene.Rect{X: c.W / 2, Y: c.H - hudMargin}
}

func (v *View) drawInMiddle(f *plugins.Frame, s slot) {
	c := &v.scene.Canvas
	first := len(c.Marks)
	v.widgets[s.widget].Draw(f, scene.Rect{X: (c.W - s.w) / 2, Y: (c.H - s.h) / 2, W: s.w, H: s.h})
	for range 2 { // The upper of two panels may have been drawn first.
		v.layout.findFoot(c, c.Marks[min(first, len(c.Marks)):])
	}
}

func (v *View) drawInCorner(f *plugins.Frame, s slot) {
	if !s.fits {
		v.warnOfNoRoom(f, s)
		return
	}
	if v.Card > 0 && s.corner == plugins.TopLeft && s.room.Y+s.room.H > v.Card {
		return
	}
	c, scale := &v.scene.Canvas, v.layout.scale
	first := len(c.Marks)
	drawScaled(c, scale, func() {
		v.widgets[s.widget].Draw(f, scene.Rect{X: s.room.X / scale, Y: s.room.Y / scale, W: s.w, H: s.h})
	})
	if len(c.Marks) > first {
		c.Reserve(s.room)
	}
}

// warnOfNoRoom tells the player, once, of a plugin's widget that is left out.
func (v *View) warnOfNoRoom(f *plugins.Frame, s slot) {
	if plugin, ok := v.unwarned[s.widget]; ok {
		delete(v.unwarned, s.widget)
		f.Warn(fmt.Errorf("plugin %q: a widget of %g by %g units is hidden while the HUD has no room for it", plugin, s.w, s.h))
	}
}

// drawScaled has a function draw at some times the usual size. It draws on a canvas of fewer or more units, which is then
// stretched over the screen.
func drawScaled(c *scene.Canvas, scale float32, draw func()) {
	if scale == 1 {
		draw()
		return
	}
	whole := *c
	first := len(c.Marks)
	c.W /= scale
	c.H /= scale
	c.Scale *= scale
	draw()
	whole.Marks = c.Marks
	*c = whole
	for i := first; i < len(c.Marks); i++ {
		mark := &c.Marks[i]
		mark.Style.Size *= scale
		for j, corner := range mark.Corners {
			mark.Corners[j] = scene.Point{X: corner.X * scale, Y: corner.Y * scale}
		}
	}
}

// findHeader lists the plates that have been drawn across the middle of the top edge, in the units of a HUD of some size.
func (l *hudLayout) findHeader(c *scene.Canvas, size float32) {
	for i := range c.Marks {
		mark := &c.Marks[i]
		if !mark.Reserved || mark.Marker != 0 {
			continue
		}
		if box := mark.Bounds(); box.X < c.W/2 && box.X+box.W > c.W/2 && box.Y+box.H < c.H/4 {
			l.header = append(l.header, scene.Rect{X: box.X / size, Y: box.Y / size, W: box.W / size, H: box.H / size})
		}
	}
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
