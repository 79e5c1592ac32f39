// Package steer is Craig Reynolds' steering behaviours, as OpenSteer has them.
//
// Each behaviour is a method of [Vehicle] that changes nothing, and returns the
// change of velocity that it wants, or for those among neighbours and obstacles
// the way to push. Scale and add them to make a force. [Vehicle.Apply] then
// moves the vehicle. A behaviour that has nothing to ask for returns zero.
// Units are metres and seconds, and a vehicle's mass is 1.
package steer

import "github.com/flinch-game/flinch/geom"

// Vehicle is a ball with limited force and speed.
type Vehicle struct {
	At, Velocity       geom.Vec3
	Radius             float32
	MaxSpeed, MaxForce float32
}

// Apply moves the vehicle for some seconds under a force, within its limits.
func (v *Vehicle) Apply(force geom.Vec3, seconds float32) {
	v.Velocity = limit(v.Velocity.Along(limit(force, v.MaxForce), seconds), v.MaxSpeed)
	v.At = v.At.Along(v.Velocity, seconds)
}

// Ahead returns where the vehicle will be after some seconds, if it carries on.
func (v *Vehicle) Ahead(seconds float32) geom.Vec3 { return v.At.Along(v.Velocity, seconds) }

// Forward returns the way that it moves, or -Z if it stands.
func (v *Vehicle) Forward() geom.Vec3 {
	if v.Velocity == (geom.Vec3{}) {
		return geom.V(0, 0, -1)
	}
	return v.Velocity.Unit()
}

func (v *Vehicle) side() geom.Vec3 {
	side, _ := v.Forward().Tangents()
	return side
}

func limit(v geom.Vec3, most float32) geom.Vec3 {
	if v.Dot(v) <= most*most {
		return v
	}
	return v.Unit().Scale(most)
}

// across returns the part of v that is square to a unit vector.
func across(v, unit geom.Vec3) geom.Vec3 { return v.Along(unit, -v.Dot(unit)) }
