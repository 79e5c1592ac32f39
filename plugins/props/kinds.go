package props

import (
	"math"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/physics"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// kind is an upright prism with equal sides, around the origin.
type kind struct {
	name                 string
	height, mass, volume float32
	solid                *geom.Convex
	shape                *physics.Shape
	model                func() *model.Mesh
}

var kinds = [...]kind{newKind("crate", 4, 0.45, 0.9, 25, crate), newKind("barrel", 12, 0.32, 1, 20, barrel)}

func newKind(name string, sides int, radius, height, mass float32, model func() *model.Mesh) kind {
	planes := []geom.Plane{{Normal: geom.V(0, 1, 0), Dist: height / 2}, {Normal: geom.V(0, -1, 0), Dist: height / 2}}
	for i := range sides {
		planes = append(planes, geom.Plane{Normal: geom.Heading(2*math.Pi*float32(i)/float32(sides), 0), Dist: radius})
	}
	solid, _ := geom.NewConvex(planes) // a prism is a solid
	volume := height * radius * radius * float32(float64(sides)*math.Tan(math.Pi/float64(sides)))
	return kind{name, height, mass, volume, solid, physics.NewShape(solid), model}
}

func crate() *model.Mesh {
	shell := model.Paint{Colour: 0xe9b949ff}
	rim := model.Paint{Colour: 0x4a5666ff}
	m := &model.Mesh{}
	m.Add(model.Block(0.86, 0.86, 0.86, 0.02), geom.Pose{}, shell)
	for _, turn := range [...]geom.Pose{{}, geom.Pose{}.Turned(0, math.Pi/2, 0), geom.Pose{}.Turned(0, 0, math.Pi/2)} {
		for corner := range 4 {
			m.Add(model.Block(0.1, 0.9, 0.1, 0.02), turn.Turned(float32(corner)*math.Pi/2, 0, 0).Mul(geom.At(0.4, 0, 0.4)), rim)
		}
	}
	m.Add(model.Block(0.88, 0.07, 0.88, 0.01), geom.Pose{}, model.Paint{Colour: colour.White})
	return m
}

func barrel() *model.Mesh {
	m := &model.Mesh{}
	m.Add(model.Rod(0.31, 0.98), geom.Pose{}, model.Paint{Colour: 0x3c78d8ff})
	m.Add(model.Rod(0.314, 0.22), geom.Pose{}, model.Paint{Colour: colour.White})
	for _, y := range [...]float32{-0.47, -0.17, 0.17, 0.47} {
		m.Add(model.Rod(0.328, 0.04), geom.At(0, y, 0), model.Paint{Colour: 0x9aa4b2ff})
	}
	return m
}

type display struct {
	*system
	meshes   [len(kinds)]scene.Mesh
	material scene.Material
}

func (d *display) present(c *plugins.Client) error {
	for i, k := range kinds {
		d.meshes[i] = c.Scene.Meshes.Add(k.model())
	}
	d.material = c.Scene.Material("prop")
	return nil
}

func (d *display) draw(f *plugins.Frame) {
	for e, p := range d.props.All(f.Now) {
		pose := p.Pose
		if before := d.props.Get(f.Before, e); before != nil {
			pose = before.Pose.Lerp(pose, f.Blend)
		}
		f.Scene.Draw(scene.Object{Mesh: d.meshes[p.Kind], Material: d.material, Pose: pose})
		f.GroundShadow(pose.At.Raised(-kinds[p.Kind].height/2-0.012), 0.85)
	}
}
