package weapons

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets/modelfile"
	"github.com/flinch-game/flinch/plugins"
)

const folder = "weapons"

// addFiled adds the weapons that files describe.
func (a *arsenal) addFiled() error {
	filed, err := plugins.ReadWeapons(a.content, folder)
	if err != nil {
		return err
	}
	for _, w := range filed {
		if err := a.AddWeapon(w); err != nil {
			return err
		}
		a.filed = append(a.filed, w.Name)
	}
	if len(a.weapons) == 0 {
		return errors.New("the files in weapons/ describe no gun that can fire")
	}
	return nil
}

// reread has the weapons follow their files. Each stays in its slot, as that is where a holster has its rounds.
func (a *arsenal) reread(changed []string) error {
	if !slices.ContainsFunc(changed, func(name string) bool {
		return strings.HasPrefix(strings.ToLower(name), folder+"/") || modelfile.Is(name)
	}) {
		return nil
	}
	filed, err := plugins.ReadWeapons(a.content, folder)
	if err != nil {
		return err
	}
	for _, w := range filed {
		switch old := a.named(w.Name); {
		case !a.complete(&w):
		case old == nil || !slices.Contains(a.filed, w.Name):
			err = fmt.Errorf("weapon %q is new: restart the game to carry it", w.Name)
		default:
			w.Slot = old.Slot
			*old = w
		}
	}
	a.revision++
	return err
}
