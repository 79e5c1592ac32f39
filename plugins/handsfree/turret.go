package handsfree

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// The view is turned for the player, so these limits are about comfort. Most sickness comes from acceleration.
const (
	railSpeed    = 45 * geom.Degree  // a second, on a ride
	footSpeed    = 110 * geom.Degree // a second, on foot, where an attack may come from behind
	rampSeconds  = 0.3               // to reach that speed
	trackingGain = 6                 // of the error that is made up each second, on a target
	driftGain    = 2                 // likewise, without one
	leadRate     = 8                 // at which the estimate of a target's angular speed settles, each second
	maxStep      = 0.1               // seconds of a frame that count, so that a stall causes no jump
)

// turret turns the aim toward a goal, with limits on its speed and acceleration.
type turret struct {
	yaw, pitch axis
	target     sim.Entity // of the last frame
}

// axis is the motion of one angle, in radians and seconds.
type axis struct {
	speed     float32
	goal      float32 // of the last frame
	goalSpeed float32 // smoothed
}

func (t *turret) turn(f *plugins.Frame, to goal) {
	if f.Seconds <= 0 {
		return
	}
	front := float32(0)
	limit := float32(footSpeed)
	if rail := sim.Rails.Get(f.Now, f.Player); rail != nil {
		front = frontOf(f, rail) // The ride already turns the aim with its front.
		limit = railSpeed
	}
	following := to.target != 0 && to.target == t.target
	t.target = to.target
	t.yaw.observe(to.yaw-front, following, f.Seconds)
	t.pitch.observe(to.pitch, following, f.Seconds)

	gain := float32(driftGain)
	if to.target != 0 {
		gain = trackingGain
	}
	seconds := min(f.Seconds, maxStep)
	yaw := t.yaw.advance(geom.WrapAngle(to.yaw-f.Look.Yaw), gain, limit, seconds)
	pitch := t.pitch.advance(to.pitch-f.Look.Pitch, gain, limit, seconds)
	f.Turn(yaw, pitch)
}

// frontOf returns a rail's front, interpolated between the last two ticks.
func frontOf(f *plugins.Frame, now *sim.Rail) float32 {
	before := sim.Rails.Get(f.Before, f.Player)
	if before == nil {
		return now.Front
	}
	return before.Front + geom.WrapAngle(now.Front-before.Front)*f.Blend
}

// observe estimates how fast the goal moves, so that the aim does not lag behind a target that the ride passes.
func (a *axis) observe(goal float32, following bool, seconds float32) {
	if following {
		a.goalSpeed = geom.Lerp(a.goalSpeed, geom.WrapAngle(goal-a.goal)/seconds, geom.Settle(leadRate, seconds))
	} else {
		a.goalSpeed = 0
	}
	a.goal = goal
}

// advance returns how far to turn in some seconds. It brakes in time not to overshoot.
func (a *axis) advance(errorAngle, gain, limit, seconds float32) float32 {
	acceleration := limit / rampSeconds
	braking := geom.Sqrt(acceleration * geom.Abs(errorAngle))
	wanted := geom.Clamp(a.goalSpeed+geom.Clamp(gain*errorAngle, -braking, braking), -limit, limit)
	a.speed = geom.Approach(a.speed, wanted, acceleration*seconds)
	return a.speed * seconds
}
