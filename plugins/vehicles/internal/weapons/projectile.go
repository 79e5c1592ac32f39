package weapons

import (
	"cmp"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/sim"
)

// In metres, seconds and radians.
const (
	projectileRadius    = 0.15 // the radius of a shell or a missile
	shellLife           = 12
	missileLife         = 7
	missileAcceleration = 90   // metres a second squared, until the missile reaches its speed
	launchSpeed         = 25   // added to the vehicle's velocity when a missile is launched
	missileTurnRate     = 1.9  // radians a second
	proximityFuseShare  = 0.55 // the miss distance at which it detonates, as a share of the blast radius
	maxLeadTime         = 2

	// RollWindow is the time to impact below which an evasive roll breaks a missile's lock.
	RollWindow = 1.3
)

// Projectile is a shell or a missile in flight, at its entity's place.
type Projectile struct {
	Round          vehiclesim.Round
	Damage, Radius float32 `net:"-"`
	MostToPlayer   float32 `net:"-"`
	Speed          float32
	By, Target     sim.Entity
	Hostile        bool
	Velocity       geom.Vec3 `net:"0.5"`
	Fired          sim.Tick
	Passes         sim.Entity `net:"-"` // the vehicle that has dodged it
}

func (b *vehicleGuns) launch(gun *vehiclesim.Gun, muzzle geom.Vec3) {
	w, way := b.world, b.barrel.Turn.Forward()
	p := Projectile{
		Round: gun.Round, Damage: b.damage(gun), Radius: gun.Radius, Speed: gun.Speed,
		By: b.gunner(), Hostile: b.hostile(), Velocity: way.Scale(gun.Speed), Fired: w.Tick(),
	}
	if b.vehicle.Rider == 0 {
		p.MostToPlayer = gun.MaxToPlayer
	}
	if gun.Round == vehiclesim.Missile {
		p.Velocity = b.vehicle.Velocity.Along(way, launchSpeed)
		if b.Locked(w.Tick()) {
			p.Target = b.Target
		}
	}
	e := w.Spawn()
	sim.Places.Set(w, e, sim.Place{At: muzzle})
	if p.Hostile && p.Round == vehiclesim.Shell {
		b.aimShell(e, &p, muzzle, gun)
	}
	b.Projectiles.Set(w, e, p)
	w.Emit(Shot{Vehicle: b.self, Round: gun.Round, From: muzzle})
}

func (a *Weapons) stepProjectiles(w *sim.World) {
	for e, p := range a.Projectiles.All(w) {
		place, life := sim.Places.Get(w, e), sim.Ticks(shellLife)
		before := p.Velocity
		if p.Round == vehiclesim.Missile {
			life = sim.Ticks(missileLife)
			a.guide(w, place.At, p)
		} else {
			p.Velocity.Y -= vehiclesim.ShellGravity * sim.TickSeconds
		}
		var burst bool
		place.At, burst = a.advance(w, p, place.At, before.Lerp(p.Velocity, 0.5))
		if burst || w.Tick()-p.Fired >= life {
			blast := plugins.Blast{By: p.By, At: place.At, Radius: p.Radius, Damage: p.Damage, MostToPlayer: p.MostToPlayer}
			w.Despawn(e)
			plugins.Explode(w, blast)
		}
	}
}

// advance returns where a projectile is after a tick, and whether it bursts there.
func (a *Weapons) advance(w *sim.World, p *Projectile, from, velocity geom.Vec3) (at geom.Vec3, burst bool) {
	to := from.Along(velocity, sim.TickSeconds)
	c := w.Collision().Shot(w, p.By, from, to, projectileRadius)
	if p.Passes != 0 && cmp.Or(sim.VehicleOf(w, c.Entity), c.Entity) == p.Passes {
		return to, false
	}
	if c.Hit {
		return c.At.Along(c.Normal, projectileRadius), true
	}
	if !w.Exists(p.Target) {
		return c.At, false
	}
	// The proximity fuse fires at the point of closest approach, which usually lies between two ticks.
	target := centreOf(w, p.Target)
	nearest := geom.Capsule{A: from, B: c.At}.Nearest(target)
	if nearest.Dist(c.At) > 1e-3 && nearest.Dist(target) < proximityFuseShare*p.Radius {
		return nearest, true
	}
	return c.At, false
}

// guide accelerates a homing missile and turns it toward its intercept point (lead pursuit).
func (a *Weapons) guide(w *sim.World, at geom.Vec3, p *Projectile) {
	left := a.timeToTarget(w, at, p)
	if !sim.Living(w, p.Target) {
		p.Target = 0
	} else if v := a.Vehicles.Get(w, p.Target); v != nil && v.Rolling(w.Tick()) && left < RollWindow {
		p.breakLock(w, at, v)
	}
	way, speed := p.Velocity.Unit(), p.Velocity.Len()
	if p.Target != 0 {
		wanted := centreOf(w, p.Target).Along(a.velocityOf(w, p.Target), min(left, maxLeadTime)).Sub(at).Unit()
		way = way.Along(wanted.Sub(way).Unit(), min(wanted.Dist(way), missileTurnRate*sim.TickSeconds)).Unit()
	}
	p.Velocity = way.Scale(max(speed, min(speed+missileAcceleration*sim.TickSeconds, p.Speed)))
}

// breakLock makes a missile lose its target. If that was a player, it counts as a dodge.
func (p *Projectile) breakLock(w *sim.World, at geom.Vec3, v *vehiclesim.Vehicle) {
	const veer = 0.12 // radians, so that it does not hit by chance
	p.Target, p.Velocity = 0, p.Velocity.Raised(veer*p.Velocity.Len())
	if v.Rider != 0 {
		w.Emit(sim.Dodge{Player: v.Rider, At: at})
	}
}

func (a *Weapons) timeToTarget(s sim.State, at geom.Vec3, p *Projectile) float32 {
	const minClosingSpeed = 10 // metres a second, for a target that it hardly gains on
	to := centreOf(s, p.Target).Sub(at)
	return to.Len() / max(minClosingSpeed, p.Speed-a.velocityOf(s, p.Target).Dot(to.Unit()))
}

func (a *Weapons) velocityOf(s sim.State, e sim.Entity) geom.Vec3 {
	if v := a.Vehicles.Get(s, e); v != nil {
		return v.Velocity
	}
	if body := sim.Bodies.Get(s, e); body != nil {
		return body.Velocity
	}
	return geom.Vec3{}
}
