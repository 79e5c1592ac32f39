package host

import (
	"reflect"
	"slices"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// ruleCount returns the total length of the rules' lists, which grows whenever a plugin registers something.
func ruleCount(r *sim.Rules) (entries int) {
	for _, field := range reflect.ValueOf(r).Elem().Fields() {
		if field.Kind() == reflect.Slice {
			entries += field.Len()
		}
	}
	return entries
}

// mayAffectRules reports whether a plugin may add to the rules through another, as a weapon does.
// The facades that the engine itself uses are all client-side.
func (h *Host) mayAffectRules(p plugins.Plugin) bool {
	return slices.ContainsFunc(p.Uses, func(need plugins.Need) bool {
		return !slices.ContainsFunc(h.engine().Uses, func(own plugins.Need) bool { return own.String() == need.String() })
	})
}
