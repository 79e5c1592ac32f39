package view

import (
	"slices"
	"strconv"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// In seconds of game time.
const (
	painLife   = 0.7
	reliefLife = 0.7
	threatTail = 0.9 // for which a warning outlasts the wind-up, as its bolt flies
)

// senses shows what the player would feel: pain, a threat from behind, and a bolt going by.
type senses struct {
	pain, relief float32 // seconds left
	streak       int     // dodges since the last hit
	bearings     []bearing
}

// bearing is an arrow that points from the crosshair toward a place.
type bearing struct {
	toward geom.Vec3
	left   float32 // seconds
	wound  bool    // it shows where a hit came from; otherwise it warns of one
}

func (s *senses) update(f *plugins.Frame, audio plugins.Audio) {
	if f.Fresh {
		*s = senses{}
	}
	s.pain, s.relief = s.pain-f.Seconds, s.relief-f.Seconds
	for i := range s.bearings {
		s.bearings[i].left -= f.Seconds
	}
	s.bearings = slices.DeleteFunc(s.bearings, func(b bearing) bool { return b.left <= 0 })
	for _, event := range f.Events {
		switch e := event.(type) {
		case sim.WindUp:
			s.bearings = append(s.bearings, bearing{toward: e.At, left: e.Ticks.Seconds() + threatTail})
		case sim.Launch:
			audio.Play("bolt", e.From)
		case sim.Hit:
			if e.Target == f.Player {
				s.pain, s.relief, s.streak = painLife, 0, 0
				s.bearings = append(s.bearings, bearing{toward: e.From, left: painLife, wound: true})
				f.Kick(0, 1.2*geom.Degree)
				audio.Play("hurt", e.At)
			}
		case sim.Dodge:
			if e.Player == f.Player {
				s.relief, s.streak = reliefLife, s.streak+1
				audio.Play("whoosh", e.At)
			}
		}
	}
}

func (s *senses) draw(f *plugins.Frame, middle scene.Rect) {
	c := &f.Scene.Canvas
	if s.pain > 0 {
		vignette(c, colour.Danger.Fade(0.6*s.pain/painLife))
	}
	if left := s.relief / reliefLife; left > 0 {
		vignette(c, colour.Cyan.Fade(0.55*left))
		text := "DODGE"
		if s.streak > 1 {
			text += " ×" + strconv.Itoa(s.streak)
		}
		style := scene.Style{Font: assets.Display, Size: 30, Colour: colour.Cyan.Fade(3 * left), Align: scene.Centre}
		plate := scene.Rect{Y: middle.Y - 150 + 24*left*left, W: style.Width(text) + 36, H: 42}
		plate.X = middle.X - plate.W/2
		c.Fill(plate, colour.Ink.Fade(0.7*min(1, 3*left)))
		c.Text(text, middle.X, plate.Y+plate.H/2, style)
	}
	for _, b := range s.bearings {
		b.draw(f, scene.Point{X: middle.X, Y: middle.Y})
	}
}

func (b bearing) draw(f *plugins.Frame, middle scene.Point) {
	c, camera := &f.Scene.Canvas, f.Scene.Camera
	local := camera.Pose.Inverse().Apply(b.toward)
	edge := -local.Z * 0.9 * geom.Sin(camera.FOV/2) / geom.Cos(camera.FOV/2)
	if inView := geom.Abs(local.Y) < edge && geom.Abs(local.X) < edge*c.W/c.H; inView && !b.wound {
		return
	}
	out := local.Flat().Unit() // as on a map, ahead is up
	at := func(along, across float32) scene.Point {
		return scene.Point{X: middle.X + out.X*along - out.Z*across, Y: middle.Y + out.Z*along + out.X*across}
	}
	chevron := func(tip, half, thickness float32, ink colour.RGBA) {
		inks := [4]colour.RGBA{ink, ink, ink, ink}
		for _, side := range [...]float32{-half, half} {
			c.Quad([4]scene.Point{at(tip, 0), at(tip-0.6*half, side), at(tip-0.6*half-thickness, side), at(tip-thickness, 0)}, inks)
		}
	}
	alpha := min(1, 4*b.left)
	if b.wound {
		chevron(105, 34, 7, colour.Danger.Fade(alpha))
		return
	}
	tip := 190 + 8*geom.Sin(18*b.left)
	for _, tip := range [...]float32{tip, tip - 18} {
		chevron(tip+2.5, 26, 15, colour.White.Fade(alpha))
		chevron(tip, 24, 10, colour.Danger.Fade(alpha))
	}
}

// vignette tints the edges of the screen.
func vignette(c *scene.Canvas, ink colour.RGBA) {
	outer := [4]scene.Point{{}, {X: c.W}, {X: c.W, Y: c.H}, {Y: c.H}}
	inner := func(p scene.Point) scene.Point {
		return scene.Point{X: geom.Lerp(p.X, c.W/2, 0.3), Y: geom.Lerp(p.Y, c.H/2, 0.3)}
	}
	for i, from := range outer {
		to := outer[(i+1)%len(outer)]
		c.Quad([4]scene.Point{from, to, inner(to), inner(from)}, [4]colour.RGBA{ink, ink, ink.Fade(0), ink.Fade(0)})
	}
}
