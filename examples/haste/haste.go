// Package haste is an example: a timed boost that changes speed and damage, and is predicted online.
package haste

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	speedFactor  = 1.6
	damageFactor = 2
	duration     = 4 * sim.TicksPerSecond
	cooldown     = 6 * sim.TicksPerSecond // from the end of one boost until the next may begin
)

// boost is the component of a player who has used haste.
type boost struct{ Ends sim.Tick }

type system struct {
	boosts sim.Component[boost]
	button sim.Buttons
}

// Plugin gives each player a key that makes them run faster and hit harder, for a few seconds.
func Plugin() plugins.Plugin {
	sys := &system{}
	return plugins.Plugin{
		Name: "haste", New: Plugin, About: "a key for a burst of speed and damage",
		Simulate: sys.simulate,
		Actions:  []plugins.Action{{Name: "haste", Label: "Haste", Keys: []string{"H"}}},
		Widgets:  []plugins.Widget{{Corner: plugins.BottomLeft, W: 190, H: 30, Draw: sys.draw}},
	}
}

func (sys *system) simulate(r *sim.Rules) error {
	sys.boosts = sim.Register[boost](r, "haste.boost")
	sys.button = r.AddButton("haste")
	r.AddController(sys.begin)
	sim.On(r, func(w *sim.World, e sim.Join) { sys.boosts.Remove(w, e.Player) })

	r.AddModifier("haste", func(w *sim.World, e sim.Entity, f *sim.Factors) {
		if sys.isHasted(w, e) {
			f.Speed = speedFactor
		}
	})
	r.AddDamageFilter(sim.DamageFilter{Name: "haste", Scale: func(w *sim.World, hit sim.Hit) float32 {
		if sys.isHasted(w, hit.By) && hit.Target != hit.By {
			return damageFactor
		}
		return 1
	}})
	return nil
}

// begin is a controller and not a system, so that a client predicts the start of a boost as well as its end.
func (sys *system) begin(w *sim.World, player sim.Entity, in sim.Input) {
	last := sys.boosts.Get(w, player)
	if in.Pressed.Has(sys.button) && (last == nil || w.Tick() >= last.Ends+cooldown) {
		sys.boosts.Set(w, player, boost{Ends: w.Tick() + duration})
	}
}

func (sys *system) isHasted(w *sim.World, e sim.Entity) bool {
	b := sys.boosts.Get(w, e)
	return b != nil && w.Tick() < b.Ends
}

// draw shows a gauge that drains during a boost, and fills during the cooldown.
func (sys *system) draw(f *plugins.Frame, in scene.Rect) {
	left := sim.Tick(-cooldown)
	if b := sys.boosts.Get(f.Now, f.Player); b != nil {
		left = b.Ends - f.Now.Tick()
	}
	canvas := &f.Scene.Canvas
	switch {
	case left > 0:
		canvas.Gauge(canvas.Readout(in, scene.Readout{Figure: "HASTE", Colour: colour.Amber}), float32(left)/duration, colour.Amber)
	case left > -cooldown:
		canvas.Gauge(canvas.Readout(in, scene.Readout{Figure: "HASTE", Caption: "CHARGING"}), float32(-left)/cooldown, colour.White)
	default:
		canvas.Gauge(canvas.Readout(in, scene.Readout{Figure: "HASTE", Caption: f.Prompt("haste")}), 1, colour.Amber)
	}
}
