package replay

import (
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/internal/content"
	"github.com/flinch-game/flinch/internal/content/pack"
	"github.com/flinch-game/flinch/internal/host"
)

// modNames returns what a replay calls each of a host's mods: the name of its folder or pack, or its own name if that
// is another.
func modNames(h *host.Host) (names []string) {
	for _, mod := range h.Content.List() {
		if mod.Name == pack.NameFor(mod.FileName()) {
			names = append(names, mod.FileName())
		} else {
			names = append(names, mod.Name)
		}
	}
	return names
}

// warnOfMissingMods warns of each mod that a replay was made with and a host lacks.
func (f *File) warnOfMissingMods(h *host.Host, warn func(error)) {
	for _, recorded := range f.Matches[0].Mods {
		isIt := func(mod *content.Mod) bool {
			return mod.FileName() == recorded || mod.Name == recorded || mod.Name == pack.NameFor(recorded)
		}
		if !slices.ContainsFunc(h.Content.List(), isIt) {
			warn(fmt.Errorf("this was recorded with --mod %s, and may look wrong without it", recorded))
		}
	}
}
