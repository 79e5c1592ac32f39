//go:build linux && cgo

package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// goIn runs the go command in a folder, with no C compiler and no network.
func (m *machine) goIn(dir string, args ...string) {
	m.t.Helper()
	cmd := m.command(m.t.Context(), "go", args...)
	cmd.Dir = m.path(dir)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOPROXY=off", "GOFLAGS=-buildvcs=false")
	if out, err := cmd.CombinedOutput(); err != nil {
		m.t.Fatalf("go %q: %v\n%s", args, err, out)
	}
}

func TestANewPluginPassesItsTestsAndTheTutorialsAndPlaysBesideAnother(t *testing.T) {
	m := newHeadlessMachine(t)
	checkout, err := filepath.Abs("..")
	must(t, err)
	for _, args := range [][]string{{m.path("my plugins/Vampire")}, {m.path("my plugins/second"), "--flinch", checkout}} {
		if r := m.run(staticFlinch, append([]string{"new", "plugin"}, args...)...); r.status != 0 {
			t.Fatalf("%+v", r)
		}
	}
	tutorial, err := os.ReadFile("../docs/tutorial.md")
	must(t, err)
	files := regexp.MustCompile("(?s)```go\n// (\\S+)\n(.*?)```").FindAllStringSubmatch(string(tutorial), -1)
	if len(files) == 0 || len(files) != strings.Count(string(tutorial), "```go") {
		t.Fatal("each block of Go in the tutorial must begin with its file's name")
	}
	for _, file := range files {
		m.write("my plugins/Vampire/"+file[1], file[2])
	}
	m.goIn("my plugins/Vampire", "test", "./...")

	m.write("my plugins/Vampire/second.go", "package main\nimport \"example.com/second/second\"\nfunc init() { more = append(more, second.Plugin()) }\n")
	m.goIn("my plugins/Vampire", "mod", "edit", "-require", "example.com/second@v0.0.0", "-replace", "example.com/second=../second")
	m.goIn("my plugins/Vampire", "build", "-o", m.path("both"), ".")
	if r := m.run(m.path("both"), "sim", "plaza", "--ticks", "200", "--events", m.path("events")); r.status != 0 || r.stderr != "" {
		t.Fatalf("%+v", r)
	}
	for _, event := range []string{`"vampire.reward"`, `"second.reward"`} {
		if !strings.Contains(m.read("events"), event) {
			t.Errorf("there is no %s", event)
		}
	}
	if r := m.run(m.path("both"), "track", m.portrait()); !strings.Contains(r.stdout, "face [") {
		t.Errorf("it does not track a face: %+v", r)
	}
}

func TestANewMapHasNoSlipsAndCanBeWon(t *testing.T) {
	m := newHeadlessMachine(t)
	m.run(staticFlinch, "new", "map", m.path("my maps/yard.toml"))
	if r := m.run(staticFlinch, "sim", m.path("my maps/yard.toml")); !strings.HasPrefix(r.stdout, "won") || r.stderr != "" {
		t.Errorf("%+v", r)
	}
}

func TestEveryBuiltInPluginCanBeLeftOut(t *testing.T) {
	m := newHeadlessMachine(t)
	var list []struct{ Name string }
	must(t, json.Unmarshal([]byte(m.run(staticFlinch, "plugins", "--json").stdout), &list))
	if !slices.Contains(list, struct{ Name string }{"weapons"}) {
		t.Fatalf("got %v", list)
	}
	for _, plugin := range list {
		if r := m.run(staticFlinch, "sim", "plaza", "--ticks", "60", "--without", plugin.Name); r.status != 0 || r.stderr != "" {
			t.Errorf("without %s: %+v", plugin.Name, r)
		}
	}
}
