package camera

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// Each view is scaled to the vehicle's length. Leaning and ducking move every view but the fixed one.
const (
	seatLean, seatDuck = 0.25, 0.16 // metres, at a full lean or duck
	boomLean, boomDuck = 0.3, 0.15  // lengths
)

// anchor returns a point of the vehicle that is well clear of the ground.
func (s *followTarget) anchor() geom.Vec3 { return s.Pose.Apply(geom.V(0, s.Seat.Y, 0)) }

// length returns the length by which the views are scaled: the vehicle's own, but at least a small car's, and more for
// a tall vehicle.
func (s *followTarget) length() float32 { return max(s.Size.X, s.Size.Z, 3.2*s.Seat.Y, 4) }

// headOffset shifts a pose by the player's lean and duck, up to the given distances in metres.
func (s *followTarget) headOffset(p geom.Pose, aside, down float32) geom.Pose {
	return p.Mul(geom.At(aside*s.look.Lean, -down*s.look.Duck, 0))
}

// cockpit looks along the aim from the seat, and tilts as the vehicle does.
func (s *followTarget) cockpit() geom.Pose {
	const calm = 0.3 // of the tilt, for a player who wants no sway
	hull := s.ShownPose(s.Kind)
	eye := hull.Apply(s.Seat.Add(geom.V(seatLean*s.look.Lean, -seatDuck*s.look.Duck, 0)))
	up := geom.Euler(s.look.Yaw, s.look.Pitch, 0).Inverse().Rotate(hull.Turn.Rotate(geom.V(0, 1, 0)))
	roll := geom.Atan2(-up.X, up.Y)
	if !s.Comfort.Bob {
		roll = calm * geom.Sin(roll)
	}
	return geom.Pose{At: eye}.Turned(s.look.Yaw, s.look.Pitch, roll)
}

// chase places the camera behind and above the line of aim. When the player looks up, it sinks less than that line, to
// stay off the ground.
func (s *followTarget) chase() geom.Pose {
	const back, above, overSeat, focus = 1.6, 0.4, 0.28, 12 // lengths
	l, pitch := s.length(), s.look.Pitch
	if s.Grounded && pitch > 0 {
		pitch /= 4
	}
	at := s.headOffset(geom.Pose{At: s.anchor()}.Turned(s.look.Yaw, pitch, 0).Mul(geom.At(0, max(above*l-s.Seat.Y, overSeat*l), back*l)), boomLean*l, boomDuck*l).At
	return lookAt(at, s.anchor().Along(geom.Heading(s.look.Yaw, s.look.Pitch), focus*l))
}

// side tracks the vehicle from the left of the aim direction.
func (s *followTarget) side() geom.Pose {
	const aside, above, ahead = 1.9, 0.2, 0.3 // lengths
	l := s.length()
	frame := geom.Pose{At: s.anchor()}.Turned(s.look.Yaw, 0, 0)
	middle := frame.Apply(geom.V(0, 0, -ahead*l))
	return lookAt(s.headOffset(lookAt(frame.Apply(geom.V(-aside*l, above*l, 0)), middle), boomLean*l, boomDuck*l).At, middle)
}

// overhead looks steeply down, with the aim toward the top of the picture.
func (s *followTarget) overhead() geom.Pose {
	const above, ahead, tilt = 6, 1.2, -72 * geom.Degree // lengths
	l := s.length()
	middle := s.anchor().Along(geom.Heading(s.look.Yaw, 0), ahead*l)
	return s.headOffset(geom.Pose{At: middle}.Turned(s.look.Yaw, tilt, 0).Mul(geom.At(0, 0, above*l)), l, l/2)
}

// fixed is a trackside camera. It stands beside the path ahead, pans and zooms to follow, and moves on once it is left
// behind.
func (d *Controller) fixed(s *followTarget, fov float32) scene.Camera {
	const lead, aside, above, framed = 2.2, 1.6, 0.7, 1.5 // seconds; and lengths
	l, anchor := s.length(), s.anchor()
	way := s.Nose().Flat().Scale(2*l).Along(s.Velocity, lead)
	lost := anchor.Dist(d.fixedAt) > 1.2*way.Len()+5*l || !s.Collision.Sees(anchor, d.fixedAt)
	if d.lastView != d.View || d.lastVehicle == 0 || s.Cut || lost && d.blendLeft == 0 {
		wish := anchor.Add(way).Along(way.Cross(geom.V(0, 1, 0)).Unit(), aside*l).Raised(above * l)
		d.fixedAt = s.Collision.Sweep(geom.Sweep{From: anchor, To: wish, Half: geom.V(cameraHalfSize, cameraHalfSize, cameraHalfSize)}, sim.Sight).At.Lerp(anchor, 0.1)
		d.startBlend(anchor)
	}
	return scene.Camera{Pose: lookAt(d.fixedAt, anchor), FOV: min(fov, 2*geom.Atan2(framed*l, anchor.Dist(d.fixedAt)))}
}

func lookAt(from, toward geom.Vec3) geom.Pose {
	yaw, pitch := toward.Sub(from).Angles()
	return geom.Pose{At: from}.Turned(yaw, pitch, 0)
}
