package plugins

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// Weapon describes a gun. Times are in seconds, and angles in radians.
type Weapon struct {
	Name     string
	Slot     int     // the digit that draws it; the next that is free, if it is zero or taken
	Damage   float32 // for each pellet; a head shot does more
	Pellets  int     // 1, if zero
	Spread   float32 // how far a pellet may stray from the crosshair
	Interval float32 // between shots
	Reload   float32
	Magazine int
	Reserve  int     // the most rounds carried beside the magazine
	Recoil   float32 // how far each shot lifts the aim

	// Deathmatch gives it to players only in a deathmatch, where they start with it in hand. It may share its slot
	// with another weapon; the digit then switches between them.
	Deathmatch bool

	// BoltSpeed, if above zero, makes each pellet a [sim.Bolt] that can be dodged, aimed at the head of whoever is
	// under the crosshair. It is in metres a second.
	BoltSpeed float32
	// Either of these replaces the hitscan shot. A weapon with a Grenade is left out when no plugin provides [Grenades].
	Shoot   Shoot
	Grenade *Grenade

	Build    string       // "carbine", "shotgun" or "launcher": how it looks without a Model; optional
	Model    *model.Mesh  // the view model: pointing along -Z, with the grip at the origin, and without hands; optional
	Parts    []model.Part // of that model, if it has materials of its own
	Muzzle   geom.Vec3    // on that model
	Colour   colour.RGBA  // of the flash and the tracer; optional
	Sound    string       // of a shot, by name; optional
	Warnings []error      // from loading its model; the player is shown them
}

// Shoot fires one pellet from a point, along a unit vector. It runs within the shooter's [sim.Controller].
type Shoot func(w *sim.World, shooter sim.Entity, from, direction geom.Vec3)

// Grenade describes a projectile that bounces until its fuse ends or it hits someone. Units are metres and seconds.
type Grenade struct {
	Damage float32 `net:"-"` // at the middle of its blast
	Radius float32 `net:"-"` // at which the damage falls to zero
	Speed  float32 `net:"-"`
	Fuse   float32
	Bounce float32 `net:"-"` // restitution: the fraction of its speed into a wall that it keeps
}
