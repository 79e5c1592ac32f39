// Package enemy is an example: a kind of enemy, which a map can place and a plugin can spawn.
package enemy

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// Plugin adds the imp, which is small, quick and frail. Two climb out of each heavy robot that dies.
func Plugin() plugins.Plugin {
	var enemies plugins.Enemies
	return plugins.Plugin{
		Name: "imp", New: Plugin, About: "small robots that climb out of large ones",
		Uses: []plugins.Need{plugins.Use(&enemies)},
		Simulate: func(r *sim.Rules) error {
			sim.On(r, func(w *sim.World, kill sim.Kill) {
				body, place := sim.Bodies.Get(w, kill.Target), sim.Places.Get(w, kill.Target)
				if body == nil || body.Stature < 1.3 {
					return
				}
				for _, side := range [...]float32{-0.3, 0.3} {
					enemies.SpawnEnemy(w, "imp", sim.Place{At: place.At.Add(geom.V(side, 0, 0)), Yaw: place.Yaw})
				}
			})
			return enemies.AddEnemy(plugins.EnemyKind{
				Name: "imp", Build: "light", Stature: 0.6, Health: 20, Speed: 6, Hearing: 20,
				Range: 8, WindUp: 0.6, BoltSpeed: 12, Damage: 5,
			})
		},
	}
}
