// Package steer is Craig Reynolds' steering behaviours, as OpenSteer has them.
//
// Each behaviour is a method of [Vehicle] without side effects. It returns the desired change of velocity or, for the
// flocking and avoidance behaviours, a direction to push in. Scale and add them to make a force. [Vehicle.Apply] then
// moves the vehicle. A behaviour that needs no steering returns zero.
// Units are metres and seconds, and a vehicle's mass is 1.
package steer

import "github.com/flinch-game/flinch/geom"

// Vehicle is a sphere with limited force and speed.
type Vehicle struct {
	At, Velocity       geom.Vec3
	Radius             float32
	MaxSpeed, MaxForce float32
}

// Apply moves the vehicle for some seconds under a force, within its limits.
func (v *Vehicle) Apply(force geom.Vec3, seconds float32) {
	v.Velocity = clampLength(v.Velocity.Along(clampLength(force, v.MaxForce), seconds), v.MaxSpeed)
	v.At = v.At.Along(v.Velocity, seconds)
}

// Ahead returns where the vehicle will be after some seconds, if it carries on.
func (v *Vehicle) Ahead(seconds float32) geom.Vec3 { return v.At.Along(v.Velocity, seconds) }

// Forward returns the direction of travel, or -Z if the vehicle is at rest.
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

func clampLength(v geom.Vec3, maxLength float32) geom.Vec3 {
	if v.Dot(v) <= maxLength*maxLength {
		return v
	}
	return v.Unit().Scale(maxLength)
}

// perpendicular returns the component of v that is perpendicular to a unit vector.
func perpendicular(v, unit geom.Vec3) geom.Vec3 { return v.Along(unit, -v.Dot(unit)) }
