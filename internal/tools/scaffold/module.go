package scaffold

import (
	"errors"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/internal/base/atomicfile"
	"github.com/flinch-game/flinch/internal/tools/engine"
)

// sourceComment marks the line of a go.work that leads to the engine.
const sourceComment = "// Flinch's source"

var (
	goLine     = regexp.MustCompile(`(?m)^go[ \t]+(\S+)`)
	sourceLine = regexp.MustCompile(`(?m)^(use |\t).*` + sourceComment)
)

// moduleFiles returns go.mod, and the go.work that leads to the engine's folder. That keeps every path out of the files
// that are published. An engine with no folder is required by its version, and go mod tidy has to complete the files.
func moduleFiles(modulePath, dir string, flinch engine.Source) (map[string][]byte, error) {
	if !engine.IsModulePath(modulePath) || strings.HasPrefix(modulePath+"/", engine.Module+"/") {
		return nil, fmt.Errorf("%q will not do as a module path: give the address of your repository with no scheme, as in example.com/you/vampire", modulePath)
	}
	if flinch.Dir == "" {
		return map[string][]byte{"go.mod": fmt.Appendf(nil, "module %s\n\nrequire %s %s\n", modulePath, engine.Module, flinch.Version)}, nil
	}
	goVersion, err := goVersionOf(flinch.Dir)
	mod := fmt.Appendf(nil, "module %s\n\ngo %s\n\n// %s comes from go.work, or from flinch build.\n", modulePath, goVersion, engine.Module)
	return map[string][]byte{"go.mod": mod, "go.work": workFile(goVersion, dir, flinch)}, err
}

// Workspace writes the go.work of a plugin's module, and returns its path. In one that it wrote before, it changes only
// the way to the engine.
func Workspace(dir string, flinch engine.Source) (file string, err error) {
	if flinch.Dir == "" {
		return "", errors.New("a workspace needs Flinch's source: give --flinch with a checkout or an unpacked archive")
	}
	own, err := goVersionOf(dir)
	if err != nil {
		return "", fmt.Errorf("%s is not the folder of a plugin: it has no go.mod", dir)
	}
	goVersion, err := goVersionOf(flinch.Dir)
	if err != nil {
		return "", err
	}
	if version.Compare("go"+own, "go"+goVersion) > 0 {
		goVersion = own
	}
	file = filepath.Join(dir, "go.work")
	dir, err = filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if dir == flinch.Dir {
		return "", fmt.Errorf("%s is Flinch itself: give the folder of a plugin", dir)
	}
	old, _ := os.ReadFile(file) // Creating the file reports whatever is in the way.
	place := sourceLine.FindSubmatchIndex(old)
	if place == nil {
		return file, create(map[string][]byte{file: workFile(goVersion, dir, flinch)})
	}
	return file, atomicfile.Write(file, fmt.Appendf(nil, "%s%s %s%s", old[:place[3]], pathTo(flinch, dir), sourceComment, old[place[1]:]))
}

func workFile(goVersion, dir string, flinch engine.Source) []byte {
	return fmt.Appendf(nil, "go %s\n\nuse (\n\t.\n\t%s %s\n)\n", goVersion, pathTo(flinch, dir), sourceComment)
}

// goVersionOf returns the version of Go that a module asks for, or "".
func goVersionOf(dir string) (string, error) {
	mod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if match := goLine.FindSubmatch(mod); match != nil {
		return string(match[1]), nil
	}
	return "", err
}

// pathTo returns the quoted path from a folder to the engine. It is relative, so that the two can be moved together,
// unless they are on different drives, or a link gives ".." two meanings.
func pathTo(flinch engine.Source, dir string) string {
	path, err := filepath.Rel(dir, flinch.Dir)
	if err != nil || !sameFolder(filepath.Join(followLinks(dir), path), flinch.Dir) {
		path = flinch.Dir
	}
	return strconv.Quote(filepath.ToSlash(path))
}

// followLinks resolves the links in a path whose end may not exist yet.
func followLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if path == filepath.Dir(path) {
		return path
	}
	return filepath.Join(followLinks(filepath.Dir(path)), filepath.Base(path))
}

func sameFolder(a, b string) bool { return followLinks(a) == followLinks(b) }
