// Package material is an example: a material with a shader of its own, on something that a plugin draws.
package material

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// Bands of light climb a ball of dark metal.
var pulse = assets.Material{
	Optics: assets.Optics{Colour: colour.Slate, Metal: 1, Roughness: 0.15},
	Shader: assets.GLSL{Name: "pulse.glsl", Text: `
void material(inout Surface s) {
    float band = smoothstep(0.75, 0.95, sin(24.0 * s.place.y - 4.0 * seconds));
    s.emitted += band * vec3(0.3, 2.0, 2.6);
}`},
}

// Plugin hangs a beacon ahead of each start.
func Plugin() plugins.Plugin {
	var beacon scene.Object
	return plugins.Plugin{
		Name: "beacon", New: Plugin, About: "a pulsing ball ahead of the start",
		Present: func(c *plugins.Client) error {
			ball := &model.Mesh{}
			ball.Add(model.Sphere(0.5, 16), geom.Pose{}, model.Paint{Colour: colour.White})
			beacon = scene.Object{Mesh: c.Scene.Meshes.Add(ball), Material: c.Scene.NewMaterial("pulse", pulse)}
			return nil
		},
		Draw: func(f *plugins.Frame) {
			for start := range sim.Starts.All(f.Now) {
				place := f.Place(start)
				beacon.Pose = geom.Pose{At: place.At.Along(geom.Heading(place.Yaw, 0), 5).Raised(3)}
				f.Scene.Draw(beacon)
			}
		},
	}
}
