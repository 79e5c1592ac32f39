package vehiclesim

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// Vehicle is the component of anything that is driven. Its entity also has a Place, a Health and a Figure.
type Vehicle struct {
	Kind           int
	Pose           geom.Pose `net:"0.015625"`
	Velocity, Spin geom.Vec3 `net:"0.25"` // in the world's frame
	Crew           Crew
	Rider          sim.Entity // the player in it, if any
	Stance         sim.Stance `net:"0.03125"` // how far it has followed that player's lean and duck

	Throttle float32  `net:"0.25"`    // -1 to 1
	Steer    float32  `net:"0.03125"` // the yaw of the front wheels
	Wheels   [4]Wheel // front left and right, then rear; a tank's are the ends of its tracks
	Grounded bool
	Wading   float32 `net:"0.125"` // metres of it that are under water

	Turret, Gun float32 `net:"angle"` // the turret's yaw on the hull, and the gun's pitch on the turret

	Flying   bool     // whether a fighter is under way, and not on its wheels or falling
	Straying bool     `net:"own"` // whether it is being turned back from the edge of the world, or from the ceiling
	Bank     float32  `net:"own"` // its roll, leftward. The Pose has that, and an evasive roll on top.
	Rolled   sim.Tick // when its latest evasive roll began; 0 before the first
	RollWay  int8     `net:"own"` // the direction of that roll: -1 to the left, or 1

	origin  origin    `net:"-"`
	turning geom.Vec3 `net:"own"` // how fast a fighter's pitch and yaw change, in X and Y
	still   uint8     `net:"own"` // ticks for which it has been at rest, up to sleepAfter
	upset   uint8     `net:"own"` // ticks for which it has lain off its wheels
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

// Wheel is the state of one wheel's suspension and tyre.
type Wheel struct {
	Drop     float32 `net:"0.03125"` // of its hub, below the middle of the hull
	Slip     float32 `net:"2"`       // metres a second at which its tyre slides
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

// Nose returns the unit vector along which the vehicle faces.
func (v *Vehicle) Nose() geom.Vec3 { return v.Pose.Turn.Forward() }

// Speed returns how fast the vehicle goes forward. It is negative in reverse.
func (v *Vehicle) Speed() float32 { return v.Velocity.Dot(v.Nose()) }

// Asleep reports whether the vehicle has come to rest, and so costs nothing.
func (v *Vehicle) Asleep() bool { return v.still >= sleepAfter }

func (v *Vehicle) up() geom.Vec3 { return v.Pose.Turn.Rotate(upward) }

var upward = geom.V(0, 1, 0)

// The gravity for vehicles and for shells, in metres a second squared.
const (
	Gravity      = 13
	ShellGravity = 12
)
