package vehiclesim

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const (
	bumpShare       = 0.8 // the wheel's travel up to the bump stop, as a share of the clearance
	bumpRebound     = 1.2 // the most metres a second at which the stop lifts the hull
	springRebound   = 6   // likewise for the spring
	hardLanding     = 12  // metres a second, above which it is a crash
	minGroundCosine = 0.4 // between a wheel's strut and ground that can bear it
	// Tyre forces act this share of the way from the centre of the hull down to the ground, so that body roll is visible
	// but the vehicle does not roll over.
	leverShare = 0.4
)

// wheelContact is a wheel of the raycast suspension that touches the ground in this tick.
type wheelContact struct {
	wheel        int // 0 to 3, or more for the middle of a track
	spring, stop constraintRow
	ahead, aside constraintRow // the tyre's
	compression  float32
	tyre
}

// struts returns how many rays hold the kind up. A tank has two more, so that its tracks ride over a crest.
func (k *Kind) struts() int {
	if k.Chassis == Tracks {
		return 6
	}
	return 4
}

// strut returns the top of a wheel's ray, in the vehicle's frame.
func (k *Kind) strut(wheel int) geom.Vec3 {
	return geom.V(k.Track*(float32(wheel%2)-0.5), 0, k.Wheelbase*[...]float32{-0.5, 0.5, 0}[wheel/2])
}

// raycastWheel casts a wheel's suspension ray. It returns the length at which the ground, or else the spring's travel,
// ends the ray.
func (m rigidBody) raycastWheel(wheel int) (ground sim.Contact, length float32) {
	reach := m.kind.RideHeight() + m.kind.Sag()
	top := m.Pose.Apply(m.kind.strut(wheel))
	up := m.up()
	ground = m.trace(geom.Sweep{From: top, To: top.Along(up, -reach)})
	if !ground.Hit || ground.Normal.Dot(up) < minGroundCosine || ground.Normal.Y < 0 {
		return sim.Contact{}, reach
	}
	return ground, reach * ground.Fraction
}

// drop returns how far below the middle of the hull a hub is, for a length of its ray.
func (k *Kind) drop(length float32) float32 {
	return max(length, k.RideHeight()-k.Clearance) - k.WheelRadius
}

func (m rigidBody) groundHasMoved() bool {
	const noticed = 0.01 // metres
	for i, wheel := range m.Wheels {
		if _, length := m.raycastWheel(i); geom.Abs(m.kind.drop(length)-wheel.Drop) > noticed {
			return true
		}
	}
	return !m.Grounded && !m.hullTouches()
}

// placeOnGround stands a new vehicle on the ground under its wheels, tilted to match.
func (m rigidBody) placeOnGround() {
	var feet [4]geom.Vec3
	reach := m.kind.RideHeight() + m.kind.Wheelbase/4
	for i := range feet {
		strut := m.Pose.Apply(m.kind.strut(i))
		ground := m.trace(geom.Sweep{From: strut.Raised(m.kind.Size.Y / 2), To: strut.Raised(-reach)})
		feet[i] = ground.At
		if !ground.Hit || ground.Fraction == 0 || m.fleet.Vehicles.Get(m.world, ground.Entity) != nil {
			return
		}
	}
	normal := feet[3].Sub(feet[0]).Cross(feet[1].Sub(feet[2])).Unit()
	middle := feet[0].Lerp(feet[3], 0.5).Lerp(feet[1].Lerp(feet[2], 0.5), 0.5)
	m.Pose = geom.Pose{At: middle.Along(normal, m.kind.RideHeight()), Turn: geom.Arc(upward, normal).Mul(m.Pose.Turn)}
}

// solveWheels works out a tick's gravity, drag, springs and tyres. It returns the impact of a hard landing.
func (m rigidBody) solveWheels(in sim.Input) (landing impact) {
	m.steer(in)
	var room [6]wheelContact
	legs := m.findWheelContacts(room[:0], in)
	k, body := m.kind, m.motion()
	if k.Chassis == Wheels {
		body.velocity = body.velocity.Scale(1 / (1 + k.Drag()*body.velocity.Flat().Len()*dt))
	}
	body.velocity.Y -= Gravity * dt

	share := k.Mass / float32(k.struts())
	stiffness := share * k.Spring * k.Spring
	damping := 2 * share * k.Spring * k.Damping
	resistance := stiffness*dt + damping
	for range solverIterations {
		for i := range legs {
			l := &legs[i]
			maxImpulse := l.spring.impulse + (springRebound-l.spring.speed(&body))/l.spring.inverseMass
			l.spring.solve(&body, stiffness*l.compression/resistance, 1/(resistance*dt), 0, maxImpulse)
			l.stop.solve(&body, min((l.compression-k.Sag()-bumpShare*k.Clearance)/dt, bumpRebound), 0, 0, unlimited)
		}
		for i := range legs {
			legs[i].solveTyre(&body)
		}
	}
	for i := range legs {
		l := &legs[i]
		if speed := -m.Velocity.Dot(l.stop.axis); l.stop.impulse > 0 && speed > max(hardLanding, landing.speed) {
			landing = impact{at: m.Pose.At.Along(l.stop.axis, -k.RideHeight()), normal: l.stop.axis, speed: speed}
		}
	}
	m.Velocity = body.velocity
	m.Spin = clampLength(body.spin, maxAngularSpeed)
	m.recordSlip(legs, &body)
	return landing
}

// findWheelContacts raycasts each wheel, and appends a contact for each that touches the ground.
func (m rigidBody) findWheelContacts(legs []wheelContact, in sim.Input) []wheelContact {
	k := m.kind
	lever := min(leverShare*k.RideHeight(), 0.25*min(k.Track, k.Wheelbase)/k.Grip)
	for i := range k.struts() {
		ground, length := m.raycastWheel(i)
		if i < len(m.Wheels) {
			m.Wheels[i].Drop = k.drop(length)
			m.Wheels[i].Touching = ground.Hit
			m.Wheels[i].Slip = 0
		}
		if !ground.Hit {
			continue
		}
		at := m.Pose.Apply(k.strut(i).Raised(-lever))
		aside := m.Pose.Turn.Rotate(geom.Heading(m.ackermannYaw(i), 0)).Cross(ground.Normal).Unit()
		l := wheelContact{
			wheel: i, compression: k.RideHeight() + k.Sag() - length,
			spring: m.rowAt(at, ground.Normal), ahead: m.rowAt(at, ground.Normal.Cross(aside)), aside: m.rowAt(at, aside),
		}
		l.stop, l.tyre = l.spring, m.tyre(&l, in)
		legs = append(legs, l)
	}
	m.Grounded = len(legs) > 0
	return legs
}

// recordSlip stores the speed at which each tyre slides.
func (m rigidBody) recordSlip(legs []wheelContact, body *motion) {
	for i := range legs {
		if l := &legs[i]; l.wheel < len(m.Wheels) {
			sliding := l.aside.speed(body) - l.asideGoal
			if l.locked {
				sliding = geom.V(l.ahead.speed(body), 0, sliding).Len()
			}
			m.Wheels[l.wheel].Slip = geom.Abs(sliding)
		}
	}
}
