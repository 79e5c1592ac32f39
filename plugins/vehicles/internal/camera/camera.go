// Package camera places the first- and third-person cameras while the player is in a vehicle. It blends from one view
// to the next, and keeps a clear line to the vehicle, so the camera never enters the ground or a wall.
package camera

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// Action is the name of the action that changes the view.
const Action = "view"

// Views lists the names of the views, in the order in which [Action] cycles through them.
var Views = []string{"chase", "cockpit", "side", "overhead", "fixed"}

const blendSeconds = 0.55

// Controller holds the state of one player's vehicle camera.
type Controller struct {
	*vehiclesim.Fleet
	View string // one of the Views

	lastVehicle sim.Entity // the vehicle in the last frame, or 0 on foot
	lastView    string     // the view in the last frame
	last        scene.Camera
	from        scene.Camera // where the blend began, relative to the anchor
	blendLeft   float32      // seconds left
	springArm   springArm
	aim         aimFollower
	fixedAt     geom.Vec3 // the position of the fixed view
	extraFOV    float32   // the smoothed share by which speed widens the field of view
}

// followTarget is the player's vehicle, in one frame.
type followTarget struct {
	*plugins.Frame
	*vehiclesim.Kind
	vehiclesim.Vehicle // interpolated between the two ticks
	look               plugins.Look
}

// Direct returns the camera for a frame, given the one that the player would have on foot.
func (d *Controller) Direct(f *plugins.Frame, eye scene.Camera) scene.Camera {
	vehicle := sim.VehicleOf(f.Now, f.Player)
	v, k := d.Get(f.Now, vehicle)
	if v == nil {
		return d.blendTo(f, 0, eye.Pose.At, eye)
	}
	// A pad has no button to spare, but a rider has no weapons to change.
	if f.Playing && (f.Pressed(Action) || f.Pressed("next_weapon")) {
		d.View = Views[(slices.Index(Views, d.View)+1)%len(Views)]
	}
	s := followTarget{f, k, d.Interpolate(f.Before, f.Now, vehicle, f.Blend), f.Look}
	d.aim.follow(&s, vehicle != d.lastVehicle || f.Fresh, d.View == "cockpit")
	goal := scene.Camera{FOV: eye.FOV * d.fovScale(&s)}
	switch d.View {
	case "cockpit":
		goal.Pose = s.cockpit()
	case "side":
		goal.Pose = s.side()
	case "overhead":
		goal.Pose = s.overhead()
	case "fixed":
		goal = d.fixed(&s, eye.FOV)
	default:
		goal.Pose = s.chase()
	}
	return d.blendTo(f, vehicle, s.anchor(), goal)
}

// blendTo starts a blend when the vehicle or the view changes, and returns the blended camera after collision.
func (d *Controller) blendTo(f *plugins.Frame, vehicle sim.Entity, anchor geom.Vec3, goal scene.Camera) scene.Camera {
	switch {
	case f.Cut:
		d.blendLeft, d.springArm = 0, springArm{}
	case vehicle != d.lastVehicle || vehicle != 0 && d.View != d.lastView:
		d.startBlend(anchor)
	}
	d.lastVehicle, d.lastView = vehicle, d.View
	d.blendLeft = max(0, d.blendLeft-f.Seconds)
	if d.blendLeft > 0 {
		from, left := d.from.Pose, geom.Ease(0, blendSeconds, d.blendLeft)
		from.At = from.At.Add(anchor)
		goal = scene.Camera{Pose: goal.Pose.Lerp(from, left), FOV: geom.Lerp(goal.FOV, d.from.FOV, left)}
	}
	if vehicle != 0 || d.blendLeft > 0 {
		goal.Pose.At = d.springArm.resolve(f, anchor, goal.Pose.At)
	}
	d.last = goal
	return goal
}

func (d *Controller) startBlend(anchor geom.Vec3) {
	d.from = d.last
	d.blendLeft = blendSeconds
	d.springArm = springArm{}
	d.from.Pose.At = d.last.Pose.At.Sub(anchor)
}

// fovScale returns the factor by which speed widens the view.
func (d *Controller) fovScale(s *followTarget) float32 {
	const maxExtra, slow, rate = 0.14, 15, 2 // a share of the FOV; the speed below which there is none; a smoothing rate
	var goal float32
	if s.Comfort.Bob {
		goal = maxExtra * geom.Ease(slow, max(s.TopSpeed, 2*slow), s.Velocity.Len())
	}
	d.extraFOV = geom.Lerp(d.extraFOV, goal, geom.Settle(rate, s.Seconds))
	return 1 + d.extraFOV
}
