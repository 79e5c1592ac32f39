package vehiclesim

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// A rider's lean tips a car or a tank onto the wheels of one side, and their duck lowers it. Neither touches its
// physics, so it steers and collides as it does upright.
const (
	stanceRate = 8 // full leans or ducks a second
	carTilt    = 30 * geom.Degree
	tankTilt   = 20 * geom.Degree
	squatShare = 0.85 // of a car's clearance, by which it sinks
)

// followStance moves the vehicle's stance toward its rider's.
func (v *Vehicle) followStance(in sim.Input) {
	v.Stance.Lean = geom.Approach(v.Stance.Lean, in.Lean.Value(), stanceRate*dt)
	v.Stance.Duck = geom.Approach(v.Stance.Duck, in.Duck.Value(), stanceRate*dt)
}

// Squat returns the metres by which a duck has lowered a car's body on its wheels.
func (v *Vehicle) Squat(k *Kind) float32 {
	if k.Chassis != Wheels {
		return 0
	}
	return squatShare * k.Clearance * v.Stance.Duck
}

// ShownPose returns the pose of the hull as it is drawn, with the rider's lean and duck. An aircraft really banks, so
// its pose has those already.
func (v *Vehicle) ShownPose(k *Kind) geom.Pose {
	if k.Chassis == Wings || v.Stance == (sim.Stance{}) {
		return v.Pose
	}
	tilt := float32(carTilt)
	if k.Chassis == Tracks {
		tilt = tankTilt
	}
	pivot := geom.V(k.Size.X/2, -k.RideHeight(), 0)
	if v.Stance.Lean < 0 {
		pivot.X = -pivot.X
	}
	tipped := geom.Pose{At: pivot}.Turned(0, 0, -tilt*v.Stance.Lean)
	return v.Pose.Mul(tipped).Mul(geom.Pose{At: pivot.Scale(-1).Raised(-v.Squat(k))})
}
