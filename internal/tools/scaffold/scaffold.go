// Package scaffold writes the files with which a new mod, plugin or map begins, and TrenchBroom's set-up.
// It replaces no file that people edit.
package scaffold

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/flinch-game/flinch/assets/output"
	"github.com/flinch-game/flinch/internal/base/atomicfile"
	"github.com/flinch-game/flinch/internal/tools/engine"
)

//go:embed plugin mod map.toml
var templates embed.FS

// Map writes a commented map.
func Map(file string) error {
	if !strings.EqualFold(filepath.Ext(file), ".toml") {
		return fmt.Errorf("%s: a map's name ends in .toml; for TrenchBroom, see flinch new trenchbroom", file)
	}
	text, _ := templates.ReadFile("map.toml") // it is embedded
	return create(map[string][]byte{file: text})
}

// Plugin writes a new plugin's module, and returns the plugin's name. The name is derived from the folder's, and avoids
// those that are taken. Without a module path, it makes one up.
func Plugin(dir, modulePath string, flinch engine.Source, taken []string) (name string, err error) {
	dir, err = filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	name = nameFor(filepath.Base(dir), taken)
	data := struct{ Name, Module string }{name, cmp.Or(modulePath, "example.com/"+name)}
	files, err := moduleFiles(data.Module, dir, flinch)
	if err != nil {
		return "", err
	}
	sources := template.Must(template.ParseFS(templates, "plugin/*"))
	for _, source := range sources.Templates() {
		var text bytes.Buffer
		if err := source.Execute(&text, data); err != nil {
			return "", err
		}
		file := strings.TrimSuffix(source.Name(), ".tmpl")
		if rest, own := strings.CutPrefix(file, "plugin"); own {
			file = filepath.Join(name, "plugin"+rest)
		}
		files[file] = text.Bytes()
	}
	// A repository that was made on a web site often has a read-me, which is kept, and a .gitignore, which is added to.
	if _, err := os.Lstat(filepath.Join(dir, "README.md")); err == nil {
		delete(files, "README.md")
	}
	ignoreFile := filepath.Join(dir, ".gitignore")
	own, err := os.ReadFile(ignoreFile)
	hasOwn := err == nil
	if !hasOwn {
		files[".gitignore"] = []byte(ignored)
	}
	inFolder := map[string][]byte{}
	for file, text := range files {
		if _, err := os.Lstat(filepath.Join(dir, file)); err == nil {
			return "", fmt.Errorf("%s already has %s: choose a new folder", dir, file)
		}
		inFolder[filepath.Join(dir, file)] = text
	}
	if err := create(inFolder); err != nil || !hasOwn {
		return name, err
	}
	return name, atomicfile.Write(ignoreFile, fmt.Appendf(own, "\n%s", ignored))
}

// ignored is the .gitignore of a new plugin.
const ignored = `# These say where Flinch's source is on this machine.
/go.work
/go.work.sum

/game
/*.exe
/events.json
`

// reserved are the names that the new files use, or that the go command gives a meaning.
var reserved = strings.Fields("app stock game examples headtrack main plugins more append init internal vendor testdata documentation con nul aux prn")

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
