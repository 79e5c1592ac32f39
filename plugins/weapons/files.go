package weapons

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/modelfile"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/described"
)

const folder = "weapons"

// addFromFiles adds the weapons that files describe.
func (sys *system) addFromFiles() error {
	filed, err := described.Weapons(sys.content, folder)
	if err != nil {
		return err
	}
	sys.fileSlots = map[string]int{}
	for _, w := range bySlotPriority(filed) {
		if err := sys.AddWeapon(w); err != nil {
			return fmt.Errorf("%s: %w", assets.Where(sys.content, assets.Find(sys.content, fileOf(w))), err)
		}
		sys.fileSlots[w.Name] = w.Slot
	}
	if len(sys.carried(false)) == 0 {
		return errors.New("the files in weapons/ describe no gun that can fire")
	}
	return nil
}

func fileOf(w plugins.Weapon) string { return folder + "/" + w.Name + ".toml" }

// bySlotPriority orders weapons by their right to a slot: those with built-in names, those that ask for a free slot,
// and the rest.
func bySlotPriority(weapons []plugins.Weapon) []plugins.Weapon {
	var first, added, rest []plugins.Weapon
	for _, w := range weapons {
		if _, err := fs.Stat(assets.Files(), fileOf(w)); err == nil {
			first = append(first, w)
		} else {
			added = append(added, w)
		}
	}
	for _, w := range added {
		if w.Slot == 0 || slices.ContainsFunc(first, func(other plugins.Weapon) bool { return other.Slot == w.Slot }) {
			rest = append(rest, w)
		} else {
			first = append(first, w)
		}
	}
	return append(first, rest...)
}

// hotReload reads the weapons' files again. Each weapon stays in its slot, because inventories index their ammunition
// by it.
func (sys *system) hotReload(changed []string) error {
	if !slices.ContainsFunc(changed, func(name string) bool {
		return strings.HasPrefix(strings.ToLower(name), folder+"/") || modelfile.Supported(name)
	}) {
		return nil
	}
	filed, err := described.Weapons(sys.content, folder)
	if err != nil {
		return err
	}
	for _, w := range filed {
		asked, known := sys.fileSlots[w.Name]
		switch old := sys.named(w.Name); {
		case !sys.applyDefaults(&w):
		case old == nil || !known:
			err = fmt.Errorf("weapon %q is new: restart the game to carry it", w.Name)
		default:
			if w.Slot != asked || w.Deathmatch != old.Deathmatch {
				err = fmt.Errorf("weapon %q has another slot: restart the game to move it", w.Name)
			}
			w.Slot, w.Deathmatch = old.Slot, old.Deathmatch
			*old = w
		}
	}
	for _, old := range sys.weapons {
		if _, known := sys.fileSlots[old.Name]; known && !slices.ContainsFunc(filed, func(w plugins.Weapon) bool { return w.Name == old.Name }) {
			err = fmt.Errorf("weapon %q has lost its file: restart the game to be rid of it", old.Name)
		}
	}
	sys.revision++
	return err
}
