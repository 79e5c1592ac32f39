package vehicleai

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/sim"
)

// skill holds the tuning of an AI driver in combat.
type skill struct {
	sight        float32 // scales how far it notices a player
	warning      float32 // seconds of wind-up
	cooldown     float32 // seconds between attacks
	spread       float32 // metres by which a shell may miss, for each metre of range
	ramSpeed     float32 // metres a second, at a person
	evasion      float32 // the chance that it rolls from a missile
	maxAttackers int     // how many cars or fighters attack one target at once
}

// skills holds the skill for each difficulty, from the easiest.
var skills = [...]skill{
	{sight: 0.8, warning: 1.6, cooldown: 6, spread: 0.16, ramSpeed: 11, evasion: 0.15, maxAttackers: 1},
	{sight: 1, warning: 1.2, cooldown: 4, spread: 0.12, ramSpeed: 14, evasion: 0.35, maxAttackers: 1},
	{sight: 1.2, warning: 0.9, cooldown: 3, spread: 0.09, ramSpeed: 18, evasion: 0.6, maxAttackers: 2},
}

// In metres and seconds.
const (
	gracePeriod      = 8   // at the start of a match, only a driver that is hit fights
	targetMemory     = 15  // how long it hunts a player whom it has lost
	carHearing       = 25  // within this range a car knows of a player, even through walls
	hearingGrowth    = 1   // metres a second by which that range grows, so that the cars come one by one
	tankSight        = 120 // a tank's range for a player on the ground
	airSight         = 450 // an aircraft's range for another aircraft
	airToGroundSight = 170 // an aircraft's horizontal range for a player on the ground
	airborneHeight   = 12  // above this height an aircraft is out of reach of ground vehicles
)

// retaliate makes a hostile driver target the player who hurts it.
func (d *Drivers) retaliate(w *sim.World, hit sim.Hit) {
	by := hit.By
	if v := d.Vehicles.Get(w, by); v != nil {
		by = v.Rider
	}
	if m := d.states.Get(w, hit.Target); m != nil && sim.Players.Get(w, by) != nil && d.Vehicles.Get(w, hit.Target).Crew == vehiclesim.Hostile {
		m.Target, m.Alarmed = by, w.Tick()+sim.Ticks(targetMemory)
	}
}

// acquireTarget targets the nearest player that the driver notices.
func (c *driver) acquireTarget() {
	if c.Target != 0 && (!c.before(c.Alarmed) || !sim.Living(c.now, c.Target)) {
		c.Target = 0
		c.Phase = roaming
		c.Fires = 0
		c.Goal = c.Post
	}
	if !c.every(0.5) || c.now.Tick() < sim.Ticks(gracePeriod) || c.Fires != 0 || c.Phase == warning || c.Phase == charging {
		return
	}
	nearestDistance := float32(far)
	for player := range sim.Players.All(c.now) {
		if q := c.observe(player); q.distance < nearestDistance && sim.Living(c.now, player) && c.notices(q) {
			c.Target = player
			c.Alarmed = c.after(targetMemory)
			nearestDistance = q.distance
		}
	}
}

// far is more metres than any map spans.
const far = 1e9

func (c *driver) notices(q observation) bool {
	switch {
	case c.kind.Chassis == vehiclesim.Wings && q.flies:
		return q.distance < airSight*c.skill.sight && c.sees(q)
	case c.kind.Chassis == vehiclesim.Wings:
		return q.at.Sub(c.at).Flat().Len() < airToGroundSight*c.skill.sight && c.sees(q)
	case q.flies:
		return false
	case c.kind.Chassis == vehiclesim.Wheels:
		return q.distance < (carHearing+hearingGrowth*c.now.Tick().Seconds())*c.skill.sight
	}
	return q.distance < tankSight*c.skill.sight && c.sees(q)
}

// observation is what a driver can see of a person or a vehicle.
type observation struct {
	entity             sim.Entity // the vehicle, for a player in one
	at, foot, velocity geom.Vec3  // at is its middle
	distance           float32
	walks, flies       bool
}

func (c *driver) observe(e sim.Entity) observation {
	if vehicle := sim.VehicleOf(c.now, e); c.now.Exists(vehicle) {
		e = vehicle
	}
	q := observation{entity: e}
	if v, k := c.Get(c.now, e); v != nil {
		q.at = v.Pose.At
		q.foot = v.Pose.At.Raised(-k.RideHeight())
		q.velocity = v.Velocity
		q.flies = k.Chassis == vehiclesim.Wings && !c.trace(e, q.at, q.at.Raised(-airborneHeight), 0).Hit
	} else if place := sim.Places.Get(c.now, e); place != nil {
		q.at = place.At.Raised(1)
		q.foot = place.At
		q.walks = true
		if body := sim.Bodies.Get(c.now, e); body != nil {
			q.velocity = body.Velocity.Flat()
		}
	}
	q.distance = q.at.Dist(c.at)
	return q
}

func (c *driver) sees(q observation) bool { return c.seesFrom(c.at.Raised(c.kind.Size.Y), q) }

func (c *driver) seesFrom(eye geom.Vec3, q observation) bool {
	contact := c.collision.SweepAs(c.self, geom.Sweep{From: eye, To: q.at.Raised(0.4)}, sim.Sight)
	return !contact.Hit || contact.Entity == q.entity
}

// trace sweeps a flat square of the given width through the collision world, ignoring one entity.
func (c *driver) trace(but sim.Entity, from, to geom.Vec3, width float32) sim.Contact {
	return c.collision.SweepAs(but, geom.Sweep{From: from, To: to, Half: geom.V(width/2, 0, width/2)}, sim.Movement)
}

// hasAttackSlot reports whether few enough other vehicles with the same chassis are attacking its target.
func (c *driver) hasAttackSlot() bool {
	attackers := 0
	for e, other := range c.states.All(c.now) {
		if _, k := c.Get(c.now, e); e != c.self && k.Chassis == c.kind.Chassis && other.Target == c.Target && (other.Phase == warning || other.Phase == charging) {
			attackers++
		}
	}
	return attackers < c.skill.maxAttackers
}
