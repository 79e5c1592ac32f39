package view

import (
	"math"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// healthBar is the HUD widget for the player's health.
type healthBar struct{ texts scene.TextCache }

func (h *healthBar) draw(f *plugins.Frame, in scene.Rect) {
	c := &f.Scene.Canvas
	health := sim.Healths.Get(f.Now, f.Player)
	caption := "HEALTH"
	small := colour.Mist
	ink := colour.White
	bar := colour.Mint
	if health.Now <= health.Max/3 {
		caption = "LOW HEALTH"
		small = colour.Amber
		ink = colour.Amber
		bar = colour.Amber
	}
	c.Fill(in, colour.Panel)
	c.Text(h.texts.Number("%d", int(math.Ceil(float64(health.Now)))), in.X+14, in.Y+25, scene.Style{Font: assets.Display, Size: 34, Colour: ink})
	c.Text(caption, in.X+in.W-14, in.Y+31, scene.Style{Font: assets.Bold, Size: 16, Colour: small, Align: scene.Right})
	c.Gauge(scene.Rect{X: in.X + 14, Y: in.Y + 48, W: in.W - 28, H: 8}, health.Now/health.Max, bar)
}

var bannerStyle = scene.Style{Font: assets.Bold, Size: 16, Colour: colour.White, Align: scene.Centre}

// banner draws lines on a dark plate, and returns its height. The anchor is the fraction of the plate that lies left of
// the point, and above it.
func banner(c *scene.Canvas, lines []string, at, anchor scene.Point, alpha float32) float32 {
	const lineHeight, padding = 22, 4
	style := bannerStyle
	plate := scene.Rect{H: float32(len(lines))*lineHeight + 2*padding}
	style.Colour = style.Colour.Fade(alpha)
	for _, line := range lines {
		plate.W = max(plate.W, style.Width(line)+24)
	}
	plate.X, plate.Y = at.X-anchor.X*plate.W, at.Y-anchor.Y*plate.H
	c.Fill(plate, colour.Ink.Fade(0.8*alpha))
	for i, line := range lines {
		c.Text(line, plate.X+plate.W/2, plate.Y+padding+(float32(i)+0.5)*lineHeight, style)
	}
	return plate.H
}
