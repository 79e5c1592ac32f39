package display

import (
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
		{Corner: plugins.BottomRight, W: 230, H: 42, Visible: riding, Draw: s.drawPanel},
		{Corner: plugins.BottomRight, W: 230, H: 12, Visible: s.isInAircraft, Draw: s.drawHeight},
		{Corner: plugins.Middle, Visible: riding, Draw: s.drawWarning},
		{Corner: plugins.Middle, Visible: func(f *plugins.Frame) bool { return riding(f) && steering(f) }, Draw: s.drawControls},
		{Corner: plugins.Middle, Visible: steering, Draw: s.drawEnterPrompt},
	}
}

func (s *Display) drawPanel(f *plugins.Frame, in scene.Rect) {
	c := &f.Scene.Canvas
	a := s.ridden(f)
	speed := int(a.Velocity.Len()*kmPerHour + 0.5)
	readout := scene.Readout{Figure: s.hud.texts.Number("%d", speed), Unit: " km/h", Caption: s.hud.texts.Upper(a.kind.Title)}
	ink := colour.Cyan
	switch {
	case a.health < burning:
		readout.Caption, readout.Alert = "BURNING", colour.Amber
		ink = colour.Danger
	case a.health < steaming:
		readout.Caption, readout.Alert = "DAMAGED", colour.Amber
		ink = colour.Amber
	}
	c.Gauge(c.Readout(in, readout), a.health, ink)
}

func (s *Display) isInAircraft(f *plugins.Frame) bool {
	a := s.ridden(f)
	return a != nil && a.kind.Chassis == vehiclesim.Wings
}

func (s *Display) drawHeight(f *plugins.Frame, in scene.Rect) {
	style := scene.Caption(colour.White)
	style.Align = scene.Right
	f.Scene.Canvas.Text(s.hud.texts.Number("%d m up", int(s.ridden(f).height(f, ceiling))), in.X+in.W, in.Y+in.H/2, style)
}
