// Package vehicles is the plugin for cars, tanks and fighters: their files, their guns, the
// computer's drivers, and the cameras that follow them. docs/vehicles.md describes them.
package vehicles

import (
	"cmp"
	"embed"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/arms"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/director"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/drivers"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/fleet"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/gunfire"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/show"
	"github.com/flinch-game/flinch/sim"
)

//go:embed vehicles
var files embed.FS

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	f := &fleet.Fleet{}
	a := &arms.Arms{Fleet: f}
	d := &drivers.Drivers{Arms: a}
	s := &show.Show{Arms: a}
	g := &gunfire.Gunfire{Arms: a}
	camera := &director.Director{Fleet: f, View: director.Views[0]}
	return plugins.Plugin{
		Name: "vehicles", Title: "Vehicles",
		About:    "cars, a tank and a fighter, with their guns, drivers and cameras",
		Files:    files,
		Reload:   f.Reload,
		Uses:     []plugins.Need{plugins.Use(&s.Audio), plugins.Use(&g.Audio)},
		Simulate: func(r *sim.Rules) error { return cmp.Or(f.Simulate(r), a.Simulate(r), d.Simulate(r)) },
		Present:  func(c *plugins.Client) error { return cmp.Or(s.Present(c), g.Present(c)) },
		Direct:   camera.Direct,
		Draw: func(frame *plugins.Frame) {
			s.Draw(frame)
			g.Draw(frame)
		},
		Widgets:  append(s.Widgets(), g.Widget()),
		Actions:  []plugins.Action{{Name: director.Action, Label: "Change view", Keys: []string{"V"}}},
		Settings: []plugins.Setting{plugins.Choice{Key: "view", Label: "View", Value: &camera.View, Options: director.Views}},
	}
}
