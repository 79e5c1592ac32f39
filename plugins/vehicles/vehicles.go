// Package vehicles is the plugin for cars, tanks and fighters: their files, their guns, the
// computer's drivers, and the cameras that follow them. docs/vehicles.md describes them.
package vehicles

import (
	"cmp"
	"embed"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/camera"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/display"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/display/sounds"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/gunfire"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehicleai"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/weapons"
	"github.com/flinch-game/flinch/sim"
)

//go:embed vehicles
var files embed.FS

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	f := &vehiclesim.Fleet{}
	a := &weapons.Weapons{Fleet: f}
	d := &vehicleai.Drivers{Weapons: a}
	s := &display.Display{Weapons: a}
	g := &gunfire.Gunfire{Weapons: a}
	cam := &camera.Controller{Fleet: f, View: camera.Views[0]}
	return plugins.Plugin{
		Name: "vehicles", New: Plugin, Title: "Vehicles",
		About:        "cars, a tank and a fighter, with their guns, drivers and cameras",
		Files:        files,
		ContentKinds: []plugins.ContentKind{contentKind()},
		Sounds:       sounds.All,
		Reload:       f.Reload,
		Uses:         []plugins.Need{plugins.Use(&s.Audio), plugins.Use(&g.Audio)},
		Simulate:     func(r *sim.Rules) error { return cmp.Or(f.Simulate(r), a.Simulate(r), d.Simulate(r)) },
		Present:      func(c *plugins.Client) error { return cmp.Or(s.Present(c), g.Present(c)) },
		Direct:       cam.Direct,
		Draw: func(frame *plugins.Frame) {
			s.Draw(frame)
			g.Draw(frame)
		},
		Widgets:  append(s.Widgets(), g.Widget()),
		Actions:  []plugins.Action{{Name: camera.Action, Label: "Change view", Keys: []string{"V"}}},
		Settings: []plugins.Setting{plugins.Choice{Key: "view", Label: "View", Value: &cam.View, Options: camera.Views}},
	}
}
