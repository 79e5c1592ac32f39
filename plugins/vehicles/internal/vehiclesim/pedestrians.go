package vehiclesim

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// Running over, in metres and seconds.
const (
	nudgeSpeed   = 3  // up to this speed a vehicle only pushes
	playerDamage = 4  // for each metre a second above nudgeSpeed
	robotDamage  = 60 // likewise
	tossSpeed    = 5  // upward and sideways
	maxTossSpeed = 20 // the most of the vehicle's speed that a body takes on
)

// bodyHalfSize is the half extent of a walking body's collision box.
var bodyHalfSize = geom.V(0.4, 0.875, 0.4)

// bodyOverlap returns the sweep that finds what overlaps a body with its feet at a point.
func bodyOverlap(feet geom.Vec3) geom.Sweep {
	middle := feet.Raised(bodyHalfSize.Y)
	return geom.Sweep{From: middle, To: middle, Half: bodyHalfSize}
}

// carry makes the hull a moving platform: it takes along the bodies that stand on it, as far as walls allow. The
// collider must still be at the old pose.
func (m rigidBody) carry(was geom.Pose) {
	const sole = 0.05 // metres within which feet are on it
	w, hull := m.world, m.collider()
	near := hull.bounds.Grown(bodyHalfSize)
	for e, body := range sim.Bodies.All(w) {
		place := sim.Places.Get(w, e)
		if place == nil || !body.Grounded || !near.Contains(place.At) {
			continue
		}
		down := bodyOverlap(place.At.Raised(sole))
		down.To.Y -= 2 * sole
		if hit, on := hull.Sweep(down); on && hit.Normal.Y > 0.7 {
			down.To = down.From.Add(m.Pose.Apply(was.Inverse().Apply(place.At)).Sub(place.At))
			place.At = place.At.Add(m.trace(down).At.Sub(down.From))
		}
	}
}

// runOver pushes out the bodies that the hull has moved into, and strikes those that it meets at speed.
func (m rigidBody) runOver() {
	w, hull := m.world, m.collider()
	near := hull.bounds.Grown(bodyHalfSize)
	for e, body := range sim.Bodies.All(w) {
		place := sim.Places.Get(w, e)
		if place == nil || !near.Contains(place.At.Raised(bodyHalfSize.Y)) || sim.Rides.Get(w, e) != nil {
			continue
		}
		if _, inside := hull.Sweep(bodyOverlap(place.At)); !inside {
			continue
		}
		out := m.depenetration(hull, place.At)
		place.At = place.At.Add(out)
		if speed := m.Velocity.Sub(body.Velocity).Dot(m.Velocity.Unit()); speed > nudgeSpeed && m.ahead(place.At, out) {
			m.strike(e, body, place.At, min(speed, m.Velocity.Len()))
		}
	}
}

// ahead reports whether a body is in the vehicle's way, and not on its roof or behind it.
func (m rigidBody) ahead(feet, out geom.Vec3) bool {
	onTop := out.Y > 0 && out.Y < 0.3
	return !onTop && feet.Raised(bodyHalfSize.Y).Sub(m.Pose.At).Dot(m.Velocity) > 0
}

// depenetration returns the shortest move that takes a body out of the hull, and not into a wall. The last resort is up.
func (m rigidBody) depenetration(hull *collider, feet geom.Vec3) geom.Vec3 {
	const climbCost = 3 // metres sideways that are as good as one up
	far := hull.bounds.Size().Len() + 2*bodyHalfSize.Y
	body := bodyOverlap(feet)
	clearOf := func(way geom.Vec3) geom.Vec3 {
		hit, _ := hull.Sweep(geom.Sweep{From: body.From.Along(way, far), To: body.From, Half: bodyHalfSize})
		return way.Scale(far*(1-hit.Fraction) + 0.005)
	}
	nose := m.Nose().Flat().Unit()
	side := nose.Cross(upward)
	best := clearOf(upward)
	cost := climbCost * best.Y
	for _, way := range [...]geom.Vec3{side, side.Scale(-1), nose, nose.Scale(-1)} {
		if out := clearOf(way); way != (geom.Vec3{}) && out.Len() < cost && m.walkable(body.From, out) {
			best, cost = out, out.Len()
		}
	}
	return best
}

// walkable reports whether a body can be moved from where its middle is, if need be up a slope.
func (m rigidBody) walkable(middle, by geom.Vec3) bool {
	const slack = 0.05
	from := middle.Raised(slack)
	return !m.trace(geom.Sweep{From: from, To: from.Add(by), Half: bodyHalfSize.Raised(-slack)}).Hit
}

// strike hurts a body, and tosses it out of the vehicle's way.
func (m rigidBody) strike(e sim.Entity, body *sim.Body, feet geom.Vec3, speed float32) {
	aside := m.Velocity.Cross(upward).Unit()
	if aside.Dot(feet.Sub(m.Pose.At)) < 0 {
		aside = aside.Scale(-1)
	}
	body.Velocity = clampLength(m.Velocity.Flat(), maxTossSpeed).Along(aside, tossSpeed).Raised(tossSpeed)
	body.Grounded = false
	damage := float32(robotDamage)
	if sim.Players.Get(m.world, e) != nil {
		damage = playerDamage
	}
	if speed > nudgeSpeed {
		m.world.Hurt(sim.Hit{Target: e, By: m.instigator(), Damage: damage * (speed - nudgeSpeed), At: feet.Raised(bodyHalfSize.Y), From: m.Pose.At})
	}
}
