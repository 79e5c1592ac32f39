package camera

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
)

// In metres and seconds.
const (
	followRate    = 6   // the rate, per second, at which the third-person view follows a car's turn
	recentreAfter = 1.5 // the time without looking or firing after which the view returns to the road ahead
	recentreRate  = 2
	recentreSpeed = 3 // the minimum speed for recentring

	climbOut        = 14 * geom.Degree // take-off lifts the view to this pitch, since level flight would end in the first hill
	climbOutSeconds = 2
)

// aimFollower turns the player's aim along with a car. In a tank or a fighter the aim stays fixed in the world, since
// the turret or the nose turns toward it.
type aimFollower struct {
	heading    float32      // the vehicle's yaw in the last frame
	pendingYaw float32      // the part of the vehicle's turn that the aim has yet to follow
	lastLook   plugins.Look // the aim at the end of the last frame
	idle       float32      // seconds
	flown      float32      // seconds since taking off
}

func (a *aimFollower) follow(s *followTarget, boarded, rigid bool) {
	heading, climb := s.Nose().Angles()
	a.flown += s.Seconds
	if !s.Flying {
		a.flown = 0
	}
	var yaw, pitch float32
	switch {
	case boarded:
		yaw = geom.WrapAngle(heading - s.look.Yaw)
		pitch = climb - s.look.Pitch
		a.pendingYaw = 0
	case s.Flying && a.flown < climbOutSeconds:
		pitch = geom.Settle(recentreRate, s.Seconds) * max(0, climbOut-s.look.Pitch)
	case s.Chassis == vehiclesim.Wheels:
		a.pendingYaw += geom.WrapAngle(heading - a.heading)
		yaw = a.pendingYaw
		if !rigid {
			yaw *= geom.Settle(followRate, s.Seconds)
		}
		a.pendingYaw -= yaw
		if a.isIdle(s) {
			ease := geom.Settle(recentreRate, s.Seconds)
			yaw += ease * geom.WrapAngle(heading-a.pendingYaw-s.look.Yaw-yaw)
			pitch = ease * (climb - s.look.Pitch)
		}
	}
	s.Shell.Turn(yaw, pitch)
	s.look.Yaw, s.look.Pitch = s.look.Yaw+yaw, s.look.Pitch+pitch
	a.heading, a.lastLook = heading, s.look
}

func (a *aimFollower) isIdle(s *followTarget) bool {
	const still = 0.05 * geom.Degree // in a frame
	a.idle += s.Seconds
	if geom.Abs(geom.WrapAngle(s.look.Yaw-a.lastLook.Yaw))+geom.Abs(s.look.Pitch-a.lastLook.Pitch) > still || s.Value("fire") > 0 {
		a.idle = 0
	}
	return a.idle > recentreAfter && s.Velocity.Len() > recentreSpeed
}
