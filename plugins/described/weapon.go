package described

import (
	"cmp"
	"io/fs"
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
)

// Weapons reads a weapon from each TOML file in a folder, named as the file is. They
// come in the order of their slots, and those that ask for none last. docs/weapons.md gives the keys.
func Weapons(files fs.FS, folder string) ([]plugins.Weapon, error) {
	const lastSlot = 10
	weapons, err := Read(files, folder, weaponVersion, readWeapon)
	slices.SortStableFunc(weapons, func(a, b plugins.Weapon) int { return cmp.Or(a.Slot, lastSlot) - cmp.Or(b.Slot, lastSlot) })
	return weapons, err
}

func readWeapon(d File) (plugins.Weapon, error) {
	w := plugins.Weapon{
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
		w.Grenade = &plugins.Grenade{
			Damage: g.Number("damage", 0, 0, 1e6), Radius: g.Number("radius", 4, 0.1, 50), Speed: g.Number("speed", 20, 1, 200),
			Fuse: g.Number("fuse", 2, 0.05, 60), Bounce: g.Number("bounce", 0.45, 0, 1),
		}
		g.RejectUnread()
		g.Require("damage")
	}
	readWeaponModel(&w, d)
	d.RejectUnread()
	d.Require("interval", "magazine")
	if w.Grenade == nil {
		d.Require("damage")
	}
	return w, d.Err()
}
