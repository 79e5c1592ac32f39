package host

import "runtime/debug"

// Unversioned is the version of a program that was built without one, as by go run.
const Unversioned = "(devel)"

// Version returns the version of this module, be it the program's own or one that it depends on.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == "github.com/flinch-game/flinch" && module.Version != "" {
				return module.Version
			}
		}
	}
	return Unversioned
}
