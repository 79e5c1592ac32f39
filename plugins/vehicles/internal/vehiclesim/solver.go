package vehiclesim

import "github.com/flinch-game/flinch/geom"

const (
	solverIterations = 8 // passes over the constraint rows
	unlimited        = 1e30
)

// motion is a rigid body's linear and angular velocity, in world space.
type motion struct{ velocity, spin geom.Vec3 }

func (v *Vehicle) motion() motion { return motion{v.Velocity, v.Spin} }

// integrate returns the pose that the motion leads to.
func (m motion) integrate(p geom.Pose, seconds float32) geom.Pose {
	turn := geom.AxisAngle(m.spin.Unit(), m.spin.Len()*seconds).Mul(p.Turn)
	scale := 1 / geom.Sqrt(turn.X*turn.X+turn.Y*turn.Y+turn.Z*turn.Z+turn.W*turn.W)
	return geom.Pose{At: p.At.Along(m.velocity, seconds), Turn: geom.Quat{X: turn.X * scale, Y: turn.Y * scale, Z: turn.Z * scale, W: turn.W * scale}}
}

// rotationVector returns a rotation's axis times its angle, the shorter way round.
func rotationVector(q geom.Quat) geom.Vec3 {
	axis := geom.V(q.X, q.Y, q.Z)
	return axis.Unit().Scale(geom.WrapAngle(2 * geom.Atan2(axis.Len(), q.W)))
}

// constraintRow is one row of the constraint solver: a direction at a point of a vehicle, along which an impulse acts.
// Springs, tyres and contacts are all rows, solved by sequential impulses. The method is implicit, so it is stable at
// any stiffness.
type constraintRow struct {
	axis, arm   geom.Vec3 // the direction, and its moment about the centre of mass
	unit        motion    // the change of motion from an impulse of 1
	inverseMass float32   // the inverse effective mass: the speed that an impulse of 1 adds along the row
	impulse     float32   // accumulated over the iterations
}

// rowAt returns the row at a point of the world. The vehicle's inertia is that of a solid box.
func (m rigidBody) rowAt(at, way geom.Vec3) constraintRow {
	k, arm := m.kind, at.Sub(m.Pose.At).Cross(way)
	square := k.Size.Mul(k.Size).Scale(k.Mass / 12)
	ease := geom.V(1/(square.Y+square.Z), 1/(square.X+square.Z), 1/(square.X+square.Y))
	r := constraintRow{axis: way, arm: arm, unit: motion{way.Scale(1 / k.Mass), m.Pose.Turn.Rotate(m.Pose.Turn.Inverse().Rotate(arm).Mul(ease))}}
	r.inverseMass = r.speed(&r.unit)
	return r
}

// speed returns how fast the row's point moves along it.
func (r *constraintRow) speed(m *motion) float32 { return r.axis.Dot(m.velocity) + r.arm.Dot(m.spin) }

func (r *constraintRow) applyImpulse(m *motion, impulse float32) {
	r.impulse += impulse
	m.velocity = m.velocity.Along(r.unit.velocity, impulse)
	m.spin = m.spin.Along(r.unit.spin, impulse)
}

// solve drives the row toward a speed, and clamps the accumulated impulse to the range from lo to hi. softness is the
// speed by which it falls short for each unit of that impulse (constraint force mixing).
func (r *constraintRow) solve(m *motion, goal, softness, lo, hi float32) {
	whole := r.impulse + (goal-r.speed(m)-softness*r.impulse)/(r.inverseMass+softness)
	r.applyImpulse(m, geom.Clamp(whole, lo, hi)-r.impulse)
}
