package plugins

import (
	"cmp"
	"io/fs"
	"slices"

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

	// Deathmatch has it carried only there, where it is the first in hand. It shares its slot, whose digit then takes turns.
	Deathmatch bool

	// BoltSpeed, if above zero, makes each pellet a [sim.Bolt] for the head of whoever is under the crosshair. In metres a second.
	BoltSpeed float32
	// Either of these replaces the instant shot. A weapon with a Grenade is left out when no plugin provides [Grenades].
	Shoot   Shoot
	Grenade *Grenade

	Build  string       // "carbine", "shotgun" or "launcher": how it looks without a Model; optional
	Model  *model.Mesh  // pointing along -Z, with the grip at the origin, and without hands; optional
	Parts  []model.Part // of that model, if it has materials of its own
	Muzzle geom.Vec3    // on that model
	Colour colour.RGBA  // of the flash and the tracer; optional
	Sound  string       // of a shot, by name; optional
	Doubts []error      // what its model had to do without, which the player is shown
}

// Shoot fires one pellet, along a unit vector.
type Shoot func(w *sim.World, shooter sim.Entity, from, direction geom.Vec3)

// Grenade describes something that bounces until its fuse ends or it meets someone. Units are metres and seconds.
type Grenade struct {
	Damage float32 `net:"-"` // at the middle of its blast
	Radius float32 `net:"-"` // at which that has died away
	Speed  float32 `net:"-"`
	Fuse   float32
	Bounce float32 `net:"-"` // the share of its speed into a wall with which it comes back
}

// ReadWeapons reads a weapon from each TOML file in a folder, named as the file is. They
// come in the order of their slots, and those that ask for none last. docs/weapons.md gives the keys.
func ReadWeapons(files fs.FS, folder string) ([]Weapon, error) {
	const afterAll = 10
	weapons, err := ReadDescribed(files, folder, readWeapon)
	slices.SortStableFunc(weapons, func(a, b Weapon) int { return cmp.Or(a.Slot, afterAll) - cmp.Or(b.Slot, afterAll) })
	return weapons, err
}

func readWeapon(d Description) (Weapon, error) {
	w := Weapon{
		Name: d.Name, Slot: d.Integer("slot", 0, 1, 9),
		Damage: d.Number("damage", 0, 0, 1e6), Pellets: d.Integer("pellets", 1, 1, 100), Spread: d.Number("spread", 0, 0, 45) * geom.Degree,
		Interval: d.Number("interval", 1, 0.01, 60), Reload: d.Number("reload", 1.5, 0, 60), Recoil: d.Number("recoil", 0, 0, 30) * geom.Degree,
		Magazine: d.Integer("magazine", 1, 1, 9999),
		Build:    d.Choice("build", "carbine", []string{"carbine", "shotgun", "launcher"}),
		Colour:   d.Colour("colour", colour.Cyan), Sound: d.String("sound", ""),
	}
	w.Reserve = d.Integer("reserve", 8*w.Magazine, 0, 99999)
	w.Deathmatch = d.Bool("deathmatch", false)
	if b := d.Table.Table("bolt"); len(b.Unread()) > 0 {
		w.BoltSpeed = b.Number("speed", 20, 1, 200)
		b.RejectUnread()
	}
	if g := d.Table.Table("grenade"); len(g.Unread()) > 0 {
		w.Grenade = &Grenade{
			Damage: g.Number("damage", 0, 0, 1e6), Radius: g.Number("radius", 4, 0.1, 50), Speed: g.Number("speed", 20, 1, 200),
			Fuse: g.Number("fuse", 2, 0.05, 60), Bounce: g.Number("bounce", 0.45, 0, 1),
		}
		g.RejectUnread()
		g.Require("damage")
	}
	w.readModel(d)
	d.RejectUnread()
	if d.Require("interval", "magazine"); w.Grenade == nil {
		d.Require("damage")
	}
	return w, d.Err()
}
