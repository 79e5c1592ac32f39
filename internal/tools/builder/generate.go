package builder

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"text/template"

	"github.com/flinch-game/flinch/internal/host/manifest"
	"github.com/flinch-game/flinch/internal/tools/engine"
)

// mainModule lies under the engine's path, which lets it import the internal package manifest.
const mainModule = engine.Module + "/custombuild"

// writeModule writes go.mod and go.sum. Each module is replaced by what was fetched, whatever the others require.
// The engine's requirements and everyone's checksums are copied, so that nothing in the cache is looked up again.
func (j *job) writeModule() error {
	var mod, sums bytes.Buffer
	fmt.Fprintf(&mod, "module %s\n\ngo %s\n\n", mainModule, j.engine.file.Go)
	for _, r := range j.engine.file.Require {
		fmt.Fprintf(&mod, "require %s %s\n", r.Path, r.Version)
	}
	replaced := map[string]bool{}
	all := append([]*module{j.engine}, j.modules...)
	for _, m := range all {
		if replaced[m.path()] { // An example is part of the engine.
			continue
		}
		replaced[m.path()] = true
		fmt.Fprintf(&mod, "require %q %s\nreplace %[1]q => %[3]s\n", m.path(), placeholderVersion(m.path()), m.replacement)
		sum, _ := os.ReadFile(filepath.Join(m.dir, "go.sum")) // A module with no dependencies has none.
		fmt.Fprintf(&sums, "%s\n", sum)
	}
	for _, m := range all {
		for _, r := range m.file.Replace {
			target, honoured := m.replacementOf(r.New)
			if honoured && !replaced[r.Old.Path] {
				replaced[r.Old.Path] = true
				fmt.Fprintf(&mod, "replace %q %s => %s\n", r.Old.Path, r.Old.Version, target)
			}
		}
	}
	if err := os.WriteFile(filepath.Join(j.dir, "go.sum"), sums.Bytes(), 0o600); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(j.dir, "go.mod"), mod.Bytes(), 0o600)
}

// replacementOf returns the target of one of a module's own replace directives, for the main module. Only a folder's
// directives count, as another module's paths are those of another machine.
func (m *module) replacementOf(target moduleVersion) (text string, honoured bool) {
	switch {
	case m.spec.kind != folderSpec:
		return "", false
	case target.Version != "":
		return target.Path + " " + target.Version, true
	case filepath.IsAbs(target.Path):
		return strconv.Quote(target.Path), true
	}
	return strconv.Quote(filepath.Join(m.dir, target.Path)), true
}

var majorSuffix = regexp.MustCompile(`(?:/|^gopkg\.in/.*\.)(v[0-9]+)$`)

// placeholderVersion returns the lowest release that a module path allows.
func placeholderVersion(path string) string {
	if match := majorSuffix.FindStringSubmatch(path); match != nil {
		return match[1] + ".0.0"
	}
	return "v0.0.0"
}

var mainTemplate = template.Must(template.New("main").Parse(`package main

import (
	"log"

	"{{.Engine}}/app"
	"{{.Engine}}/internal/host/manifest"
	"{{.Engine}}/plugins"
	"{{.Engine}}/plugins/headtrack"
	"{{.Engine}}/stock"
{{range $i, $path := .Imports}}
	p{{$i}} {{printf "%q" $path}}
{{- end}}
)

func main() {
	more, err := manifest.Load({{printf "%q" .Manifest}},
	{{- range .Lists}}
		{{.}},
	{{- end}}
	)
	if err != nil {
		log.Fatal(err)
	}
	app.Main(stock.Plugins(append([]plugins.Plugin{headtrack.Plugin()}, more...)...)...)
}
`))

// writeMain writes main.go. Packages are imported by number, since several may have one name.
func (j *job) writeMain(m manifest.Manifest) error {
	var data struct {
		Engine         string
		Manifest       []byte
		Imports, Lists []string
	}
	data.Engine = engine.Module
	data.Manifest, _ = json.Marshal(m) // It holds only strings.
	for i, p := range j.packages {
		data.Imports = append(data.Imports, p.path)
		data.Lists = append(data.Lists, p.offer.expression("p"+strconv.Itoa(i)))
	}
	var text bytes.Buffer
	if err := mainTemplate.Execute(&text, data); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(j.dir, "main.go"), text.Bytes(), 0o600)
}

// expression returns Go code for the list of a package's plugins.
func (o offer) expression(importName string) string {
	if o.hasList {
		return importName + ".Plugins()"
	}
	var calls []string
	for _, constructor := range o.constructors {
		calls = append(calls, importName+"."+constructor+"()")
	}
	return "[]plugins.Plugin{" + strings.Join(calls, ", ") + "}"
}
