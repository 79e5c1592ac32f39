package pilot

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	leanRoll  = 7 * geom.Degree
	deathRoll = 28 * geom.Degree
	deathDrop = 0.65 // metres, below a full duck
	stepEase  = 16   // a second
)

// cameraRig is the camera's state between frames: step smoothing, the fall after death, view bob and shake.
type cameraRig struct {
	feet   geom.Vec3
	lag    float32 // metres by which the eye trails a step up or down
	fallen float32 // 0 to 1, after death
	sway   sway
}

// Camera returns the player's view. Its position is interpolated between two ticks, but its angles and its stance are
// from this frame's input.
func (p *Pilot) Camera(f *plugins.Frame) scene.Camera {
	p.rig.follow(f)
	stance := sim.Stance{Lean: p.stance.Lean, Duck: geom.Lerp(p.stance.Duck, 1, p.rig.fallen)}
	eye := p.eye(f, stance).Raised(p.rig.lag - deathDrop*p.rig.fallen)
	pitch := geom.Clamp(p.pitch+p.kickPitch, -sim.MaxPitch, sim.MaxPitch)
	p.rig.sway.follow(f, eye)
	roll := deathRoll*p.rig.fallen - leanRoll*stance.Lean
	if !p.Settings.LeanRoll {
		roll = 0
	}

	return scene.Camera{
		Pose: geom.Pose{At: eye}.Turned(p.yaw+p.kickYaw, pitch, roll).Mul(p.rig.sway.offset(f.Time(), p.Settings.Comfort, p.Zoom)),
		FOV:  p.fieldOfView(p.magnification()),
	}
}

// fieldOfView returns the vertical field of view, in radians.
func (c Controls) fieldOfView(magnification float32) float32 {
	half := c.Settings.FOV * geom.Degree / 2
	return 2 * geom.Atan2(geom.Sin(half)*9/16*magnification, geom.Cos(half))
}

func (r *cameraRig) follow(f *plugins.Frame) {
	feet := f.Place(f.Player).At
	moved := feet.Sub(r.feet)
	before := sim.Bodies.Get(f.Before, f.Player)
	walking := !f.Fresh && before != nil && before.Grounded && sim.Bodies.Get(f.Now, f.Player).Grounded
	if walking && geom.Abs(moved.Y) > 1.1*moved.Flat().Len() { // steeper than any ramp
		r.lag = geom.Clamp(r.lag-moved.Y, -0.6, 0.6)
	}
	r.feet = feet
	r.lag = geom.Lerp(r.lag, 0, geom.Settle(stepEase, f.Seconds))
	if !sim.Living(f.Now, f.Player) {
		r.fallen = geom.Lerp(r.fallen, 1, min(1, 4*f.Seconds))
	} else {
		r.fallen = 0
	}
}
