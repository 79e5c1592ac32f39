package weapons

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/described"
)

func contentKind() plugins.ContentKind {
	return plugins.ContentKind{
		Name: "weapon", Folder: folder, Extensions: []string{".toml"},
		AffectsRules: true,
		Inspect:      inspect, InspectAlone: true,
	}
}

// inspect reports a weapon's numbers, in the units of its file.
func inspect(in plugins.Inspection) (plugins.Report, error) {
	read, err := described.Weapons(in.Content, folder)
	if len(read) == 0 {
		return plugins.Report{}, err
	}
	w := read[0]
	values := map[string]float32{
		"damage": w.Damage, "pellets": float32(w.Pellets), "spread": w.Spread / geom.Degree, "recoil": w.Recoil / geom.Degree,
		"interval": w.Interval, "reload": w.Reload, "magazine": float32(w.Magazine), "reserve": float32(w.Reserve),
	}
	if w.Slot != 0 {
		values["slot"] = float32(w.Slot)
	}
	if w.BoltSpeed > 0 {
		values["bolt.speed"] = w.BoltSpeed
	}
	if g := w.Grenade; g != nil {
		values["grenade.damage"] = g.Damage
		values["grenade.radius"] = g.Radius
		values["grenade.speed"] = g.Speed
		values["grenade.fuse"] = g.Fuse
		values["grenade.bounce"] = g.Bounce
	}
	return plugins.Report{Values: values, Warnings: w.Warnings}, nil
}
