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

// system is the simulation side of the plugin, and implements the weapons facade.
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
	a := &system{}
	h := &viewModel{system: a}
	return plugins.Plugin{
		Name:     "weapons",
		About:    "the guns that files describe, and the handling of every gun",
		Provides: []plugins.Offer{plugins.Provide[plugins.Weapons](a)},
		Uses:     []plugins.Need{plugins.Use(&h.audio), plugins.Use(&a.grenades)},
		Simulate: a.simulate,
		Present:  h.present,
		Draw:     h.draw,
		Reload:   a.hotReload,
		Actions:  actions(),
		Widgets: []plugins.Widget{
			{Corner: plugins.BottomRight, W: 230, H: 68, Draw: h.drawAmmunition, Visible: onFoot},
			{Corner: plugins.Middle, Draw: h.drawCrosshair, Visible: onFoot},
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

func (a *system) simulate(r *sim.Rules) error {
	a.rules = r
	a.inventories = sim.Register[inventory](r, "weapons.holster")
	a.inventories.Enumerate(r, a.names, "InHand", "Ammo", "Cycled")
	a.fire = r.AddButton("fire")
	a.reload = r.AddButton("reload")
	a.next = r.AddButton("next_weapon")
	for slot := range a.slots {
		a.slots[slot] = r.AddButton(slotAction(slot))
	}
	sim.Declare[pellet](r)
	sim.Declare[reloadStart](r)
	r.OnRestore(func(w *sim.World) { // a replay may hold any number
		for _, h := range a.inventories.All(w) {
			h.InHand = max(0, min(h.InHand, len(a.weapons)-1))
		}
	})
	sim.On(r, a.equip)
	r.AddController(a.control)
	a.content, a.weapons = r.Content, nil
	return a.addFromFiles()
}

func (a *system) names() (names []string) {
	for _, w := range a.weapons {
		names = append(names, w.Name)
	}
	return names
}

func (a *system) AddWeapon(w plugins.Weapon) error {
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
	case a.named(w.Name) != nil:
		return fmt.Errorf("weapon %q is added twice", w.Name)
	case w.Deathmatch && len(a.weapons)-len(a.carried(sim.Solo)) == maxDeathmatchWeapons:
		return fmt.Errorf("weapon %q: only %d can be for a deathmatch", w.Name, maxDeathmatchWeapons)
	case !w.Deathmatch && len(a.carried(sim.Solo)) == maxWeapons:
		return fmt.Errorf("weapon %q: a player can carry only %d", w.Name, maxWeapons)
	}
	if guard, own := a.rules.Guard(), w.Shoot; own != nil {
		w.Shoot = func(w *sim.World, shooter sim.Entity, from, way geom.Vec3) {
			guard.Run(func() { own(w, shooter, from, way) })
		}
	}
	if !a.applyDefaults(&w) {
		return nil
	}
	usual := a.carried(sim.Solo)
	for w.Slot == 0 || !w.Deathmatch && slices.ContainsFunc(usual, func(other plugins.Weapon) bool { return other.Slot == w.Slot }) {
		w.Slot = w.Slot%maxWeapons + 1
	}
	at := len(a.weapons)
	if !w.Deathmatch {
		at, _ = slices.BinarySearchFunc(usual, w.Slot, func(other plugins.Weapon, slot int) int { return other.Slot - slot })
	}
	a.weapons = slices.Insert(a.weapons, at, w)
	return nil
}

// carried returns the weapons that a player has in a mode, which are a prefix of the list.
func (a *system) carried(mode sim.Mode) []plugins.Weapon {
	n := len(a.weapons)
	for mode != sim.Deathmatch && n > 0 && a.weapons[n-1].Deathmatch {
		n--
	}
	return a.weapons[:n]
}

// applyDefaults fills in a weapon's optional fields, and reports whether it can fire. A launcher cannot, when no plugin
// provides grenades.
func (a *system) applyDefaults(w *plugins.Weapon) bool {
	w.Pellets = max(w.Pellets, 1)
	w.Colour = cmp.Or(w.Colour, colour.Cyan)
	if w.Grenade != nil && w.Shoot == nil {
		w.Shoot = a.grenades.Launcher(*w.Grenade)
	}
	return w.Grenade == nil || w.Shoot != nil
}

func (a *system) named(name string) *plugins.Weapon {
	if i := slices.IndexFunc(a.weapons, func(w plugins.Weapon) bool { return w.Name == name }); i >= 0 {
		return &a.weapons[i]
	}
	return nil
}

func (a *system) Supply(w *sim.World, player sim.Entity, magazines int) (hadRoom bool) {
	h := a.inventories.Get(w, player)
	if h == nil {
		return false
	}
	for i, weapon := range a.carried(w.Match().Mode) {
		ammo := &h.Ammo[i]
		hadRoom = hadRoom || ammo.Spare < weapon.Reserve
		ammo.Spare = min(ammo.Spare+magazines*weapon.Magazine, weapon.Reserve)
	}
	return hadRoom
}
