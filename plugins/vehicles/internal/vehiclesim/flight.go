package vehiclesim

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In metres, radians and seconds.
const (
	boost            = 1.35 // a factor on the top speed
	turnGain         = 4    // radians a second of turn, for each radian that the nose is off its aim
	turnAcceleration = 5    // the rate at which it starts to turn, in multiples of Kind.Turn a second
	maxPitch         = 85 * geom.Degree
	fullBank         = 65 * geom.Degree
	bankRate         = 4    // share of the way to its bank covered in a second
	slideShare       = 0.25 // the sideways speed that Right or a lean gives, as a share of the forward speed
	airGrip          = 4    // share of a skid lost in a second
	maxAngularSpeed  = 14   // radians a second, about any axis

	rollSlide    = 17 // the speed at which an evasive roll carries it sideways
	rollCooldown = 0.5

	takeOffHeight = 6  // it rises to this height before it gathers speed
	landingHeight = 30 // below this height, holding back lands it
	hoverClimb    = 9
	touchdown     = 1.5 // the speed at which it meets the ground

	headroom = 400 // between the top of the map and the ceiling
)

// cruise returns the speed that a fighter keeps at a throttle from -1 to 1.
func (k *Kind) cruise(throttle float32) float32 {
	return geom.Lerp(k.MinSpeed, k.TopSpeed, (throttle+1)/2)
}

// height returns how far the wheels are above what lies below them, up to a little over landingHeight.
func (m rigidBody) height() float32 {
	reach := m.kind.RideHeight() + landingHeight + 1
	return reach*m.trace(geom.Sweep{From: m.Pose.At, To: m.Pose.At.Raised(-reach)}).Fraction - m.kind.RideHeight()
}

// fly runs one tick of the arcade flight model. The fighter goes where its nose points, and hovers when it is too slow
// for that.
func (m rigidBody) fly(in sim.Input) {
	k := m.kind
	height := m.height()
	speed := m.Speed()
	landing := in.Forward.Value() < -0.9 && height < landingHeight && m.Crew == Player
	hover := 1 - geom.Ease(0.5*k.MinSpeed, 0.95*k.MinSpeed, speed)

	goal, pull := k.cruise(in.Forward.Value()), k.Engine
	var climb float32
	switch {
	case landing:
		goal, climb = 0, -hover*geom.Clamp(height, touchdown, hoverClimb)
	case in.Buttons.Has(sim.Sprint):
		goal, pull = boost*k.TopSpeed, 2*pull
	}
	if !landing && height < landingHeight {
		climb = hover * hoverClimb
		pull *= geom.Lerp(1, geom.Ease(0, takeOffHeight, height), 0.9*hover)
	}

	m.startRoll(in, hover)
	yaw, pitch := m.course(in)
	if landing {
		pitch = 0
	}
	aside := geom.Clamp(in.Right.Value()+m.Stance.Lean, -1, 1)
	m.turnToward(yaw, geom.Lerp(pitch, max(pitch, 0), hover), aside, hover)

	nose := m.Nose()
	slide := slideShare * speed * aside
	if m.Rolling(m.world.Tick()) {
		slide += rollSlide * float32(m.RollWay)
	}
	drift := nose.Cross(upward).Unit().Scale(slide).Raised(climb)
	drift = drift.Along(nose, -drift.Dot(nose))
	skid := m.Velocity.Along(nose, -speed)
	m.Velocity = skid.Lerp(drift, airGrip*dt).Along(nose, geom.Approach(speed, goal, pull*dt))
	m.Velocity = geom.AxisAngle(m.Spin.Unit(), m.Spin.Len()*dt).Rotate(nose).Sub(nose).Scale(speed).Add(m.Velocity)

	m.Grounded, m.upset = false, 0
	for i := range m.Wheels {
		m.Wheels[i].Touching, m.Wheels[i].Slip = false, 0
	}
	if landing && hover > 0.9 && m.wheelsReach() {
		m.Flying = false
		m.Bank = 0
		m.Straying = false
	}
}

// wheelsReach reports whether any wheel, or else the hull, is on the ground.
func (m rigidBody) wheelsReach() bool {
	for i := range m.Wheels {
		if ground, _ := m.raycastWheel(i); ground.Hit {
			return true
		}
	}
	return m.hullTouches()
}

func (m rigidBody) startRoll(in sim.Input, hover float32) {
	now := m.world.Tick()
	if !in.Pressed.Has(sim.SidestepLeft|sim.SidestepRight) || hover > 0.5 || m.Rolled != 0 && now-m.Rolled < sim.Ticks(RollSeconds+rollCooldown) {
		return
	}
	m.Rolled, m.RollWay = now, 1
	if in.Pressed.Has(sim.SidestepLeft) {
		m.RollWay = -1
	}
	m.Velocity = m.Velocity.Along(m.Nose().Cross(upward).Unit(), rollSlide*float32(m.RollWay))
	m.world.Emit(Roll{m.self})
}

// course returns where the nose is to point: where the pilot looks, unless that leads out of the world.
func (m rigidBody) course(in sim.Input) (yaw, pitch float32) {
	const foresight = 2.3 // radii of a turn
	yaw, pitch = in.Yaw, geom.Clamp(in.Pitch, -maxPitch, maxPitch)
	sky := m.world.Collision().Bounds()
	sky.Max.Y += headroom
	reach := foresight * m.Velocity.Len() / m.kind.Turn
	leaves := func(way geom.Vec3) bool {
		ahead := m.Pose.At.Along(way.Flat(), min(reach, min(sky.Size().X, sky.Size().Z)/5))
		return !sky.Contains(geom.V(ahead.X, sky.Max.Y, ahead.Z))
	}
	m.Straying = leaves(m.Nose()) || m.Straying && leaves(geom.Heading(yaw, 0))
	if m.Straying {
		yaw, _ = sky.Centre().Sub(m.Pose.At).Angles()
	}
	if ceilingPitch := geom.Atan2(sky.Max.Y-m.Pose.At.Y, reach/2); pitch > ceilingPitch {
		pitch = ceilingPitch
		m.Straying = m.Straying || ceilingPitch < 0.1
	}
	if at := m.Pose.At; !sky.Contains(geom.V(at.X, sky.Max.Y, at.Z)) { // or it could come back under the map
		pitch = max(pitch, geom.Atan2(sky.Min.Y+landingHeight-at.Y, reach/4))
	}
	return yaw, pitch
}

// turnToward sets the spin that turns the nose toward a course, and banks into that turn.
func (m rigidBody) turnToward(yaw, pitch, slide, hover float32) {
	nowYaw, nowPitch := m.Nose().Angles()
	turnRate := m.kind.Turn
	wish := clampLength(geom.V(pitch-nowPitch, geom.WrapAngle(yaw-nowYaw), 0).Scale(turnGain), turnRate)
	m.turning = geom.V(geom.Approach(m.turning.X, wish.X, turnAcceleration*turnRate*dt), geom.Approach(m.turning.Y, wish.Y, turnAcceleration*turnRate*dt), 0)
	m.Bank = geom.Lerp(m.Bank, (1-hover)*fullBank*geom.Clamp(m.turning.Y/turnRate-0.6*slide, -1.1, 1.1), bankRate*dt)
	roll := m.Bank
	if now := m.world.Tick(); m.Rolling(now) {
		roll -= 2 * math.Pi * float32(m.RollWay) * geom.Ease(0, RollSeconds, (now-m.Rolled+1).Seconds())
	}
	next := geom.Euler(nowYaw+m.turning.Y*dt, geom.Clamp(nowPitch+m.turning.X*dt, -maxPitch, maxPitch), roll)
	m.Spin = clampLength(rotationVector(next.Mul(m.Pose.Turn.Inverse())).Scale(1/dt), geom.Lerp(maxAngularSpeed, 1, hover)+turnRate)
}

// clampLength returns a vector, shortened to a length if it is longer.
func clampLength(v geom.Vec3, limit float32) geom.Vec3 { return v.Scale(limit / max(v.Len(), limit)) }
