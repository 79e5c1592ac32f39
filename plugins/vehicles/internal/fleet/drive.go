package fleet

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const dt = sim.TickSeconds

// Rest, in metres, radians and seconds.
const (
	restSpeed, restSpin = 0.03, 0.03
	sleepAfter          = 20 // ticks at rest
	lookEvery           = 32 // ticks between a sleeper's looks at the ground
)

// Getting back on its wheels.
const (
	upsetSpeed   = 1.5 // below which one that is off its wheels counts as lying there
	upsetTicks   = 60  // for which it lies
	rightedTicks = 110 // by which it has been turned over
	rightingRate = 7   // radians a second, for each radian that is left
	levelling    = 8   // likewise a second squared, in a jump
	airDamping   = 3.5 // share of its spin lost in a second
)

// A machine is one vehicle for the length of one tick.
type machine struct {
	*Vehicle
	kind  *Kind
	fleet *Fleet
	world *sim.World
	self  sim.Entity
}

func (f *Fleet) machine(w *sim.World, e sim.Entity) machine {
	v, k := f.Get(w, e)
	return machine{v, k, f, w, e}
}

// Drive plays one tick of a vehicle. Whoever is its crew calls it once a tick.
//
// Forward is the throttle, or the brake and then reverse; Right steers; Jump is the handbrake.
// A turret turns toward Yaw and Pitch, and so does a fighter's nose. A sidestep is a fighter's evasive roll.
// The vehicle, or another, may be wrecked by the time that it returns.
func (f *Fleet) Drive(w *sim.World, vehicle sim.Entity, in sim.Input) {
	m := f.machine(w, vehicle)
	if m.Vehicle == nil {
		return
	}
	if in.Forward != 0 || in.Right != 0 || m.Asleep() && dueToLook(w.Tick(), vehicle) && (m.groundHasMoved() || !m.solid().fits(m.kind)) {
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

func (m machine) step(in sim.Input) {
	m.Throttle = geom.Approach(m.Throttle, in.Forward.Value(), throttleRate*dt)
	m.Flying = m.kind.Chassis == Wings && m.Crew != Nobody && (m.Flying || in.Forward > 0 && m.up().Y > 0.5)
	was := m.Pose
	var landing knock
	if m.Flying {
		m.fly(in)
	} else {
		landing = m.roll(in)
		m.keepUpright(in)
	}
	m.wade()
	worst := m.travel(landing)
	m.doze()
	m.carry(was)
	m.publish()
	m.runOver()
	m.crash(worst)
}

// doze puts a vehicle to sleep once it has been at rest for a while.
func (m machine) doze() {
	if m.Velocity.Len() > restSpeed || m.Spin.Len() > restSpin || m.Throttle != 0 || m.Steer != 0 || m.upset > 0 || m.Flying {
		m.still = 0
	} else {
		m.still++
		if m.Asleep() {
			m.Velocity, m.Spin = geom.Vec3{}, geom.Vec3{}
		}
	}
}

// dueToLook spreads the sleepers' looks over the ticks.
func dueToLook(now sim.Tick, e sim.Entity) bool { return (uint32(now)+uint32(e))%lookEvery == 0 }

// keepUpright levels a vehicle in a jump. One that lies on its roof or its side, or is
// stranded on its belly with the throttle open, hops and turns over.
func (m machine) keepUpright(in sim.Input) {
	const overturned = 0.5 // the upward part of its own up
	tilt := rotationVector(geom.Arc(m.up(), upward))
	lying := m.up().Y < overturned || !m.Grounded && in.Forward != 0
	hop := geom.Sqrt(2 * Gravity * (0.5 + min(m.kind.Size.X, 4)/2))
	switch {
	case m.upset >= rightedTicks:
		m.upset = 0
	case m.upset > upsetTicks:
		m.upset++
		m.Velocity, m.Spin = limited(m.Velocity, hop), limited(tilt.Scale(rightingRate), mostSpin)
	case m.upset == upsetTicks:
		m.upset++
		m.Velocity = m.Nose().Flat().Scale(hop * in.Forward.Value()).Raised(hop)
	case lying && m.Velocity.Len() < upsetSpeed:
		m.upset++
	default:
		m.upset = 0
		if !m.Grounded || lying {
			m.Spin = m.Spin.Scale(1-airDamping*dt).Along(tilt, levelling*dt)
		}
	}
}

// publish brings what others know the vehicle by in line with its pose: its collider, its place and its figure.
func (m machine) publish() {
	m.solid().follow(m.Pose, m.kind)
	yaw, pitch := m.Nose().Angles()
	sim.Places.Set(m.world, m.self, sim.Place{At: m.Pose.At.Raised(-m.kind.RideHeight()), Yaw: yaw, Pitch: pitch})
	sim.Figures.Set(m.world, m.self, m.kind.figure(m.Pose))
}

// trace follows a sweep through all that is solid but the vehicle itself.
func (m machine) trace(s geom.Sweep) sim.Contact {
	return m.world.Collision().SweepAs(m.self, s, sim.Movement)
}
