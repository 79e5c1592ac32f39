// Package nightvision is an example: a screen pass that reads the scene's colour, depth and size.
package nightvision

import (
	_ "embed"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

const fadeSeconds = 0.2

//go:embed nightvision.glsl
var glsl string

// Plugin gives the player goggles, which an action switches on and off.
func Plugin() plugins.Plugin {
	var shader scene.Shader
	var on bool
	var opacity float32
	return plugins.Plugin{
		Name: "nightvision", New: Plugin, About: "goggles that amplify light and outline what is near",
		Actions: []plugins.Action{{Name: "night_vision", Label: "Night vision", Keys: []string{"N"}}},
		Present: func(c *plugins.Client) error {
			shader = c.Scene.Shaders.Add(&scene.Program{GLSL: assets.GLSL{Name: "nightvision.glsl", Text: glsl}})
			return nil
		},
		Draw: func(f *plugins.Frame) {
			if f.Playing && f.Pressed("night_vision") {
				on = !on
			}
			change := -f.Seconds / fadeSeconds
			if on {
				change = -change
			}
			opacity = geom.Clamp(opacity+change, 0, 1)
			var flicker float32
			if f.Comfort.Flashes {
				flicker = 1
			}
			if opacity > 0 && f.Player != 0 {
				f.Scene.Pass(scene.Pass{Shader: shader, Values: [4]float32{opacity, flicker}})
			}
		},
	}
}
