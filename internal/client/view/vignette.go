package view

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// The vignettes keep to the very edge of the screen. They hide no attack there, and blend few pixels.

func (s *feedback) drawVignettes(f *plugins.Frame, _ scene.Rect) {
	if s.damageLeft > 0 {
		drawSplinters(&f.Scene.Canvas, strength(f, s.damageLeft/damageVignetteLife))
	}
	if s.dodgeLeft > 0 {
		drawSideGlow(&f.Scene.Canvas, colour.Cyan.Fade(0.75*strength(f, s.dodgeLeft/dodgeVignetteLife)))
	}
}

// strength returns how strongly a vignette shows, by the fraction of its time that is left. If the player has turned
// flashes off, it is a faint swell.
func strength(f *plugins.Frame, left float32) float32 {
	if !f.Comfort.Flashes {
		return left * (1 - left)
	}
	return left
}

// drawSideGlow tints the left and right edges of the screen.
func drawSideGlow(c *scene.Canvas, ink colour.RGBA) {
	const depth = 0.045 // of the screen's width
	c.Gradient(scene.Rect{W: depth * c.W, H: c.H}, ink, ink.Fade(0))
	c.Gradient(scene.Rect{X: (1 - depth) * c.W, W: depth * c.W, H: c.H}, ink.Fade(0), ink)
}

// drawSplinters drives splinters in from the edges of the screen, toward its middle. They are longest at the corners.
func drawSplinters(c *scene.Canvas, strength float32) {
	const perSide, golden = 11, 0.618034
	const minReach, maxReach = 0.05, 0.3 // of the way to the middle
	ink := colour.Hurt.Fade(1.3 * strength)
	base, point := ink.Mix(colour.Ink.Fade(1.3*strength), 0.45), ink.Fade(0.55)
	corners := [4]scene.Point{{}, {X: c.W}, {X: c.W, Y: c.H}, {Y: c.H}}
	between := func(from, to scene.Point, share float32) scene.Point {
		return scene.Point{X: geom.Lerp(from.X, to.X, share), Y: geom.Lerp(from.Y, to.Y, share)}
	}
	for side, from := range corners {
		to := corners[(side+1)%len(corners)]
		for i := range perSide {
			along := (float32(i) + 0.5) / perSide
			chance := geom.Fract(golden * float32(side*perSide+i))
			cornered := (2*along - 1) * (2*along - 1)
			reach := geom.Lerp(minReach, maxReach, (0.15+0.85*cornered)*(0.3+0.7*chance)) * (0.6 + 0.4*strength)
			tip := between(between(from, to, along), scene.Point{X: c.W / 2, Y: c.H / 2}, reach)
			left, right := between(from, to, float32(i)/perSide), between(from, to, float32(i+1)/perSide)
			c.Quad([4]scene.Point{left, right, tip, tip}, [4]colour.RGBA{base, base, point, point})
		}
	}
}
