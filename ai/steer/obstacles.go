package steer

import "github.com/flinch-game/flinch/geom"

// Obstacle is a static sphere.
type Obstacle struct {
	At     geom.Vec3
	Radius float32
}

// AvoidObstacles steers aside, with full force, from the first obstacle that the
// vehicle would touch within some seconds.
func (v *Vehicle) AvoidObstacles(obstacles []Obstacle, lookAhead float32) (force geom.Vec3) {
	first := float32(2)
	for _, o := range obstacles {
		hit, ok := geom.Capsule{A: o.At, B: o.At, Radius: o.Radius}.Trace(v.At, v.Ahead(lookAhead), v.Radius)
		if ok && hit.Fraction < first && o.At.Sub(v.At).Dot(v.Velocity) > 0 {
			first = hit.Fraction
			force = v.awayFrom(o.At.Sub(v.At)).Scale(v.MaxForce)
		}
	}
	return force
}

// awayFrom returns the unit vector, perpendicular to the vehicle's heading, that leads away from an offset.
func (v *Vehicle) awayFrom(offset geom.Vec3) geom.Vec3 {
	if aside := perpendicular(offset, v.Forward()); aside.Len() > 1e-3 {
		return aside.Unit().Scale(-1)
	}
	return v.side() // dead ahead; two vehicles that meet head on each turn to the same hand, and pass
}

// Hide steers to the nearest place that an obstacle screens from a threat, gap metres behind the obstacle.
// With no obstacles it evades.
func (v *Vehicle) Hide(threat Vehicle, obstacles []Obstacle, gap float32) geom.Vec3 {
	if len(obstacles) == 0 {
		return v.Evade(threat, 1)
	}
	var best geom.Vec3
	for i, o := range obstacles {
		spot := o.At.Along(o.At.Sub(threat.At).Unit(), o.Radius+v.Radius+gap)
		if i == 0 || spot.Dist(v.At) < best.Dist(v.At) {
			best = spot
		}
	}
	return v.Arrive(best, v.MaxSpeed)
}
