package objectives

import (
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// In metres.
const (
	markerRise  = 2.8 // over the ground, which clears a player's name
	touchRadius = 1.5 // within which the player is at a point, or carries it
	zoneHeight  = 2.5 // above or below a zone, within which the player is in it
)

// In canvas units.
const (
	iconRadius    = 8
	maxLabelWidth = 150
	markerHeight  = 46 // from the top of its text to the tip of its icon
	markerGap     = 13 // at which the host does not yet fade one marker for another
	sideMargin    = 30
	footRoom      = 175 // for the bottom corners, the kill message and a spectator's caption
	noticeRoom    = 78  // under the header, for one notice and the marker's own height
	cornerHeight  = 250 // of the top corners' widgets, with the camera's picture, and the marker's own height
	aimRadius     = 50  // around the crosshair, within which a marker is faint, so that it hides no target
)

// markers draws the objectives on the HUD.
type markers struct {
	taken []scene.Rect // by those of this frame
}

func (m *markers) draw(f *plugins.Frame, texts *scene.TextCache, objectives []sim.Objective, top float32) {
	m.taken = m.taken[:0]
	from := viewpoint(f)
	for _, o := range objectives {
		if isAt(from, o) {
			continue
		}
		text := texts.Number("%d m", int(from.Dist(o.At)+0.5))
		if o.Label != "" {
			label := truncated(texts, o.Label, labelStyle, maxLabelWidth)
			text = texts.Join(texts.Join(label, "  "), text)
		}
		m.drawMarker(f, o, text, top)
	}
}

// viewpoint returns the ground from which distances are measured: under the player, or else under the camera.
func viewpoint(f *plugins.Frame) geom.Vec3 {
	if sim.Places.Get(f.Now, f.Player) != nil {
		return f.Place(f.Player).At
	}
	return f.Scene.Camera.Pose.At.Raised(-sim.EyeHeight)
}

// isAt reports whether someone has reached an objective, and so needs no marker.
func isAt(feet geom.Vec3, o sim.Objective) bool {
	to := o.At.Sub(feet)
	return to.Flat().Len() < max(o.Radius, touchRadius) && geom.Abs(to.Y) < zoneHeight
}

func (m *markers) drawMarker(f *plugins.Frame, o sim.Objective, text string, top float32) {
	c := &f.Scene.Canvas
	at, toward, inView := locate(f.Scene, o.At.Raised(markerRise), top)
	const textMargin, tagPadding, tagHeight = 8, 8, 24
	style := labelStyle
	width := style.Width(text) + 2*tagPadding
	box := scene.Rect{X: geom.Clamp(at.X-width/2, textMargin, c.W-textMargin-width), Y: at.Y + iconRadius - markerHeight, W: width, H: markerHeight}
	at.Y += m.claim(box)

	alpha := geom.Lerp(0.65, 1, geom.Ease(aimRadius/2, aimRadius, geom.V(at.X-c.W/2, at.Y-c.H/2, 0).Len()))
	ink := tintOf(f.Now, o).Fade(alpha)
	style.Colour = style.Colour.Fade(alpha)
	c.Marker(func() {
		c.Tag(text, box.X, at.Y+iconRadius-markerHeight+tagHeight/2, style, colour.Panel.Fade(0.8*alpha))
		if inView {
			drawDiamond(c, at, iconRadius+2, colour.Panel.Fade(alpha))
			drawDiamond(c, at, iconRadius, ink)
			drawDiamond(c, at, iconRadius/3, colour.Panel.Fade(alpha))
			return
		}
		tip := scene.Point{X: at.X + iconRadius*geom.Cos(toward), Y: at.Y + iconRadius*geom.Sin(toward)}
		c.Chevron(tip, toward, iconRadius+3, ink)
	})
}

// claim takes the nearest free room at or below a box, and returns how far down that is.
func (m *markers) claim(box scene.Rect) (shift float32) {
	wanted := box.Y
	isInTheWay := func(r scene.Rect) bool {
		return box.X < r.X+r.W+markerGap && r.X < box.X+box.W+markerGap && geom.Abs(box.Y-r.Y) < markerHeight+markerGap-1
	}
	for i := slices.IndexFunc(m.taken, isInTheWay); i >= 0; i = slices.IndexFunc(m.taken, isInTheWay) {
		box.Y = m.taken[i].Y + markerHeight + markerGap
	}
	m.taken = append(m.taken, box)
	return box.Y - wanted
}

// locate returns where a point is marked. One that is out of view is marked at the edge of the room that the HUD leaves,
// with the angle toward it. At the sides, that is between the top corners and the chat.
func locate(s *scene.Scene, point geom.Vec3, top float32) (at scene.Point, toward float32, inView bool) {
	c := &s.Canvas
	seen, ahead := s.Project(point)
	if !ahead {
		seen = scene.Point{X: c.W, Y: cornerHeight}
		if s.Camera.Pose.Inverse().Apply(point).X < 0 {
			seen.X = 0
		}
	}
	at.X = geom.Clamp(seen.X, sideMargin, c.W-sideMargin)
	aside := geom.Ease(cornerRoom+maxLabelWidth/2, cornerRoom, min(at.X, c.W-at.X))
	highest := geom.Lerp(top+noticeRoom, cornerHeight, aside)
	lowest := c.H - footRoom
	if at.X != seen.X {
		lowest = c.H / 2
	}
	at.Y = geom.Clamp(seen.Y, highest, lowest)
	if at.X != seen.X {
		return at, geom.Atan2(0, seen.X-at.X), false
	}
	return at, geom.Atan2(seen.Y-at.Y, 0), seen.Y >= 0 && seen.Y <= c.H
}

func drawDiamond(c *scene.Canvas, at scene.Point, radius float32, fill colour.RGBA) {
	c.FillQuad([4]scene.Point{{X: at.X, Y: at.Y - radius}, {X: at.X + radius, Y: at.Y}, {X: at.X, Y: at.Y + radius}, {X: at.X - radius, Y: at.Y}}, fill)
}
