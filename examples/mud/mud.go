// Package mud is an example: a zone that changes speed and damage, for players and enemies alike.
//
//	go run ./examples play examples/mud/bog.toml
package mud

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	radius = 3   // metres
	depth  = 0.1 // metres; feet that are higher are out of the mud

	speedFactor  = 0.5
	jumpFactor   = 0.3
	directFactor = 1.3 // on the damage of a direct hit
	splashFactor = 0.7 // on that of an explosion, which the mud smothers
)

// pool is the component of a round pool of mud. It has no [sim.Place], since that reaches clients rounded, and they
// would then predict its edge wrongly.
type pool struct{ Centre geom.Vec3 }

type system struct {
	pools sim.Component[pool]
	model scene.Object
}

// Plugin lets maps place pools of mud, with the entity class "mud".
func Plugin() plugins.Plugin {
	sys := &system{}
	return plugins.Plugin{
		Name: "mud", New: Plugin, About: "pools that slow whoever wades in them",
		Simulate: sys.simulate, Present: sys.present, Draw: sys.draw,
	}
}

func (sys *system) simulate(r *sim.Rules) error {
	sys.pools = sim.Register[pool](r, "mud.pool")
	r.AddClass(sim.Class{Name: "mud", About: "A pool of mud", Spawn: func(w *sim.World, from maps.Entity) error {
		sys.pools.Set(w, w.Spawn(), pool{Centre: from.At})
		return nil
	}})

	r.AddModifier("mud", func(w *sim.World, e sim.Entity, f *sim.Factors) {
		if sys.isWading(w, e) {
			f.Speed = speedFactor
			f.Jump = jumpFactor
		}
	})
	r.AddDamageFilter(sim.DamageFilter{Name: "mud", Scale: func(w *sim.World, hit sim.Hit) float32 {
		switch {
		case !sys.isWading(w, hit.Target):
			return 1
		case hit.Splash:
			return splashFactor
		}
		return directFactor
	}})
	return nil
}

func (sys *system) isWading(w *sim.World, e sim.Entity) bool {
	feet := sim.Places.Get(w, e)
	if feet == nil {
		return false
	}
	for _, p := range sys.pools.All(w) {
		if offset := feet.At.Sub(p.Centre); offset.Flat().Len() < radius && geom.Abs(offset.Y) < depth {
			return true
		}
	}
	return false
}

func (sys *system) present(c *plugins.Client) error {
	const bumps, goldenAngle = 90, 2.4 // The angle, in radians, spreads them evenly along a spiral.
	mesh := &model.Mesh{}
	paint := model.Paint{Colour: colour.White}
	mesh.Add(model.Rod(radius, depth/2), geom.Pose{}, paint)
	for i := range bumps {
		size := 0.5 + 0.25*float32(i%5)
		at := geom.Heading(goldenAngle*float32(i), 0).Scale(radius * geom.Sqrt(float32(i)/bumps))
		mesh.Add(model.Sphere(size, 16), geom.Pose{At: at.Raised(depth - size)}, paint)
	}
	wet := assets.Material{Optics: assets.Optics{Colour: 0x5e4630ff, Roughness: 0.25}}
	sys.model = scene.Object{Mesh: c.Scene.Meshes.Add(mesh), Material: c.Scene.NewMaterial("mud", wet), NoShadow: true}
	return nil
}

func (sys *system) draw(f *plugins.Frame) {
	for _, p := range sys.pools.All(f.Now) {
		sys.model.Pose = geom.Pose{At: p.Centre}
		f.Scene.Draw(sys.model)
	}
}
