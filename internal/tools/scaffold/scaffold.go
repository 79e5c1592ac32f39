// Package scaffold writes the files with which a new plugin or map begins, and TrenchBroom's set-up.
// It replaces no file that people edit.
package scaffold

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/flinch-game/flinch/assets/output"
)

const module = "github.com/flinch-game/flinch"

//go:embed plugin map.toml
var templates embed.FS

// Map writes a commented map.
func Map(file string) error {
	if !strings.EqualFold(filepath.Ext(file), ".toml") {
		return fmt.Errorf("%s: a map's name ends in .toml; for TrenchBroom, see flinch new trenchbroom", file)
	}
	text, _ := templates.ReadFile("map.toml") // it is embedded
	return create(map[string][]byte{file: text})
}

// Source is the Flinch that a plugin builds against: a checkout, or without one a version that Go can fetch.
type Source struct{ Checkout, Version string }

// Plugin writes a new plugin's module, and returns the plugin's name.
// The name is derived from the folder's, and avoids those that are taken.
func Plugin(dir string, flinch Source, taken []string) (name string, err error) {
	dir, err = filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	name = nameFor(filepath.Base(dir), taken)
	files, err := moduleFiles(name, dir, flinch)
	if err != nil {
		return "", err
	}
	sources := template.Must(template.ParseFS(templates, "plugin/*"))
	for _, source := range sources.Templates() {
		var text bytes.Buffer
		if err := source.Execute(&text, name); err != nil {
			return "", err
		}
		file := strings.TrimSuffix(source.Name(), ".tmpl")
		if rest, own := strings.CutPrefix(file, "plugin"); own {
			file = filepath.Join(name, "plugin"+rest)
		}
		files[file] = text.Bytes()
	}
	inFolder := map[string][]byte{}
	for file, text := range files {
		if _, err := os.Lstat(filepath.Join(dir, file)); err == nil {
			return "", fmt.Errorf("%s already has %s: choose a new folder", dir, file)
		}
		inFolder[filepath.Join(dir, file)] = text
	}
	return name, create(inFolder)
}

// reserved are the names that the new files use, or that the go command gives a meaning.
var reserved = strings.Fields("app stock headtrack main plugins more append init internal vendor testdata documentation con nul aux prn")

// nameFor returns a name that is valid for a plugin, a package and a folder.
func nameFor(folder string, taken []string) string {
	name := strings.Map(func(r rune) rune {
		r = unicode.ToLower(r)
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' {
			return r
		}
		return -1
	}, norm.NFD.String(folder))
	switch {
	case name == "":
		return "myplugin"
	case !token.IsIdentifier(name) || slices.Contains(reserved, name) || slices.Contains(taken, name):
		return "my" + name
	}
	return name
}

var moduleLine = regexp.MustCompile(`(?m)^module[ \t]+"?` + regexp.QuoteMeta(module) + `"?\s*$`)

// moduleFiles returns go.mod and go.sum. They have a checkout's own versions, so nothing new need be fetched.
// Without a checkout, go mod tidy has to complete them.
func moduleFiles(name, dir string, flinch Source) (map[string][]byte, error) {
	if flinch.Checkout == "" {
		return map[string][]byte{"go.mod": fmt.Appendf(nil, "module example.com/%s\n\nrequire %s %s\n", name, module, flinch.Version)}, nil
	}
	checkout, err := filepath.Abs(flinch.Checkout)
	if err != nil || !isCheckout(checkout) {
		return nil, fmt.Errorf("%s is not a checkout of Flinch: it has no go.mod of %s", checkout, module)
	}
	mod, modErr := os.ReadFile(filepath.Join(checkout, "go.mod"))
	sum, sumErr := os.ReadFile(filepath.Join(checkout, "go.sum"))
	if inner, _ := filepath.Rel(checkout, dir); filepath.IsLocal(inner) { // so that they can be moved together
		checkout, _ = filepath.Rel(dir, checkout)
	}
	mod = moduleLine.ReplaceAllLiteral(mod, []byte("module example.com/"+name+"\n"))
	mod = fmt.Appendf(mod, "\nrequire %s v0.0.0\n\nreplace %[1]s => %s\n", module, strconv.Quote(filepath.ToSlash(checkout)))
	return map[string][]byte{"go.mod": mod, "go.sum": sum}, errors.Join(modErr, sumErr)
}

func isCheckout(dir string) bool {
	mod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	return err == nil && moduleLine.Match(mod)
}

// FindSource returns the checkout of Flinch that the working folder lies in, or else that this program does.
// Failing those it returns the program's version, if that names an unmodified commit.
func FindSource(version string) (Source, error) {
	here, _ := os.Getwd() // if either is unknown, the other may do
	program, _ := os.Executable()
	for _, dir := range []string{here, program} {
		for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if isCheckout(dir) {
				return Source{Checkout: dir}, nil
			}
		}
	}
	if strings.HasPrefix(version, "v") && version != "v0.0.0" && !strings.HasSuffix(version, "+dirty") {
		return Source{Version: version}, nil
	}
	return Source{}, errors.New("a plugin builds against Flinch's source: run this within its checkout, or give --flinch CHECKOUT")
}

// create writes all of some new files, or none.
func create(files map[string][]byte) error {
	var batch output.Batch
	defer batch.Discard()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := batch.Create(name, output.Bytes(files[name])); err != nil {
			return err
		}
	}
	return batch.Commit()
}
