// Package shield is an example: a shield that absorbs damage and recharges, with a gauge on the HUD.
package shield

import (
	"math"
	"strconv"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	capacity      = 50                     // points
	rechargeRate  = 20                     // points a second
	rechargeDelay = 3 * sim.TicksPerSecond // after a hit
)

// shield is a player's component.
type shield struct {
	Points    float32  `net:"0.25,steps"`
	Recharges sim.Tick `net:"-"` // from this tick on
}

type system struct{ shields sim.Component[shield] }

// Plugin gives each player a shield.
func Plugin() plugins.Plugin {
	sys := &system{}
	return plugins.Plugin{
		Name: "shield", New: Plugin, About: "a shield that recharges",
		Simulate: sys.simulate,
		Widgets:  []plugins.Widget{{Corner: plugins.BottomLeft, W: 190, H: 30, Draw: sys.draw}},
	}
}

func (sys *system) simulate(r *sim.Rules) error {
	sys.shields = sim.Register[shield](r, "shield.shield")
	sim.On(r, func(w *sim.World, e sim.Join) { sys.shields.Set(w, e.Player, shield{Points: capacity}) })
	r.AddDamageFilter(sim.DamageFilter{Name: "shield", Absorb: sys.absorb})
	r.AddSystem(sys.recharge)
	return nil
}

func (sys *system) absorb(w *sim.World, hit sim.Hit) (points float32) {
	s := sys.shields.Get(w, hit.Target)
	if s == nil {
		return 0
	}
	points = min(s.Points, hit.Damage)
	s.Points -= points
	s.Recharges = w.Tick() + rechargeDelay
	return points
}

func (sys *system) recharge(w *sim.World) {
	for player, s := range sys.shields.All(w) {
		if sim.Living(w, player) && w.Tick() >= s.Recharges {
			s.Points = min(s.Points+rechargeRate*sim.TickSeconds, capacity)
		}
	}
}

func (sys *system) draw(f *plugins.Frame, in scene.Rect) {
	s := sys.shields.Get(f.Now, f.Player)
	if s == nil {
		return
	}
	points := int(math.Ceil(float64(s.Points)))
	track := f.Scene.Canvas.Readout(in, scene.Readout{Figure: strconv.Itoa(points), Caption: "SHIELD"})
	f.Scene.Canvas.Gauge(track, s.Points/capacity, colour.Cyan)
}
