package studio_test

import (
	"testing"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client/studio"
)

func TestAModelOfAnySizeAndShapeFillsThePictureAndStaysInIt(t *testing.T) {
	for _, shape := range []geom.Vec3{{X: 1, Y: 1, Z: 1}, {X: 1, Y: 40, Z: 1}, {X: 1, Y: 2, Z: 30}, {X: 30, Y: 1, Z: 30}, {X: 30, Y: 9, Z: 1}} {
		for _, scale := range []float32{1e-4, 1, 1e5} {
			for _, width := range []int{300, 1280} {
				mesh := &model.Mesh{}
				mesh.Add(model.Block(shape.X, shape.Y, shape.Z, 0), geom.At(50, -20, 7), model.Paint{})
				s := studio.Stage((&model.Model{Mesh: mesh}).Scaled(scale), nil, nil, width, 720)
				shown := s.Meshes.Get(s.Objects[len(s.Objects)-1].Mesh)
				var reach float32
				for _, v := range shown.Vertices {
					at, _ := s.Project(v.At)
					reach = max(reach, geom.Abs(2*at.X/s.Canvas.W-1), geom.Abs(2*at.Y/s.Canvas.H-1))
				}
				if !(reach > 0.8 && reach < 0.9) {
					t.Errorf("%v times %g, %d pixels wide, reaches %g of the way to the edge", shape, scale, width, reach)
				}
			}
		}
	}
}
