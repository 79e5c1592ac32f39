// Bender is the game with one plugin, which shows a bent column of blocks. $BENDER says who bends it: gpu, cpu or nobody.
package main

import (
	"os"

	"github.com/flinch-game/flinch/app"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

func main() {
	var bones model.Skeleton
	knee := bones.Add("knee", bones.Add("hip", model.NoParent, geom.At(0, 0, 0)), geom.At(0, 1, 0))
	bones.Add("ankle", knee, geom.At(0, 2, 0))
	posture := bones.Rest(nil)
	posture[0].Turn = geom.Euler(0.5, 0, 0.3)
	posture[1].Turn = geom.Euler(0, 0.4, -1.1)
	posture[2].Scale = geom.V(2, 1, 2)
	joints := bones.Skin(nil, posture)

	mesh := &model.Mesh{}
	for i := range 6 {
		mesh.Add(model.Block(0.4, 0.4, 0.4, 0), geom.At(0, 0.5*float32(i), 0), model.Paint{Colour: colour.Amber, Glow: 1})
	}
	for _, v := range mesh.Vertices {
		up := geom.Clamp(v.At.Y/3, 0, 1)
		mesh.Skin = append(mesh.Skin, model.Binding{Joints: [4]uint8{0, 1, 2}, Weights: [4]float32{(1 - up) * (1 - up), 2 * up * (1 - up), up * up}})
	}
	switch os.Getenv("BENDER") {
	case "cpu":
		mesh.Vertices = mesh.Deform(nil, joints)
		mesh.Skin = nil
		joints = nil
	case "nobody":
		mesh.Skin = nil
		joints = nil
	}

	column := scene.Object{Pose: geom.At(0, 0.5, 0).Turned(0.3, 0, 0), Joints: joints}
	app.Main(plugins.Plugin{
		Name: "bender",
		Present: func(c *plugins.Client) error {
			column.Mesh = c.Scene.Meshes.Add(mesh)
			return nil
		},
		Draw: func(f *plugins.Frame) { f.Scene.Draw(column) },
	})
}
