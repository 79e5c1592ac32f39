// Package terrain is the plugin for open country: ground from a heightmap or a seed, with grass, trees and rocks.
// docs/terrain.md describes what it adds to maps.
package terrain

import (
	"flag"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/terrain/internal/landscape"
	"github.com/flinch-game/flinch/plugins/terrain/internal/scenery"
	"github.com/flinch-game/flinch/sim"
)

// mapTerrain is a map's terrain and its colliders. Every match on the map shares it.
type mapTerrain struct {
	land        *landscape.Land
	heightfield *landscape.Heightfield
	obstacles   *landscape.Obstacles
	fence       []geom.Box
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	view := &scenery.Scenery{}
	return plugins.Plugin{
		Name: "terrain", New: Plugin, About: "ground from a heightmap or a seed, with grass, trees and rocks",
		Uses: view.Needs(),
		Flags: func(flags *flag.FlagSet) {
			flags.BoolVar(&view.Whole, "terrain-whole", false, "draw all of the ground in full detail, to see what culling and detail levels save")
		},
		Simulate: simulate,
		Present:  view.Present,
		Draw:     func(f *plugins.Frame) { view.Draw(f, landOf(f.Map)) },

		Subcommands: []plugins.Subcommand{command()},
	}
}

// landOf returns a map's landscape, if it has one.
func landOf(m *maps.Map) *landscape.Land {
	if m == nil {
		return nil
	}
	for i := range m.Entities {
		if e, ok := m.Entities[i].Laid.(*mapTerrain); ok {
			return e.land
		}
	}
	return nil
}

func simulate(r *sim.Rules) error {
	terrains := sim.NewMapData[*mapTerrain](r, nil)
	r.AddClass(sim.Class{
		Name: terrainClass, Scenery: true, About: "Open country, from a heightmap or a seed", Keys: terrainKeys,
		Lay: func(m *maps.Map, e maps.Entity) error { return generate(r, m, e) },
		Spawn: func(w *sim.World, e maps.Entity) error {
			if laid, ok := e.Laid.(*mapTerrain); ok {
				terrains.Set(w, laid)
				laid.addTo(w)
			}
			return nil
		},
	})
	for _, work := range modifiers {
		r.AddClass(sim.Class{Name: work.class, Scenery: true, About: work.about, Keys: work.keys, Lay: work.check})
	}
	r.AddSystem(func(w *sim.World) {
		if laid := terrains.Of(w); laid != nil {
			laid.liftBuriedBodies(w)
		}
	})
	return nil
}

func (e *mapTerrain) addTo(w *sim.World) {
	const everything = sim.Movement | sim.Shots | sim.Sight | sim.Sound
	w.AddCollider(sim.Collider{Shape: e.heightfield, Stops: everything})
	w.AddCollider(sim.Collider{Shape: e.obstacles, Stops: everything &^ sim.Sound})
	for _, wall := range e.fence {
		w.AddCollider(sim.Collider{Shape: wall, Stops: sim.Movement})
	}
}

// liftBuriedBodies lifts out the bodies that were put into the ground, as by a teleporter.
func (e *mapTerrain) liftBuriedBodies(w *sim.World) {
	const half = 0.41 // metres: a little more than half a body's width
	bounds := e.heightfield.Bounds()
	for body := range sim.Bodies.All(w) {
		p := sim.Places.Get(w, body)
		if p == nil || sim.Rides.Get(w, body) != nil {
			continue
		}
		if surface := geom.V(p.At.X, e.land.Height(p.At), p.At.Z); p.At.Y < surface.Y-0.01 && bounds.Contains(surface) {
			p.At.Y = e.restHeight(p.At, half)
		}
	}
}

// restHeight returns the height at which a level square of some half width lies on the ground.
func (e *mapTerrain) restHeight(at geom.Vec3, half float32) float32 {
	at.Y = e.land.Height(at)
	drop := geom.Sweep{From: at.Raised(20 * half), To: at.Raised(-1), Half: geom.V(half, 0, half)}
	if hit, ok := e.heightfield.Sweep(drop); ok {
		return drop.At(hit.Fraction).Y
	}
	return at.Y
}
