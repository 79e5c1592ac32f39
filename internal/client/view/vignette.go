package view

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// The vignettes keep to the very edge of the screen, where they hide no attack and blend few pixels. These are shares of
// its width.
const (
	dodgeGlowDepth = 0.045
	hurtGlowDepth  = 0.025
)

func (s *feedback) drawVignettes(f *plugins.Frame, _ scene.Rect) {
	if s.damageLeft > 0 {
		drawSplinters(&f.Scene.Canvas, strength(f, s.damageLeft/damageVignetteLife))
	}
	if s.dodgeLeft > 0 {
		drawSideGlow(&f.Scene.Canvas, colour.Cyan.Fade(0.75*strength(f, s.dodgeLeft/dodgeVignetteLife)), dodgeGlowDepth)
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
func drawSideGlow(c *scene.Canvas, ink colour.RGBA, depth float32) {
	c.Gradient(scene.Rect{W: depth * c.W, H: c.H}, ink, ink.Fade(0))
	c.Gradient(scene.Rect{X: (1 - depth) * c.W, W: depth * c.W, H: c.H}, ink.Fade(0), ink)
}

// drawSplinters darkens the left and right edges of the screen, and drives splinters in from around its corners.
func drawSplinters(c *scene.Canvas, strength float32) {
	const perCorner, golden, silver = 13, 0.618034, 0.414214 // The two ratios give low-discrepancy sequences.
	const spread, minReach, maxReach = 0.36, 0.07, 0.42      // of a side; and of the way to the middle
	ink := colour.Hurt.Fade(1.4 * strength)
	base := ink.Mix(colour.Ink.Fade(1.4*strength), 0.6)
	drawSideGlow(c, base.Fade(0.8), hurtGlowDepth)
	for i := range 4 * perCorner {
		corner := i / perCorner
		// onEdge returns a point of the border near this corner: along the top or bottom if positive, or else along the side.
		onEdge := func(offset float32) scene.Point {
			x, y := max(offset, 0), max(-offset, 0)
			return scene.Point{X: c.W * geom.Abs(float32(corner%2)-x), Y: c.H * geom.Abs(float32(corner/2)-y)}
		}
		chance := geom.Fract(golden * float32(i))
		offset := spread * (2*(float32(i%perCorner)+geom.Fract(silver*float32(i)))/perCorner - 1)
		nearness := 1 - geom.Abs(offset)/spread
		half := 0.008 + 0.03*nearness*geom.Fract(3*silver*float32(i))
		reach := geom.Lerp(minReach, maxReach, nearness*chance*chance) * (0.7 + 0.3*strength)
		root := onEdge(offset + 4*half*(chance-0.5))
		tip := scene.Point{X: geom.Lerp(root.X, c.W/2, reach), Y: geom.Lerp(root.Y, c.H/2, reach)}
		point := ink.Mix(colour.White.Fade(strength), 0.35*chance)
		from, to := offset-half, offset+half
		c.Quad([4]scene.Point{onEdge(from), onEdge(geom.Clamp(0, from, to)), onEdge(to), tip}, [4]colour.RGBA{base, base, base, point})
	}
}
