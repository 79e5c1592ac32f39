package handsfree

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// In metres.
const (
	vehicleRange = 300
	shotRadius   = 0.03 // by which a shot may miss a figure and still count
)

// reloadDepth is how far a rider must duck, or lean if they cannot duck, for the trigger to leave the gun to reload.
const reloadDepth = 0.5

// hasShot reports whether the crosshair is on an enemy that can be hurt, with nothing in the way but glass.
func hasShot(f *plugins.Frame) bool {
	if isReloading(f) {
		return false
	}
	from, to := lineOfFire(f)
	first := f.Collision.Shot(f.Now, f.Player, from, to, shotRadius)
	if first.Entity == 0 || sim.Figures.Get(f.Now, first.Entity) != nil {
		return isVulnerable(f, first.Entity) && f.Collision.Sees(from, first.At)
	}
	for e := range sim.Enemies.All(f.Now) { // The shot stops at something that may be clear, and may break.
		beyond := sim.ShotAt(f.Now, e, from, to, shotRadius)
		if beyond.Hit && isVulnerable(f, e) && f.Collision.Sees(from, beyond.At) {
			return true
		}
	}
	return false
}

func isVulnerable(f *plugins.Frame, e sim.Entity) bool {
	return sim.Enemies.Get(f.Now, e) != nil && sim.Living(f.Now, e) && !sim.Shielded(f.Now, e)
}

// isReloading reports whether the player is in the stance that reloads on a ride. Firing then would restart the reload
// after every shot.
func isReloading(f *plugins.Frame) bool {
	if sim.Rails.Get(f.Now, f.Player) == nil {
		return false
	}
	if f.Moves.Lean && !f.Moves.Duck {
		return geom.Abs(f.Look.Lean) >= reloadDepth
	}
	return f.Look.Duck >= reloadDepth
}

// lineOfFire returns the line under the crosshair. In a vehicle, that starts at the camera.
func lineOfFire(f *plugins.Frame) (from, to geom.Vec3) {
	if sim.VehicleOf(f.Now, f.Player) != 0 {
		camera := f.Scene.Camera.Pose
		return camera.At, camera.Apply(geom.V(0, 0, -vehicleRange))
	}
	eye := eyeOf(f)
	return eye, eye.Along(geom.Heading(f.Look.Yaw, f.Look.Pitch), aimRange)
}
