package host

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// Fresh returns a new instance of each plugin, for a second host in this process. It reports false if any plugin has
// no constructor.
func Fresh(list []plugins.Plugin) ([]plugins.Plugin, bool) {
	var fresh []plugins.Plugin
	for _, p := range list {
		if p.New == nil {
			return nil, false
		}
		fresh = append(fresh, p.New())
	}
	return fresh, true
}

// constructorOf returns a plugin's constructor. It returns nil if the program has changed the plugin since it was
// made, as by wrapping its Simulate, because a new instance would then make other rules.
func constructorOf(p plugins.Plugin) func() plugins.Plugin {
	if p.New == nil || !sameRules(p, p.New()) {
		return nil
	}
	return p.New
}

// sameRules reports whether two plugins have the same name, files, kinds of content, facades and code for Simulate.
func sameRules(a, b plugins.Plugin) bool {
	return a.Name == b.Name &&
		definitionOf(a.Simulate) == definitionOf(b.Simulate) &&
		reflect.DeepEqual(a.Files, b.Files) &&
		slices.EqualFunc(a.ContentKinds, b.ContentKinds, sameKind) &&
		len(a.Provides) == len(b.Provides) &&
		len(a.Uses) == len(b.Uses)
}

// sameKind reports whether two kinds of content are the same to the join check.
func sameKind(a, b plugins.ContentKind) bool {
	return a.Name == b.Name && a.Folder == b.Folder && slices.Equal(a.Extensions, b.Extensions) && a.AffectsRules == b.AffectsRules
}

// definitionOf identifies a function's code. It goes by file and line, since inlining copies a closure under a new
// name. A method value has no file, so its name stands in.
func definitionOf(simulate func(*sim.Rules) error) string {
	if simulate == nil {
		return ""
	}
	function := runtime.FuncForPC(reflect.ValueOf(simulate).Pointer())
	if file, line := function.FileLine(function.Entry()); strings.Contains(file, "/") {
		return fmt.Sprint(file, ":", line)
	}
	return function.Name()
}
