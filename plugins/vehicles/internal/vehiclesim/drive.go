package vehiclesim

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const dt = sim.TickSeconds

// Sleeping, in metres, radians and seconds.
const (
	restSpeed, restSpin = 0.03, 0.03
	sleepAfter          = 20 // ticks at rest
	wakeCheckEvery      = 32 // ticks between a sleeping vehicle's checks of the ground
)

// Self-righting.
const (
	overturnedSpeed = 1.5 // below this speed, a vehicle that is off its wheels counts as overturned
	overturnedTicks = 60  // how long it lies before it hops
	rightedTicks    = 110 // when the righting ends
	rightingRate    = 7   // radians a second, for each radian that is left
	levelling       = 8   // radians a second squared for each radian of tilt, in a jump
	airDamping      = 3.5 // share of its spin lost in a second
)

// rigidBody is a view of one vehicle with its kind and its world, which is valid for one tick.
type rigidBody struct {
	*Vehicle
	kind  *Kind
	fleet *Fleet
	world *sim.World
	self  sim.Entity
}

func (f *Fleet) rigidBody(w *sim.World, e sim.Entity) rigidBody {
	v, k := f.Get(w, e)
	return rigidBody{v, k, f, w, e}
}

// Drive simulates one tick of a vehicle. Its driver calls it once a tick.
//
// Forward is the throttle, or the brake and then reverse; Right steers; Jump is the handbrake.
// A turret turns toward Yaw and Pitch, and so does a fighter's nose. A sidestep is a fighter's evasive roll.
// The vehicle, or another, may be wrecked by the time that it returns.
func (f *Fleet) Drive(w *sim.World, vehicle sim.Entity, in sim.Input) {
	m := f.rigidBody(w, vehicle)
	if m.Vehicle == nil {
		return
	}
	if in.Forward != 0 || in.Right != 0 || m.Asleep() && wakeCheckDue(w.Tick(), vehicle) && (m.groundHasMoved() || !m.collider().matchesKind(m.kind)) {
		m.still = 0
	}
	if !m.Asleep() {
		m.step(in)
	}
	if w.Exists(vehicle) && m.Crew != Nobody {
		m.aim(in)
		if f.Gunner != nil {
			f.Gunner(w, vehicle, in)
		}
	}
}

func (m rigidBody) step(in sim.Input) {
	m.Throttle = geom.Approach(m.Throttle, in.Forward.Value(), throttleRate*dt)
	m.Flying = m.kind.Chassis == Wings && m.Crew != Nobody && (m.Flying || in.Forward > 0 && m.up().Y > 0.5)
	was := m.Pose
	var landing impact
	if m.Flying {
		m.fly(in)
	} else {
		landing = m.solveWheels(in)
		m.keepUpright(in)
	}
	m.applyWaterDrag()
	worst := m.slideMove(landing)
	m.updateSleep()
	m.carry(was)
	m.syncComponents()
	m.runOver()
	m.crash(worst)
}

// updateSleep puts a vehicle to sleep once it has been at rest for a while.
func (m rigidBody) updateSleep() {
	if m.Velocity.Len() > restSpeed || m.Spin.Len() > restSpin || m.Throttle != 0 || m.Steer != 0 || m.upset > 0 || m.Flying {
		m.still = 0
	} else {
		m.still++
		if m.Asleep() {
			m.Velocity, m.Spin = geom.Vec3{}, geom.Vec3{}
		}
	}
}

// wakeCheckDue staggers the sleeping vehicles' ground checks over the ticks.
func wakeCheckDue(now sim.Tick, e sim.Entity) bool {
	return (uint32(now)+uint32(e))%wakeCheckEvery == 0
}

// keepUpright levels a vehicle in a jump. One that lies on its roof or its side, or is
// stranded on its belly with the throttle open, hops and turns over.
func (m rigidBody) keepUpright(in sim.Input) {
	const overturned = 0.5 // the upward part of its own up
	tilt := rotationVector(geom.Arc(m.up(), upward))
	lying := m.up().Y < overturned || !m.Grounded && in.Forward != 0
	hop := geom.Sqrt(2 * Gravity * (0.5 + min(m.kind.Size.X, 4)/2))
	switch {
	case m.upset >= rightedTicks:
		m.upset = 0
	case m.upset > overturnedTicks:
		m.upset++
		m.Velocity = clampLength(m.Velocity, hop)
		m.Spin = clampLength(tilt.Scale(rightingRate), maxImpactSpin)
	case m.upset == overturnedTicks:
		m.upset++
		m.Velocity = m.Nose().Flat().Scale(hop * in.Forward.Value()).Raised(hop)
	case lying && m.Velocity.Len() < overturnedSpeed:
		m.upset++
	default:
		m.upset = 0
		if !m.Grounded || lying {
			m.Spin = m.Spin.Scale(1-airDamping*dt).Along(tilt, levelling*dt)
		}
	}
}

// syncComponents updates the vehicle's collider, Place and Figure from its pose.
func (m rigidBody) syncComponents() {
	m.collider().follow(m.Pose, m.kind)
	yaw, pitch := m.Nose().Angles()
	sim.Places.Set(m.world, m.self, sim.Place{At: m.Pose.At.Raised(-m.kind.RideHeight()), Yaw: yaw, Pitch: pitch})
	sim.Figures.Set(m.world, m.self, m.kind.figure(m.Pose))
}

// trace sweeps through the collision world, ignoring the vehicle itself.
func (m rigidBody) trace(s geom.Sweep) sim.Contact {
	return m.world.Collision().SweepAs(m.self, s, sim.Movement)
}
