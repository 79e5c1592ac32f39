// Package engine finds Flinch's own source, which plugins and games are built against.
package engine

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
)

const (
	// Module is the engine's module path.
	Module = "github.com/flinch-game/flinch"
	// Variable is the environment variable that stands in for --flinch.
	Variable = "FLINCH_SOURCE"
)

// Source is a folder with the engine's source, or without one a version that Go can fetch.
type Source struct {
	Dir     string // absolute
	Version string // empty for a checkout, which may have been edited
}

// Program holds what a program knows of its own origin. Any field may be empty.
type Program struct {
	File      string
	BuiltFrom string // the folder of the source that it was compiled from
	Version   string
}

// Running describes this program. The folder is the one that flinch build recorded, if any.
func Running(version, builtFrom string) Program {
	file, _ := os.Executable()
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	}
	// Go records no folder under -trimpath, and one in the module cache is better known by its version.
	_, here, _, _ := runtime.Caller(0)
	if builtFrom == "" && filepath.IsAbs(here) && !strings.Contains(here, Module+"@") {
		builtFrom = enclosing(filepath.Dir(here))
	}
	if info, ok := debug.ReadBuildInfo(); ok && isLocalCommit(info, version) {
		version = ""
	}
	return Program{File: file, BuiltFrom: builtFrom, Version: version}
}

// isLocalCommit reports whether a version is one that Go made up for an untagged commit of the checkout that the program
// was compiled in. Such a commit may be published nowhere.
func isLocalCommit(info *debug.BuildInfo, version string) bool {
	const hashLength = 12 // at the end of a pseudo-version
	return slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "vcs.revision" && len(s.Value) >= hashLength && strings.HasSuffix(version, "-"+s.Value[:hashLength])
	})
}

// Find returns the first source that there is, in the order that docs/sharing.md gives. The flag is that of --flinch.
func Find(flag string, program Program) (Source, error) {
	if dir := cmp.Or(flag, os.Getenv(Variable)); dir != "" {
		source, found := firstOf(dir, filepath.Join(dir, "source"))
		if found {
			return source, nil
		}
		if flag == "" {
			dir = Variable + "=" + dir
		}
		return Source{}, fmt.Errorf("%s is not a checkout of Flinch: it has no go.mod of %s", dir, Module)
	}
	here, _ := os.Getwd() // If it is unknown, another place may do.
	places := []string{enclosing(here)}
	if program.File != "" {
		beside := filepath.Dir(program.File)
		places = append(places, filepath.Join(beside, "source"), filepath.Join(beside, "../share/flinch/source"), enclosing(beside))
	}
	if source, found := firstOf(append(places, program.BuiltFrom)...); found {
		return source, nil
	}
	if v := program.Version; strings.HasPrefix(v, "v") && v != "v0.0.0" && !strings.HasSuffix(v, "+dirty") {
		return Source{Version: v}, nil
	}
	return Source{}, errors.New("this needs Flinch's source, and found none: give --flinch with a checkout or an unpacked archive, or set " + Variable)
}

func firstOf(dirs ...string) (source Source, found bool) {
	for _, dir := range dirs {
		absolute, err := filepath.Abs(dir)
		if dir == "" || err != nil || !isSource(absolute) {
			continue
		}
		version, _ := os.ReadFile(filepath.Join(absolute, "VERSION")) // Only an archive's source has one.
		return Source{Dir: absolute, Version: strings.TrimSpace(string(version))}, true
	}
	return Source{}, false
}

// enclosing returns the source that a folder lies in, or "".
func enclosing(dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if isSource(dir) {
			return dir
		}
	}
	return ""
}

var moduleLine = regexp.MustCompile(`(?m)^module[ \t]+"?` + regexp.QuoteMeta(Module) + `"?\s*$`)

func isSource(dir string) bool {
	mod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	return err == nil && moduleLine.Match(mod)
}

var fetchablePath = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*(\.[a-z0-9-]+)+(/[\w~-]+(\.[\w~-]+)*)*$`)

// IsModulePath reports whether Go could fetch a module of some path, whose first element must be a domain.
func IsModulePath(path string) bool { return fetchablePath.MatchString(path) }
