package weapons

import (
	"errors"
	"slices"

	"github.com/flinch-game/flinch/plugins/described"
	"github.com/flinch-game/flinch/sim"
)

func (sys *system) Arm(w *sim.World, player sim.Entity, weapons ...string) error {
	inv := sys.inventories.Get(w, player)
	if inv == nil || len(weapons) == 0 {
		return errors.New("a loadout needs a player and at least one weapon")
	}
	carried := sys.carried(w.ModeRules().Versus)
	names := sys.names()[:len(carried)]
	for _, name := range weapons {
		if !slices.Contains(names, name) {
			return described.Unknown("weapon", name, names)
		}
	}
	*inv = inventory{InHand: slices.Index(names, weapons[0])}
	for i, weapon := range carried {
		inv.Lacks[i] = !slices.Contains(weapons, weapon.Name)
		if !inv.Lacks[i] {
			inv.Ammo[i].Loaded = weapon.Magazine
			inv.Ammo[i].Spare = weapon.Reserve
		}
	}
	inv.begin(w.Tick(), drawing, drawSeconds)
	return nil
}
