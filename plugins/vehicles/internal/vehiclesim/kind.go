package vehiclesim

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// Chassis is what a vehicle moves on.
type Chassis uint8

// The chassis.
const (
	Wheels Chassis = iota
	Tracks
	Wings
)

// Kind is a vehicle's definition, as read from its file. Units are metres, kilograms, seconds and radians. Points are
// in the vehicle's frame, whose origin is the centre of the hull and which faces -Z.
type Kind struct {
	Name, Title string
	Chassis     Chassis
	Build       string       // how it looks without a Model: "coupe", "saloon", "truck", "tank" or "fighter"
	Model       *model.Model // optional
	Warnings    []error      // what could not be loaded of Model
	Colour      colour.RGBA

	Size      geom.Vec3 // of its hull, without wheels or turret
	Clearance float32   // between the ground and the hull, at rest
	Seat      geom.Vec3 // the driver's eye
	Mass      float32
	Health    float32

	TopSpeed       float32
	MinSpeed       float32 // of a fighter in flight
	Engine, Brakes float32 // the accelerations that they give
	Grip           float32 // the tyres' coefficient of friction
	Spring         float32 // the suspension's natural frequency, in radians a second
	Damping        float32 // the damping ratio, where 1 is critical
	Turn           float32 // the turn rate of a tank or a fighter

	WheelRadius      float32
	Wheelbase, Track float32 // between the axles, and between the wheels on one
	SteeringLock     float32 // the maximum angle of the front wheels

	Pivot geom.Vec3 // of its turret, about which both turret and gun turn; zero without one
	Slew  float32   // the turn rate of the turret and the gun
	Guns  []Gun     // the first is fired with "fire", and the second with "zoom"

	parts  []geom.Box // the collision boxes; the first is the main one
	probes []probe
}

// RideHeight returns how far the middle of the hull is above level ground, at rest.
func (k *Kind) RideHeight() float32 { return k.Clearance + k.Size.Y/2 }

// Sag returns how far the vehicle's weight compresses its springs.
func (k *Kind) Sag() float32 { return Gravity / (k.Spring * k.Spring) }

// Braking returns the deceleration that the brakes give on level ground.
func (k *Kind) Braking() float32 { return min(k.Brakes, maxTraction*k.Grip*Gravity) }

// Drag returns the aerodynamic drag coefficient: the deceleration divided by the square of the speed.
func (k *Kind) Drag() float32 { return pullAtTop * k.acceleration() / (k.TopSpeed * k.TopSpeed) }

// acceleration returns the acceleration from rest on level ground.
func (k *Kind) acceleration() float32 { return min(k.Engine, maxTraction*k.Grip*Gravity) }

// SteerLimit returns how far full steering turns the front wheels at a speed: about as far as the tyres can follow.
func (k *Kind) SteerLimit(speed float32) float32 {
	return min(k.SteeringLock, geom.Atan2(k.Wheelbase*k.Grip*Gravity, speed*speed)+understeer)
}

// Round is what a gun fires.
type Round uint8

// The rounds.
const (
	Laser Round = iota
	Shell
	Missile
)

// Gun is a vehicle's weapon. It never runs out.
type Gun struct {
	Round    Round
	Muzzle   geom.Vec3 // in the frame of [Vehicle.Barrel]; one off the middle has a twin, and they take turns
	Damage   float32
	Radius   float32 // the distance at which the blast's damage has fallen to zero
	Speed    float32
	Interval float32
	Range    float32 // of a laser, or of a missile's lock

	MaxToPlayer float32 // caps the blast's damage to a player on foot, unless a player fires it
}
