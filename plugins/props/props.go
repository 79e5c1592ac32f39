// Package props is the plugin for crates and barrels: rigid bodies in the
// simulation's physics world that move when they are shot, blasted or pushed.
// It also places any model in a map, as the entity class "model".
package props

import (
	stdmaps "maps"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// In metres, seconds and kilograms.
const (
	shotImpulse = 4.5 // for each point of damage
	blastSpeed  = 7
	shoveSpeed  = 3.2
	ramRebound  = 1.3 // of the speed of what rams it
	friction    = 0.55
	maxFall     = 100
)

// prop is a crate or a barrel. Its pose is that of its middle.
type prop struct {
	Kind           int
	Pose           geom.Pose `net:"0.001953125"`
	Velocity, Spin geom.Vec3 `net:"-"`
	Floor          float32   // the height at which it began
}

// system simulates the crates and barrels.
type system struct {
	props     sim.Component[prop]
	colliders sim.Cache[map[sim.Entity]*collider]
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	y := &system{}
	d, g := &display{system: y}, &modelSystem{}
	return plugins.Plugin{
		Name: "props", About: "crates and barrels that move when shot or pushed, and models in a map",
		Simulate: func(r *sim.Rules) error {
			y.simulate(r)
			g.simulate(r)
			return nil
		},
		Present: d.present,
		Draw: func(f *plugins.Frame) {
			d.draw(f)
			g.draw(f)
		},
	}
}

func (y *system) simulate(r *sim.Rules) {
	y.props = sim.Register[prop](r, "props.prop")
	y.colliders = sim.NewCache(r, func(*sim.World) *map[sim.Entity]*collider { return &map[sim.Entity]*collider{} })
	for i, k := range kinds {
		r.AddClass(sim.Class{Name: k.name, About: "Moves when it is shot or pushed", Spawn: func(w *sim.World, from maps.Entity) error {
			e := w.Spawn()
			y.props.Set(w, e, prop{Kind: i, Pose: geom.Pose{At: from.At.Raised(k.height/2 + 0.002)}.Turned(from.Yaw, 0, 0), Floor: from.At.Y})
			y.collider(w, e)
			return nil
		}})
	}
	r.OnRestore(y.syncPhysics)
	r.AddSystem(y.syncPhysics)
	r.AddSystem(y.shove)
	sim.On(r, func(w *sim.World, e sim.Impact) {
		y.push(w, e.On, e.Way.Raised(0.25).Scale(shotImpulse*e.Damage), e.At)
	})
	sim.On(r, y.blast)
	sim.On(r, y.ram)
}

// syncPhysics copies each prop's state from the physics world, after writing back any that was changed outside it, as
// by a restored snapshot. It removes the colliders of despawned props.
func (y *system) syncPhysics(w *sim.World) {
	for e, p := range y.props.All(w) {
		p.Kind = max(0, min(p.Kind, len(kinds)-1)) // A server or a replay may give any number.
		s := y.collider(w, e)
		if *p != s.copied {
			w.Physics().Set(s.body, p.Pose, p.Velocity, p.Spin)
		}
		s.read(w.Physics(), p)
		if p.Pose.At.Y < p.Floor-maxFall {
			w.Despawn(e)
		}
	}
	if solids := *y.colliders.Of(w); len(solids) > y.props.Count(w) {
		for _, e := range slices.Sorted(stdmaps.Keys(solids)) {
			if y.props.Get(w, e) == nil {
				w.Physics().Remove(solids[e].body)
				w.RemoveColliders(e)
				delete(solids, e)
			}
		}
	}
}

func (y *system) push(w *sim.World, e sim.Entity, impulse, at geom.Vec3) {
	if p := y.props.Get(w, e); p != nil {
		s := y.collider(w, e)
		w.Physics().Push(s.body, impulse, at)
		s.read(w.Physics(), p)
	}
}

// shove lets bodies push what they walk into. They push low, so that it slides rather than tips.
func (y *system) shove(w *sim.World) {
	for _, body := range sim.Bodies.All(w) {
		if p := y.props.Get(w, body.Bump.Into); p != nil && body.Bump.Normal.Y < 0.5 {
			way := body.Bump.Velocity.Flat().Unit().Sub(body.Bump.Normal.Flat()).Unit()
			gain := geom.Clamp(shoveSpeed-p.Velocity.Dot(way), 0, 1)
			y.push(w, body.Bump.Into, way.Scale(gain*kinds[p.Kind].mass), p.Pose.At.Raised(-0.1))
		}
	}
}

// ram knocks a prop ahead of what runs into it, and off to the side on which it lies.
func (y *system) ram(w *sim.World, r *plugins.Ramming) {
	if p := y.props.Get(w, r.On); p != nil {
		way := r.Velocity.Unit().Along(p.Pose.At.Sub(r.At).Flat().Unit(), 0.5).Raised(0.2).Unit()
		gain := max(0, ramRebound*r.Velocity.Len()-p.Velocity.Dot(way))
		y.push(w, r.On, way.Scale(gain*kinds[p.Kind].mass), p.Pose.At.Raised(-0.05))
		r.Gave = true
	}
}

func (y *system) blast(w *sim.World, b plugins.Blast) {
	for e, p := range y.props.All(w) {
		out := p.Pose.At.Sub(b.At)
		if share := 1 - out.Len()/b.Radius; share > 0 && !w.Collision().Sweep(geom.Sweep{From: b.At, To: p.Pose.At}, sim.Sound).Hit {
			y.push(w, e, out.Unit().Raised(0.6).Unit().Scale(blastSpeed*share*kinds[p.Kind].mass), p.Pose.At.Along(out.Unit(), -0.2).Raised(0.1))
		}
	}
}
