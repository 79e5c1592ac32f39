// Package widget is an example: a part of the HUD, with a setting.
package widget

import (
	"fmt"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

var perMetreASecond = map[string]float32{"km/h": 3.6, "mph": 2.237}

// Plugin shows how fast the player moves.
func Plugin() plugins.Plugin {
	unit := "km/h"
	draw := func(f *plugins.Frame, in scene.Rect) {
		body := sim.Bodies.Get(f.Now, f.Player)
		if body == nil {
			return
		}
		text := fmt.Sprintf("%.0f %s", body.Velocity.Flat().Len()*perMetreASecond[unit], unit)
		f.Scene.Canvas.Fill(in, colour.Ink.Fade(0.7))
		f.Scene.Canvas.Text(text, in.X+in.W/2, in.Y+in.H/2, scene.Style{Font: assets.Bold, Size: 20, Colour: colour.White, Align: scene.Centre})
	}
	return plugins.Plugin{
		Name: "speedometer", New: Plugin, Title: "Speedometer", About: "shows how fast you move",
		Settings: []plugins.Setting{plugins.Choice{Key: "unit", Label: "Unit", Value: &unit, Options: []string{"km/h", "mph"}}},
		Widgets:  []plugins.Widget{{Corner: plugins.BottomLeft, W: 110, H: 34, Draw: draw}},
	}
}
