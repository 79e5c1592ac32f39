package fleet

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// Vehicle is the component of anything that is driven. Its entity also has a Place, a Health and a Figure.
type Vehicle struct {
	Kind           int
	Pose           geom.Pose
	Velocity, Spin geom.Vec3 // in the world's frame
	Crew           Crew
	Rider          sim.Entity // the player in it, if any

	Throttle float32  // -1 to 1
	Steer    float32  // the yaw of the front wheels
	Wheels   [4]Wheel // front left and right, then rear; a tank's are the ends of its tracks
	Grounded bool

	Turret, Gun float32 // the yaw of the one on the hull, and the pitch of the other on that

	Rolled sim.Tick // when its latest evasive roll began; 0 before the first
}

// Crew is who drives a vehicle.
type Crew uint8

// The crews. A player can enter any vehicle that is not hostile and has no player in it.
const (
	Nobody Crew = iota
	Player
	Civilian
	Hostile
)

// Wheel is how one wheel is held.
type Wheel struct {
	Drop     float32 // of its hub, below the middle of the hull
	Angle    float32 // through which it has rolled
	Slip     float32 // metres a second at which its tyre slides
	Touching bool
}

// RollSeconds is how long an evasive roll takes.
const RollSeconds = 0.8

// Rolling reports whether the vehicle is in an evasive roll.
func (v *Vehicle) Rolling(now sim.Tick) bool {
	return v.Rolled != 0 && now-v.Rolled < sim.Ticks(RollSeconds)
}

// Barrel returns the frame in which the guns lie, in the world. They point along its -Z.
func (v *Vehicle) Barrel(k *Kind) geom.Pose {
	return v.Pose.Mul(geom.Pose{At: k.Pivot}.Turned(v.Turret, v.Gun, 0))
}

// ShellGravity is what shells fall by, in metres a second squared.
const ShellGravity = 12
