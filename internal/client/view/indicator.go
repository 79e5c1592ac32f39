package view

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// indicator draws directional HUD markers around the crosshair. As on a map, ahead is up.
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
	d.arrow(d.warningRadius()+8*geom.Sin(18*left), 24, min(1, 4*left))
}

// alarm draws a double arrow, which closes on the crosshair as an attack from out of view closes on the player. Its
// advice is optional.
func (d indicator) alarm(left float32, advice []string) {
	const nearest, closing = 80, 0.9 // canvas units; and the seconds before the hit in which it moves
	tip := geom.Lerp(nearest, d.warningRadius(), min(1, left/closing))
	d.arrow(tip, 32, 1)
	d.arrow(tip-20, 32, 1)
	if advice != nil {
		banner(d.canvas, advice, d.at(tip+42, 0), scene.Point{X: 0.5, Y: 0.5}, 1)
	}
}

// mark draws a small arrow over a visible robot that winds up. For a player who cannot see colour, the robot's glow is
// lost on a pale wall.
func mark(c *scene.Canvas, over scene.Point, alpha float32) {
	indicator{c, over, 180 * geom.Degree}.arrow(-8, 13, alpha)
}

var duck, turn = []string{"DUCK"}, []string{"TURN"}

func (d indicator) arrow(tip, half, alpha float32) {
	d.chevron(tip+2.5, half+2, 15, colour.White.Fade(alpha))
	d.chevron(tip, half, 10, colour.Danger.Fade(alpha))
}

func (d indicator) chevron(tip, half, thickness float32, ink colour.RGBA) {
	for _, side := range [...]float32{-half, half} {
		corners := [4]scene.Point{d.at(tip, 0), d.at(tip-0.6*half, side), d.at(tip-0.6*half-thickness, side), d.at(tip-thickness, 0)}
		d.canvas.FillQuad(corners, ink)
	}
}

// damage draws the damage indicator: a glowing crescent that points to where a hit came from. Its white rim shows
// against a red wall.
func (d indicator) damage(left float32, flashes bool) {
	const settling, rim = 0.2, 2 // seconds, and canvas units
	fresh := max(0, 1-(damageIndicatorLife-left)/settling)
	alpha := min(1, 2*left)
	radius := 118 + 26*fresh*fresh
	ink := colour.Danger
	if flashes {
		ink = ink.Mix(colour.White, 0.6*fresh)
	}
	d.crescent(radius, radius+64, ink.Fade(0.5*alpha), ink.Fade(0))
	for _, layer := range [...]struct {
		grown float32
		ink   colour.RGBA
	}{{rim, colour.White.Fade(alpha)}, {0, ink.Fade(alpha)}} {
		g, ink := layer.grown, layer.ink
		d.crescent(radius-g, radius+12+g, ink, ink)
		corners := [4]scene.Point{d.at(radius+36+2*g, 0), d.at(radius+8, 15+1.5*g), d.at(radius+4, 0), d.at(radius+8, -15-1.5*g)}
		d.canvas.FillQuad(corners, ink)
	}
}

// crescent fills the band between two radii, thinning and fading toward its ends.
func (d indicator) crescent(from, to float32, inner, outer colour.RGBA) {
	const steps, reach = 8, 36 * geom.Degree // to each side
	edge := func(step int) (in, out scene.Point, full float32) {
		share := float32(step) / steps
		spoke := indicator{middle: d.middle, angle: d.angle + reach*share}
		full = 1 - share*share
		return spoke.at(from, 0), spoke.at(geom.Lerp(from, to, 0.25+0.75*full), 0), min(1, 1.6*full)
	}
	for step := -steps; step < steps; step++ {
		inA, outA, a := edge(step)
		inB, outB, b := edge(step + 1)
		d.canvas.Quad([4]scene.Point{outA, outB, inB, inA}, [4]colour.RGBA{outer.Fade(a), outer.Fade(b), inner.Fade(b), inner.Fade(a)})
	}
}
