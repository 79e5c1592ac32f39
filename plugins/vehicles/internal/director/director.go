// Package director chooses where the camera is while the player rides. It glides from one view to the
// next, and is always joined to the vehicle by a clear line, so it never enters the ground or a wall.
package director

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/fleet"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// Action is the name of the action that changes the view.
const Action = "view"

// Views are the views' names, in the order in which that goes through them.
var Views = []string{"chase", "cockpit", "side", "overhead", "fixed"}

const glideSeconds = 0.55

// Director is one player's camera crew.
type Director struct {
	*fleet.Fleet
	View string // one of the Views

	filmed  sim.Entity // the vehicle in the last frame; nobody on foot
	showing string     // and the view
	last    scene.Camera
	from    scene.Camera // where the glide began, measured from the anchor
	gliding float32      // seconds left
	boom    boom
	aim     aim
	tripod  geom.Vec3 // of the fixed view
	fov     float32   // the share that speed adds, eased
}

// subject is the player's vehicle, in one frame.
type subject struct {
	*plugins.Frame
	*fleet.Kind
	fleet.Vehicle // between the two ticks
	look          plugins.Look
}

// Direct returns the camera for a frame, given the one that the player would have on foot.
func (d *Director) Direct(f *plugins.Frame, eye scene.Camera) scene.Camera {
	vehicle := sim.VehicleOf(f.Now, f.Player)
	v, k := d.Get(f.Now, vehicle)
	if v == nil {
		return d.film(f, 0, eye.Pose.At, eye)
	}
	// A pad has no button to spare, but a rider has no weapons to change.
	if f.Playing && (f.Pressed(Action) || f.Pressed("next_weapon")) {
		d.View = Views[(slices.Index(Views, d.View)+1)%len(Views)]
	}
	s := subject{f, k, d.Between(f.Before, f.Now, vehicle, f.Blend), f.Look}
	d.aim.follow(&s, vehicle != d.filmed || f.Fresh, d.View == "cockpit")
	goal := scene.Camera{FOV: eye.FOV * d.widening(&s)}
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
	return d.film(f, vehicle, s.anchor(), goal)
}

// film glides to a goal if that has just changed, and keeps the camera in the clear.
func (d *Director) film(f *plugins.Frame, vehicle sim.Entity, anchor geom.Vec3, goal scene.Camera) scene.Camera {
	switch {
	case f.Cut:
		d.gliding, d.boom = 0, boom{}
	case vehicle != d.filmed || vehicle != 0 && d.View != d.showing:
		d.glide(anchor)
	}
	d.filmed, d.showing = vehicle, d.View
	d.gliding = max(0, d.gliding-f.Seconds)
	if d.gliding > 0 {
		from, left := d.from.Pose, geom.Ease(0, glideSeconds, d.gliding)
		from.At = from.At.Add(anchor)
		goal = scene.Camera{Pose: goal.Pose.Lerp(from, left), FOV: geom.Lerp(goal.FOV, d.from.FOV, left)}
	}
	if vehicle != 0 || d.gliding > 0 {
		goal.Pose.At = d.boom.reach(f, anchor, goal.Pose.At)
	}
	d.last = goal
	return goal
}

func (d *Director) glide(anchor geom.Vec3) {
	d.from = d.last
	d.gliding = glideSeconds
	d.boom = boom{}
	d.from.Pose.At = d.last.Pose.At.Sub(anchor)
}

// widening returns the factor by which speed widens the view.
func (d *Director) widening(s *subject) float32 {
	const most, slow, rate = 0.14, 15, 2 // a share; metres a second, at which there is none; a second
	var goal float32
	if s.Comfort.Bob {
		goal = most * geom.Ease(slow, max(s.TopSpeed, 2*slow), s.Velocity.Len())
	}
	d.fov = geom.Lerp(d.fov, goal, geom.Settle(rate, s.Seconds))
	return 1 + d.fov
}
