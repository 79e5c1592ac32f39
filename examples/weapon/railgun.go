package main

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	damage   = 120
	reach    = 200 // metres
	beamLife = 0.5 // seconds
)

// beam is the event of a shot. It is how the simulation tells the player's side what to draw.
type beam struct {
	From geom.Vec3 `json:"from"`
	To   geom.Vec3 `json:"to"`
}

func (beam) EventName() string { return "railgun.beam" }

// railgun adds a slow weapon whose shot goes through every enemy in its way.
func railgun() plugins.Plugin {
	var weapons plugins.Weapons
	var last beam
	var glow float32 // 1 just after a shot
	return plugins.Plugin{
		Name:  "railgun",
		New:   railgun,
		About: "a gun that shoots through a whole row of robots",
		Uses:  []plugins.Need{plugins.Use(&weapons)},
		Simulate: func(r *sim.Rules) error {
			sim.Declare[beam](r)
			return weapons.AddWeapon(plugins.Weapon{
				Name: "railgun", Slot: 4, Interval: 1.1, Reload: 2, Magazine: 3, Reserve: 12,
				Recoil: 3 * geom.Degree, Colour: colour.Mint, Shoot: pierce,
			})
		},
		Draw: func(f *plugins.Frame) {
			for _, event := range f.Events {
				if b, ok := event.(beam); ok {
					last, glow = b, 1
				}
			}
			glow -= f.Seconds / beamLife
			if glow > 0 {
				f.Scene.Glow(scene.Glow{From: last.From, To: last.To, Radius: 0.05, Colour: colour.Mint.Fade(glow)})
			}
		},
	}
}

func pierce(w *sim.World, player sim.Entity, eye, direction geom.Vec3) {
	wall := w.Collision().Sweep(geom.Sweep{From: eye, To: eye.Along(direction, reach)}, sim.Shots)
	for target := range sim.Figures.All(w) {
		if contact := sim.ShotAt(w, target, eye, wall.At, 0); contact.Hit && target != player {
			w.Hurt(sim.Hit{Target: target, By: player, Damage: damage, At: contact.At, From: eye})
		}
	}
	if wall.Hit { // which breaks glass, and moves crates
		w.Emit(sim.Impact{By: player, At: wall.At, Normal: wall.Normal, On: wall.Entity, Way: direction, Damage: damage})
	}
	w.Emit(beam{eye.Along(direction, 0.8).Raised(-0.15), wall.At})
}
