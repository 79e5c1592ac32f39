package host

import (
	"cmp"
	"runtime/debug"

	"github.com/flinch-game/flinch/internal/host/manifest"
)

// Unversioned is the version of a program that was built without one, as by go run.
const Unversioned = "(devel)"

// Version returns the version of this module, be it the program's own or one that it depends on.
func Version() string {
	if version := manifest.Current().Engine.Version; version != "" {
		return version
	}
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return Unversioned
	}
	return versionIn(info)
}

func versionIn(info *debug.BuildInfo) string {
	for _, module := range append(info.Deps, &info.Main) {
		if module.Path != "github.com/flinch-game/flinch" {
			continue
		}
		if module.Replace != nil { // The required version is then a placeholder, and a folder has none of its own.
			module = module.Replace
		}
		return cmp.Or(module.Version, Unversioned)
	}
	return Unversioned
}
