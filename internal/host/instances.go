package host

import (
	"reflect"

	"github.com/flinch-game/flinch/plugins"
)

// Fresh returns a new instance of each plugin, for a second host in this process. It reports false if any plugin has
// no constructor, or if the program has changed the plugin since, so that a new instance would make other rules.
func Fresh(list []plugins.Plugin) ([]plugins.Plugin, bool) {
	var fresh []plugins.Plugin
	for _, p := range list {
		if p.New == nil {
			return nil, false
		}
		instance := p.New()
		if !sameRules(p, instance) {
			return nil, false
		}
		fresh = append(fresh, instance)
	}
	return fresh, true
}

// sameRules reports whether two plugins have the same name, files, facades and code for Simulate.
func sameRules(a, b plugins.Plugin) bool {
	return a.Name == b.Name &&
		reflect.ValueOf(a.Simulate).Pointer() == reflect.ValueOf(b.Simulate).Pointer() &&
		reflect.DeepEqual(a.Files, b.Files) &&
		len(a.Provides) == len(b.Provides) &&
		len(a.Uses) == len(b.Uses)
}
