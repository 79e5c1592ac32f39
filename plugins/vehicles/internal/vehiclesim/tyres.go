package vehiclesim

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In metres, radians and seconds.
const (
	throttleRate = 6   // full travels of the pedal a second
	steerRate    = 4.5 // full travels of the wheel a second, outward; it comes back twice as fast

	maxTraction  = 0.85 // share of a tyre's grip that the engine or the brakes may use
	pullAtTop    = 0.3  // share of the engine's pull that is left at top speed, where drag takes it all
	reverseShare = 0.3  // of the top speed
	coasting     = 0.9  // the deceleration with no throttle
	crawl        = 0.8  // the speed below which the brakes hold a car, or give way to the other gear

	frontSlipAngle = 0.09 // at which a tyre's grip is used up
	rearSlipAngle  = 0.06
	rearGrip       = 1.25                                    // of the front's, so that a car runs wide and does not spin
	understeer     = frontSlipAngle - rearSlipAngle/rearGrip // the more steering that a car needs at the limit
	handbrakeGrip  = 0.55                                    // of the front's, for a locked wheel

	trackTurnRate = 4 // a tank reaches its full turn in one over so many seconds
)

// tyre holds the goals and limits of a wheel or a track for one tick. Its forces are shares of the load on it.
type tyre struct {
	aheadGoal, asideGoal float32 // the speeds at which it would not slide
	effort               float32 // the most force toward aheadGoal
	friction             float32 // the most force in all
	creep                float32 // the sideways speed at which that is reached
	locked               bool
}

// solveTyre solves one tyre's rows. Lateral grip is what the engine or the brakes leave of the friction circle.
func (l *wheelContact) solveTyre(body *motion) {
	load := l.spring.impulse + l.stop.impulse
	l.ahead.solve(body, l.aheadGoal, 0, -l.effort*load, l.effort*load)
	whole := max(l.friction*load, 1e-6)
	spare := geom.Sqrt(max(0, whole*whole-l.ahead.impulse*l.ahead.impulse))
	l.aside.solve(body, l.asideGoal, l.creep/whole, -spare, spare)
}

// steer turns the front wheels. Keys are digital, so it turns them gradually, and less far at speed.
func (m rigidBody) steer(in sim.Input) {
	limit := m.kind.SteerLimit(m.Speed())
	goal := -in.Right.Value() * limit
	rate := steerRate * max(limit, geom.Abs(m.Steer))
	if (goal-m.Steer)*m.Steer < 0 {
		rate *= 2
	}
	m.Steer = geom.Approach(m.Steer, goal, rate*dt)
}

// ackermannYaw returns a wheel's yaw by Ackermann geometry: the inner wheel turns further, so that all circle one
// point.
func (m rigidBody) ackermannYaw(wheel int) float32 {
	if wheel >= 2 || m.Steer == 0 {
		return 0
	}
	sin, base := geom.Sin(m.Steer), m.kind.Wheelbase
	return geom.Atan2(base*sin, base*geom.Cos(m.Steer)+m.kind.strut(wheel).X*sin)
}

func (m rigidBody) tyre(l *wheelContact, in sim.Input) tyre {
	k := m.kind
	switch {
	case k.Chassis == Tracks:
		return m.trackTyre(l, in)
	case k.Chassis == Wings || m.Crew == Nobody:
		return tyre{effort: k.Braking() / Gravity, friction: k.Grip}
	}
	body := m.motion()
	speed, rear := geom.Abs(l.ahead.speed(&body)), l.wheel >= 2
	t := tyre{friction: k.Grip, creep: frontSlipAngle * speed}
	if rear {
		t.friction, t.creep = rearGrip*k.Grip, rearSlipAngle*speed
	}
	t.aheadGoal, t.effort = m.pedals(in.Forward.Value())
	if in.Buttons.Has(sim.Jump) {
		if rear {
			friction := k.Grip * geom.Lerp(1, handbrakeGrip, geom.Ease(crawl, 4*crawl, speed))
			return tyre{effort: 0.7 * friction, friction: friction, creep: t.creep, locked: true}
		}
		if t.aheadGoal != 0 {
			t.effort /= 4
		}
	}
	return t
}

// pedals returns the speed that a car's wheels are driven or braked toward, and how hard, as a share of their load.
func (m rigidBody) pedals(pedal float32) (goal, effort float32) {
	k, speed := m.kind, m.Speed()
	switch {
	case pedal == 0 && geom.Abs(speed) < crawl:
		return 0, k.Braking() / Gravity
	case pedal == 0:
		return 0, min(coasting, k.Braking()) / Gravity
	case pedal*speed < 0 && geom.Abs(speed) > crawl:
		return 0, geom.Abs(pedal) * k.Braking() / Gravity
	}
	goal = k.TopSpeed
	if pedal < 0 {
		goal *= -reverseShare
	}
	return goal, geom.Abs(pedal) * k.acceleration() * geom.Lerp(1, pullAtTop, min(geom.Abs(speed)/k.TopSpeed, 1)) / Gravity
}

// trackTyre implements skid steering. Each point of a track is driven as the whole tank is meant to move, so the two
// sides run at different speeds in a turn, and in opposite directions on the spot.
func (m rigidBody) trackTyre(l *wheelContact, in sim.Input) tyre {
	k := m.kind
	speed := m.Speed()
	up := m.up()
	goal, rate := in.Forward.Value()*k.TopSpeed, k.Engine
	if goal < 0 {
		goal *= 2 * reverseShare
	}
	if (goal-speed)*speed < 0 {
		rate = k.Brakes
	}
	turn := min(k.Turn, maxTraction*k.Grip*Gravity/max(geom.Abs(speed), 1)) // no tighter than the tracks can hold
	wish := motion{
		velocity: m.Nose().Scale(geom.Approach(speed, goal, rate*dt)),
		spin:     up.Scale(geom.Approach(m.Spin.Dot(up), -in.Right.Value()*turn, trackTurnRate*k.Turn*dt)),
	}
	return tyre{aheadGoal: l.ahead.speed(&wish), asideGoal: l.aside.speed(&wish), effort: maxTraction * k.Grip, friction: k.Grip}
}
