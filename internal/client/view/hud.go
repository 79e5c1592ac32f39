package view

import (
	"math"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// healthBar is the HUD widget for the player's health.
type healthBar struct {
	texts scene.TextCache
	trail float32 // the share of health that the bar showed before the latest hits
}

func (h *healthBar) draw(f *plugins.Frame, in scene.Rect) {
	const trailSpeed = 0.12 // shares a second
	c := &f.Scene.Canvas
	health := sim.Healths.Get(f.Now, f.Player)
	readout := scene.Readout{Figure: h.texts.Number("%d", int(math.Ceil(float64(health.Now)))), Caption: "HEALTH"}
	bar := colour.Mint
	if health.Now <= health.Max/3 {
		readout.Caption = "LOW HEALTH"
		readout.Alert = colour.Amber
		bar = colour.Amber
	}
	share := max(0, health.Now/health.Max)
	if f.Fresh || f.Cut {
		h.trail = 0
	}
	h.trail = min(1, max(share, h.trail-trailSpeed*f.Seconds))

	track := c.Readout(in, readout)
	c.Gauge(track, share, bar)
	if h.trail > share {
		track.X += track.W * share
		track.W *= h.trail - share
		c.Slant(track, colour.Hurt)
	}
}
