// Package weapons is the plugin behind the weapons facade. It gives each player the guns in weapons/*.toml and whatever
// other plugins add, and handles firing and reloading. It draws the view model (the first-person gun and arms), the
// tracers, the ammunition and the hit markers. docs/weapons.md describes the files.
package weapons

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const (
	maxWeapons           = 9 // one for each digit
	maxDeathmatchWeapons = 3 // beside those, for a deathmatch
)

// system is the simulation side of the plugin, and implements [plugins.Weapons] and [plugins.Loadouts].
type system struct {
	rules       *sim.Rules
	content     fs.FS
	grenades    plugins.Grenades
	weapons     []plugins.Weapon // in the order of their slots, and those for a deathmatch last
	fileSlots   map[string]int   // the slot that each file asked for, by its weapon's name
	revision    int              // grows with each reload
	inventories sim.Component[inventory]

	fire, reload, next sim.Buttons
	slots              [maxWeapons]sim.Buttons
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	sys := &system{}
	vm := &viewModel{system: sys}
	return plugins.Plugin{
		Name:         "weapons",
		New:          Plugin,
		About:        "the guns that files describe, and the handling of every gun",
		Provides:     []plugins.Offer{plugins.Provide[plugins.Weapons](sys), plugins.Provide[plugins.Loadouts](sys)},
		Uses:         []plugins.Need{plugins.Use(&vm.audio), plugins.Use(&sys.grenades)},
		Simulate:     sys.simulate,
		Present:      vm.present,
		Draw:         vm.draw,
		Reload:       sys.hotReload,
		ContentKinds: []plugins.ContentKind{contentKind()},
		Sounds:       sounds,
		Actions:      actions(),
		Commands:     []plugins.Command{sys.give()},
		Widgets: []plugins.Widget{
			{Corner: plugins.BottomRight, W: 200, H: 42, Draw: vm.drawAmmunition, Visible: onFoot},
			{Corner: plugins.Middle, Draw: vm.drawCrosshair, Visible: onFoot},
		},
	}
}

func onFoot(f *plugins.Frame) bool { return sim.Rides.Get(f.Now, f.Player) == nil }

func actions() []plugins.Action {
	list := []plugins.Action{
		{Name: "fire", Label: "Fire", Keys: []string{"MouseLeft"}, Pad: []string{"PadRT"}},
		{Name: "reload", Label: "Reload", Keys: []string{"R"}, Pad: []string{"PadX"}},
		{Name: "next_weapon", Label: "Next weapon", Keys: []string{"WheelDown", "WheelUp"}, Pad: []string{"PadUp"}},
	}
	for slot := range maxWeapons {
		list = append(list, plugins.Action{Name: slotAction(slot), Keys: []string{fmt.Sprint(slot + 1)}})
	}
	return list
}

func slotAction(slot int) string { return fmt.Sprint("weapon_", slot+1) }

func (sys *system) simulate(r *sim.Rules) error {
	sys.rules = r
	sys.inventories = sim.Register[inventory](r, "weapons.holster")
	sys.inventories.Enumerate(r, sys.names, "InHand", "Ammo", "Cycled", "Lacks")
	sys.fire = r.AddButton("fire")
	sys.reload = r.AddButton("reload")
	sys.next = r.AddButton("next_weapon")
	for slot := range sys.slots {
		sys.slots[slot] = r.AddButton(slotAction(slot))
	}
	sim.Declare[pellet](r)
	sim.Declare[reloadStart](r)
	r.OnRestore(func(w *sim.World) { // a replay may hold any number
		for _, inv := range sys.inventories.All(w) {
			inv.InHand = max(0, min(inv.InHand, len(sys.weapons)-1))
		}
	})
	sim.On(r, sys.equip)
	r.AddController(sys.control)
	r.AddTactic(sys.newTactic)
	sys.content, sys.weapons = r.Content, nil
	return sys.addFromFiles()
}

func (sys *system) names() (names []string) {
	for _, w := range sys.weapons {
		names = append(names, w.Name)
	}
	return names
}

func (sys *system) AddWeapon(w plugins.Weapon) error {
	switch {
	case w.Name == "":
		return errors.New("a weapon needs a name")
	case w.Magazine < 1 || w.Interval <= 0:
		return fmt.Errorf("weapon %q needs a magazine and an interval above zero", w.Name)
	case w.Damage < 0 || w.Reserve < 0:
		return fmt.Errorf("weapon %q has a damage or a reserve below zero", w.Name)
	case w.Slot < 0 || w.Slot > maxWeapons:
		return fmt.Errorf("weapon %q needs a slot from 1 to %d", w.Name, maxWeapons)
	case builds[cmp.Or(w.Build, "carbine")] == nil:
		return fmt.Errorf(`weapon %q needs a build of "carbine", "shotgun" or "launcher"`, w.Name)
	case sys.named(w.Name) != nil:
		return fmt.Errorf("weapon %q is added twice", w.Name)
	case w.Deathmatch && len(sys.weapons)-len(sys.carried(false)) == maxDeathmatchWeapons:
		return fmt.Errorf("weapon %q: only %d can be for a deathmatch", w.Name, maxDeathmatchWeapons)
	case !w.Deathmatch && len(sys.carried(false)) == maxWeapons:
		return fmt.Errorf("weapon %q: a player can carry only %d", w.Name, maxWeapons)
	}
	if guard, own := sys.rules.Guard(), w.Shoot; own != nil {
		w.Shoot = func(w *sim.World, shooter sim.Entity, from, dir geom.Vec3) {
			guard.Run(func() { own(w, shooter, from, dir) })
		}
	}
	if !sys.applyDefaults(&w) {
		return nil
	}
	usual := sys.carried(false)
	for w.Slot == 0 || !w.Deathmatch && slices.ContainsFunc(usual, func(other plugins.Weapon) bool { return other.Slot == w.Slot }) {
		w.Slot = w.Slot%maxWeapons + 1
	}
	at := len(sys.weapons)
	if !w.Deathmatch {
		at, _ = slices.BinarySearchFunc(usual, w.Slot, func(other plugins.Weapon, slot int) int { return other.Slot - slot })
	}
	sys.weapons = slices.Insert(sys.weapons, at, w)
	return nil
}

// carried returns the weapons that a player has, which are a prefix of the list. In a versus mode that is all of them.
func (sys *system) carried(versus bool) []plugins.Weapon {
	n := len(sys.weapons)
	for !versus && n > 0 && sys.weapons[n-1].Deathmatch {
		n--
	}
	return sys.weapons[:n]
}

// applyDefaults fills in a weapon's optional fields, and reports whether it can fire. A launcher cannot, when no plugin
// provides grenades.
func (sys *system) applyDefaults(w *plugins.Weapon) bool {
	w.Pellets = max(w.Pellets, 1)
	w.Colour = cmp.Or(w.Colour, colour.Cyan)
	if w.Grenade != nil && w.Shoot == nil {
		w.Shoot = sys.grenades.Launcher(*w.Grenade)
	}
	return w.Grenade == nil || w.Shoot != nil
}

func (sys *system) named(name string) *plugins.Weapon {
	if i := slices.IndexFunc(sys.weapons, func(w plugins.Weapon) bool { return w.Name == name }); i >= 0 {
		return &sys.weapons[i]
	}
	return nil
}

func (sys *system) Supply(w *sim.World, player sim.Entity, magazines int) (hadRoom bool) {
	inv := sys.inventories.Get(w, player)
	if inv == nil {
		return false
	}
	for i, weapon := range sys.carried(w.ModeRules().Versus) {
		if inv.Lacks[i] {
			continue
		}
		ammo := &inv.Ammo[i]
		hadRoom = hadRoom || ammo.Spare < weapon.Reserve
		ammo.Spare = min(ammo.Spare+magazines*weapon.Magazine, weapon.Reserve)
	}
	return hadRoom
}
