// Package widget is an example: a part of the HUD, with a setting.
package widget

import (
	"fmt"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const fullSpeed = 10 // metres a second that fill the gauge

var perMetreASecond = map[string]float32{"km/h": 3.6, "mph": 2.237}

// Plugin shows how fast the player moves.
func Plugin() plugins.Plugin {
	unit := "km/h"
	draw := func(f *plugins.Frame, in scene.Rect) {
		body := sim.Bodies.Get(f.Now, f.Player)
		if body == nil {
			return
		}
		speed := body.Velocity.Flat().Len()
		track := f.Scene.Canvas.Readout(in, scene.Readout{Figure: fmt.Sprintf("%.0f %s", speed*perMetreASecond[unit], unit)})
		f.Scene.Canvas.Gauge(track, speed/fullSpeed, colour.Cyan)
	}
	return plugins.Plugin{
		Name: "speedometer", New: Plugin, Title: "Speedometer", About: "shows how fast you move",
		Settings: []plugins.Setting{plugins.Choice{Key: "unit", Label: "Unit", Value: &unit, Options: []string{"km/h", "mph"}}},
		Widgets:  []plugins.Widget{{Corner: plugins.BottomLeft, W: 110, H: 30, Draw: draw}},
	}
}
