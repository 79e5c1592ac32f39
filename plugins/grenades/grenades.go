// Package grenades is the plugin behind the grenades facade: projectiles that fly in an arc, bounce, and explode when
// their fuse ends or they hit someone.
package grenades

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	radius         = 0.06
	gravity        = 14
	loft           = 0.08 // of its speed, added upward, so that it is still near the crosshair at 6 m
	bounceFriction = 0.25 // the fraction of its speed along a wall that is lost in a bounce
	rollingDrag    = 9    // metres a second squared
	minBounceSpeed = 1.2  // the speed into a wall below which it rolls and does not bounce
	impactDamage   = 20   // the damage that it does to a pane or a crate that it strikes
)

// grenade is the component of a grenade in flight. Its position is the entity's Place.
type grenade struct {
	plugins.Grenade
	By       sim.Entity `net:"-"`
	Velocity geom.Vec3  `net:"0.5"`
	Fired    sim.Tick
}

// bounce is the event of a grenade coming off a wall.
type bounce struct {
	At    geom.Vec3 `json:"at"`
	Speed float32   `json:"speed"` // into the wall
}

func (bounce) EventName() string { return "bounce" }

type system struct{ grenades sim.Component[grenade] }

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	sys := &system{}
	d := &display{system: sys}
	return plugins.Plugin{
		Name: "grenades", New: Plugin, About: "grenades that bounce and burst",
		Provides: []plugins.Offer{plugins.Provide[plugins.Grenades](sys)},
		Uses:     []plugins.Need{plugins.Use(&d.audio)},
		Sounds:   sounds,
		Simulate: sys.simulate, Present: d.present, Draw: d.draw,
	}
}

func (sys *system) simulate(r *sim.Rules) error {
	sys.grenades = sim.Register[grenade](r, "grenades.grenade")
	sim.Declare[bounce](r)
	r.AddSystem(sys.step)
	return nil
}

func (sys *system) Launcher(kind plugins.Grenade) plugins.Shoot {
	return func(w *sim.World, shooter sim.Entity, from, direction geom.Vec3) {
		e := w.Spawn()
		sim.Places.Set(w, e, sim.Place{At: from})
		sys.grenades.Set(w, e, grenade{Grenade: kind, By: shooter, Velocity: direction.Raised(loft).Scale(kind.Speed), Fired: w.Tick()})
	}
}

func (sys *system) step(w *sim.World) {
	for e, g := range sys.grenades.All(w) {
		place := sim.Places.Get(w, e)
		if met := g.fly(w, place); met || w.Tick()-g.Fired >= sim.Ticks(g.Fuse) {
			blast := plugins.Blast{By: g.By, At: place.At, Radius: g.Radius, Damage: g.Damage}
			w.Despawn(e)
			plugins.Explode(w, blast)
		}
	}
}

// fly moves a grenade through a tick, and reports whether it hit someone.
func (g *grenade) fly(w *sim.World, p *sim.Place) (met bool) {
	const maxBounces = 3 // in a tick, as in a corner
	g.Velocity.Y -= gravity * sim.TickSeconds
	left := float32(sim.TickSeconds)
	for range maxBounces {
		path := geom.Sweep{From: p.At, To: p.At.Along(g.Velocity, left), Half: geom.V(radius, radius, radius)}
		wall := w.Collision().Sweep(path, sim.Shots)
		if someone := w.Collision().Shot(w, g.By, p.At, wall.At, radius); someone.Hit && sim.Living(w, someone.Entity) {
			p.At = someone.At
			return true
		}
		p.At, left = wall.At, left*(1-wall.Fraction)
		if !wall.Hit {
			break
		}
		if wall.Entity != 0 && -g.Velocity.Dot(wall.Normal) > 4*minBounceSpeed {
			w.Emit(sim.Impact{By: g.By, At: wall.At.Along(wall.Normal, -radius), Normal: wall.Normal, On: wall.Entity, Way: g.Velocity.Unit(), Damage: impactDamage})
			if w.Collision().Sweep(path, sim.Shots).Entity != wall.Entity {
				continue // it broke through
			}
		}
		g.rebound(w, wall)
	}
	if speed := g.Velocity.Flat().Len(); speed > 0.01 {
		p.Yaw, _ = g.Velocity.Angles()
		p.Pitch -= min(speed/radius, 14) * sim.TickSeconds
	}
	return false
}

func (g *grenade) rebound(w *sim.World, wall sim.Contact) {
	into := max(0, -g.Velocity.Dot(wall.Normal))
	along := g.Velocity.Along(wall.Normal, into)
	if into < minBounceSpeed {
		g.Velocity = along.Unit().Scale(max(0, along.Len()-rollingDrag*sim.TickSeconds))
		return
	}
	g.Velocity = along.Scale(1-bounceFriction).Along(wall.Normal, g.Bounce*into)
	w.Emit(bounce{wall.At, into})
}
