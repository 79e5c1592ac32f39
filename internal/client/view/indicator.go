package view

import (
	"math"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// indicator draws directional HUD markers around the crosshair. As on a map, ahead is up. What is about to hit the player
// is a chevron in [colour.Danger], and what has hit them is a row of splinters in [colour.Hurt].
type indicator struct {
	canvas *scene.Canvas
	middle scene.Point
	angle  float32 // clockwise from ahead
}

// at returns the point that lies some way out from the crosshair, and some way to the side.
func (d indicator) at(out, aside float32) scene.Point {
	sin, cos := geom.Sin(d.angle), geom.Cos(d.angle)
	return scene.Point{X: d.middle.X + sin*out + cos*aside, Y: d.middle.Y - cos*out + sin*aside}
}

// warningRadius returns how far from the crosshair a warning stands. It leaves room for advice on a large HUD.
func (d indicator) warningRadius() float32 {
	const usual, adviceRoom = 190, 80 // canvas units
	return min(usual, d.canvas.H/2-adviceRoom)
}

// warning draws an arrow toward a robot that winds up out of view.
func (d indicator) warning(left float32) {
	d.arrow(d.warningRadius()+8*geom.Sin(18*left), 22, min(1, 4*left))
}

// alarm draws a double arrow, which closes on the crosshair as an attack from out of view closes on the player. Its
// advice is optional.
func (d indicator) alarm(left float32, advice string) {
	const nearest, closing = 80, 0.9 // canvas units; and the seconds before the hit in which it moves
	tip := geom.Lerp(nearest, d.warningRadius(), min(1, left/closing))
	d.arrow(tip, 28, 1)
	d.arrow(tip-18, 28, 1)
	if advice != "" {
		style := scene.Caption(colour.White)
		style.Size = 18
		style.Align = scene.Centre
		at := d.at(tip+42, 0)
		d.canvas.Tag(advice, at.X, at.Y, style, colour.Panel)
	}
}

func (d indicator) arrow(tip, size, alpha float32) {
	d.canvas.Chevron(d.at(tip, 0), d.angle-math.Pi/2, size, colour.Danger.Fade(alpha))
}

// mark draws a small arrow over a visible robot that winds up. For a player who cannot see colour, the robot's glow is
// lost on a pale wall.
func mark(c *scene.Canvas, over scene.Point, alpha float32) {
	const size = 7 // canvas units
	c.Marker(func() { c.Chevron(over, math.Pi/2, size, colour.Danger.Fade(alpha)) })
}

// splinterLengths are in canvas units, from one end of the damage indicator to the other.
var splinterLengths = [...]float32{9, 19, 14, 34, 16, 22, 10}

// damage draws the damage indicator: splinters that point to where a hit came from. It lies inside the ring of the
// crosshair's messages, and its white edge shows by night.
func (d indicator) damage(left float32, flashes bool) {
	const settling, pitch = 0.2, 9 * geom.Degree // seconds; and the angle between splinters
	const halfWidth, edge = 4, 1.6               // canvas units
	fresh := max(0, 1-(damageIndicatorLife-left)/settling)
	alpha := min(1, 2*left)
	radius := 58 + 12*fresh*fresh
	ink := colour.Hurt
	if flashes {
		ink = ink.Mix(colour.White, 0.6*fresh)
	}
	layer := func(grown float32, ink colour.RGBA) {
		for i, length := range splinterLengths {
			s := indicator{middle: d.middle, angle: d.angle + pitch*float32(i-len(splinterLengths)/2)}
			half := halfWidth + grown
			corners := [4]scene.Point{s.at(radius+length+3*grown, 0), s.at(radius, half), s.at(radius-halfWidth-1.5*grown, 0), s.at(radius, -half)}
			d.canvas.FillQuad(corners, ink.Fade(alpha))
		}
	}
	layer(edge, colour.White)
	layer(0, ink)
}
