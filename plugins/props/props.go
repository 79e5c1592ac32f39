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
	sys := &system{}
	d, ms := &display{system: sys}, &modelSystem{}
	return plugins.Plugin{
		Name: "props", New: Plugin, About: "crates and barrels that move when shot or pushed, and models in a map",
		Simulate: func(r *sim.Rules) error {
			sys.simulate(r)
			ms.simulate(r)
			return nil
		},
		Present: d.present,
		Draw: func(f *plugins.Frame) {
			d.draw(f)
			ms.draw(f)
		},
	}
}

func (sys *system) simulate(r *sim.Rules) {
	sys.props = sim.Register[prop](r, "props.prop")
	sys.colliders = sim.NewCache(r, func(*sim.World) *map[sim.Entity]*collider { return &map[sim.Entity]*collider{} })
	for i, k := range kinds {
		r.AddClass(sim.Class{Name: k.name, Scenery: true, About: "Moves when it is shot or pushed", Spawn: func(w *sim.World, from maps.Entity) error {
			e := w.Spawn()
			sys.props.Set(w, e, prop{Kind: i, Pose: geom.Pose{At: from.At.Raised(k.height/2 + 0.002)}.Turned(from.Yaw, 0, 0), Floor: from.At.Y})
			sys.collider(w, e)
			return nil
		}})
	}
	r.OnRestore(sys.syncPhysics)
	r.AddSystem(sys.syncPhysics)
	r.AddSystem(sys.shove)
	sim.On(r, func(w *sim.World, e sim.Impact) {
		sys.push(w, e.On, e.Way.Raised(0.25).Scale(shotImpulse*e.Damage), e.At)
	})
	sim.On(r, sys.blast)
	sim.On(r, sys.ram)
}

// syncPhysics copies each prop's state from the physics world, after writing back any that was changed outside it, as
// by a restored snapshot. It removes the colliders of despawned props.
func (sys *system) syncPhysics(w *sim.World) {
	for e, p := range sys.props.All(w) {
		p.Kind = max(0, min(p.Kind, len(kinds)-1)) // A server or a replay may give any number.
		s := sys.collider(w, e)
		if *p != s.copied {
			w.Physics().Set(s.body, p.Pose, p.Velocity, p.Spin)
		}
		s.read(w.Physics(), p)
		if p.Pose.At.Y < p.Floor-maxFall {
			w.Despawn(e)
		}
	}
	if solids := *sys.colliders.Of(w); len(solids) > sys.props.Count(w) {
		for _, e := range slices.Sorted(stdmaps.Keys(solids)) {
			if sys.props.Get(w, e) == nil {
				w.Physics().Remove(solids[e].body)
				w.RemoveColliders(e)
				delete(solids, e)
			}
		}
	}
}

func (sys *system) push(w *sim.World, e sim.Entity, impulse, at geom.Vec3) {
	if p := sys.props.Get(w, e); p != nil {
		s := sys.collider(w, e)
		w.Physics().Push(s.body, impulse, at)
		s.read(w.Physics(), p)
	}
}

// shove lets bodies push what they walk into. They push low, so that it slides rather than tips.
func (sys *system) shove(w *sim.World) {
	for _, body := range sim.Bodies.All(w) {
		if p := sys.props.Get(w, body.Bump.Into); p != nil && body.Bump.Normal.Y < 0.5 {
			dir := body.Bump.Velocity.Flat().Unit().Sub(body.Bump.Normal.Flat()).Unit()
			gain := geom.Clamp(shoveSpeed-p.Velocity.Dot(dir), 0, 1)
			sys.push(w, body.Bump.Into, dir.Scale(gain*kinds[p.Kind].mass), p.Pose.At.Raised(-0.1))
		}
	}
}

// ram knocks a prop ahead of what runs into it, and off to the side on which it lies.
func (sys *system) ram(w *sim.World, r *plugins.Ramming) {
	if p := sys.props.Get(w, r.On); p != nil {
		dir := r.Velocity.Unit().Along(p.Pose.At.Sub(r.At).Flat().Unit(), 0.5).Raised(0.2).Unit()
		gain := max(0, ramRebound*r.Velocity.Len()-p.Velocity.Dot(dir))
		sys.push(w, r.On, dir.Scale(gain*kinds[p.Kind].mass), p.Pose.At.Raised(-0.05))
		r.Gave = true
	}
}

func (sys *system) blast(w *sim.World, b plugins.Blast) {
	for e, p := range sys.props.All(w) {
		out := p.Pose.At.Sub(b.At)
		if share := 1 - out.Len()/b.Radius; share > 0 && !w.Collision().Sweep(geom.Sweep{From: b.At, To: p.Pose.At}, sim.Sound).Hit {
			sys.push(w, e, out.Unit().Raised(0.6).Unit().Scale(blastSpeed*share*kinds[p.Kind].mass), p.Pose.At.Along(out.Unit(), -0.2).Raised(0.1))
		}
	}
}
