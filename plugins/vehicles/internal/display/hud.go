package display

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	ceiling   = 2000 // metres: the most that the panel shows of height
	kmPerHour = 3.6  // in a metre a second
)

var (
	caption = scene.Style{Font: assets.Bold, Size: 16, Colour: colour.Mist}
	plain   = scene.Style{Font: assets.Bold, Size: 16, Colour: colour.White}
)

// hud is what the widgets remember.
type hud struct {
	riding sim.Entity
	driven float32                     // seconds for which it has been moving or firing
	tried  map[vehiclesim.Chassis]bool // in this match
	texts  scene.TextCache
}

// named returns some words followed by a kind's title in lower case.
func (h *hud) named(words string, k *vehiclesim.Kind) string {
	return h.texts.Join(words, h.texts.Lower(k.Title))
}

// update tracks the player's vehicle, which may be nil.
func (h *hud) update(f *plugins.Frame, ridden *vehicleView) {
	if f.Fresh {
		clear(h.tried)
	}
	if riding := sim.VehicleOf(f.Now, f.Player); riding != h.riding || f.Fresh {
		h.riding, h.driven = riding, 0
	}
	if ridden == nil {
		return
	}
	const crawl = 1 // metres a second
	h.tried[ridden.kind.Chassis] = true
	if ridden.Velocity.Len() > crawl || f.Value("fire") > 0 || h.driven > controlsSeconds-1 {
		h.driven += f.Seconds
	}
}

// ridden returns the player's vehicle, or nil.
func (s *Display) ridden(f *plugins.Frame) *vehicleView {
	return s.views[sim.VehicleOf(f.Now, f.Player)]
}

// Widgets returns the panel, and the lines that tell how to get in and how to drive.
func (s *Display) Widgets() []plugins.Widget {
	riding := func(f *plugins.Frame) bool { return s.ridden(f) != nil }
	return []plugins.Widget{
		{Corner: plugins.BottomRight, W: 230, H: 68, Visible: riding, Draw: s.drawPanel},
		{Corner: plugins.Middle, Visible: riding, Draw: s.drawWarning},
		{Corner: plugins.Middle, Visible: func(f *plugins.Frame) bool { return riding(f) && steering(f) }, Draw: s.drawControls},
		{Corner: plugins.Middle, Visible: steering, Draw: s.drawEnterPrompt},
	}
}

func (s *Display) drawPanel(f *plugins.Frame, in scene.Rect) {
	c := &f.Scene.Canvas
	h := &s.hud
	a := s.ridden(f)
	left := in.X + 14
	right := in.X + in.W - 14
	nameAt := in.Y + 31
	c.Fill(in, colour.Panel)
	if a.kind.Chassis == vehiclesim.Wings {
		c.Text(h.texts.Number("%d m up", int(a.height(f, ceiling))), left, in.Y+34, plain)
		nameAt = in.Y + 15
	}
	name := h.texts.Upper(a.kind.Title)
	style := caption
	ink := colour.Cyan
	if a.health < burning {
		name = "BURNING"
		style.Colour = colour.Amber
		ink = colour.Danger
	} else if a.health < steaming {
		name = "DAMAGED"
		style.Colour = colour.Amber
		ink = colour.Amber
	}
	c.Text(name, left, nameAt, style)
	unit := caption
	unit.Align = scene.Right
	c.Text(" km/h", right, in.Y+32, unit)
	c.Text(h.texts.Number("%d", int(a.Velocity.Len()*kmPerHour+0.5)), right-unit.Width(" km/h"), in.Y+25, scene.Style{Font: assets.Display, Size: 34, Colour: colour.White, Align: scene.Right})
	c.Gauge(scene.Rect{X: left, Y: in.Y + 48, W: right - left, H: 8}, a.health, ink)
}
