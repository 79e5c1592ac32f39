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
	near, far            func() *model.Mesh // its two levels of detail
}

var kinds = [...]kind{
	newKind("crate", 4, 0.45, 0.9, 25, crate, farCrate),
	newKind("barrel", 12, 0.32, 1, 20, barrel, farBarrel),
}

// farPixelSize is the metres that a pixel covers where a prop's bevels no longer show.
const farPixelSize = 0.025

var (
	crateShell  = model.Paint{Colour: 0xe9b949ff}
	crateRim    = model.Paint{Colour: 0x4a5666ff}
	barrelShell = model.Paint{Colour: 0x3c78d8ff}
	barrelHoop  = model.Paint{Colour: 0x9aa4b2ff}
	band        = model.Paint{Colour: colour.White}
)

// hoopHeights are in metres from a barrel's middle.
var hoopHeights = [...]float32{-0.47, -0.17, 0.17, 0.47}

func newKind(name string, sides int, radius, height, mass float32, near, far func() *model.Mesh) kind {
	planes := []geom.Plane{{Normal: geom.V(0, 1, 0), Dist: height / 2}, {Normal: geom.V(0, -1, 0), Dist: height / 2}}
	for i := range sides {
		planes = append(planes, geom.Plane{Normal: geom.Heading(2*math.Pi*float32(i)/float32(sides), 0), Dist: radius})
	}
	solid, _ := geom.NewConvex(planes) // a prism is a solid
	volume := height * radius * radius * float32(float64(sides)*math.Tan(math.Pi/float64(sides)))
	return kind{name, height, mass, volume, solid, physics.NewShape(solid), near, far}
}

func crate() *model.Mesh {
	m := &model.Mesh{}
	m.Add(model.Block(0.86, 0.86, 0.86, 0.02), geom.Pose{}, crateShell)
	for _, turn := range [...]geom.Pose{{}, geom.Pose{}.Turned(0, math.Pi/2, 0), geom.Pose{}.Turned(0, 0, math.Pi/2)} {
		for corner := range 4 {
			m.Add(model.Block(0.1, 0.9, 0.1, 0.02), turn.Turned(float32(corner)*math.Pi/2, 0, 0).Mul(geom.At(0.4, 0, 0.4)), crateRim)
		}
	}
	m.Add(model.Block(0.88, 0.07, 0.88, 0.01), geom.Pose{}, band)
	return m
}

func barrel() *model.Mesh {
	m := &model.Mesh{}
	m.Add(model.Rod(0.31, 0.98), geom.Pose{}, barrelShell)
	m.Add(model.Rod(0.314, 0.22), geom.Pose{}, band)
	for _, y := range hoopHeights {
		m.Add(model.Rod(0.328, 0.04), geom.At(0, y, 0), barrelHoop)
	}
	return m
}

// farCrate is a dark cube with panels through it, in place of a frame.
func farCrate() *model.Mesh {
	m := &model.Mesh{}
	m.Add(model.Block(0.88, 0.88, 0.88, 0), geom.Pose{}, crateRim)
	m.Add(model.Block(0.7, 0.9, 0.7, 0), geom.Pose{}, crateShell)
	for _, yaw := range [...]float32{0, math.Pi / 2} {
		turn := geom.Pose{}.Turned(yaw, 0, 0)
		m.Add(model.Block(0.7, 0.7, 0.9, 0), turn, crateShell)
		m.Add(model.Block(0.7, 0.07, 0.92, 0), turn, band)
	}
	return m
}

func farBarrel() *model.Mesh {
	m := &model.Mesh{}
	m.Add(model.Drum(0.3, 0.98), geom.Pose{}, barrelShell)
	m.Add(model.Drum(0.31, 0.22), geom.Pose{}, band)
	for _, y := range hoopHeights {
		m.Add(model.Drum(0.32, 0.04), geom.At(0, y, 0), barrelHoop)
	}
	return m
}

type display struct {
	*system
	near, far [len(kinds)]scene.Mesh
	material  scene.Material
}

func (d *display) present(c *plugins.Client) error {
	for i, k := range kinds {
		d.near[i] = c.Scene.Meshes.Add(k.near())
		d.far[i] = c.Scene.Meshes.Add(k.far())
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
		mesh := d.near[p.Kind]
		if f.Scene.PixelSize(pose.At) > farPixelSize {
			mesh = d.far[p.Kind]
		}
		f.Scene.Draw(scene.Object{Mesh: mesh, Material: d.material, Pose: pose})
		f.GroundShadow(pose.At.Raised(-kinds[p.Kind].height/2-0.012), 0.85)
	}
}
