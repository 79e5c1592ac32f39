package builder

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/internal/host/manifest"
	"github.com/flinch-game/flinch/internal/tools/engine"
)

// TestMain keeps every tool on this machine. Only example.org/al is fetched, by git, and from files.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{
		"GOPROXY": "off", "GOSUMDB": "off", "GOPRIVATE": "example.org/al", "GONOPROXY": "", "GOTOOLCHAIN": "local", "CGO_ENABLED": "0",
		"GIT_ALLOW_PROTOCOL": "file", "GIT_CONFIG_GLOBAL": os.DevNull, "GIT_CONFIG_NOSYSTEM": "1",
	} {
		os.Setenv(name, value)
	}
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type files map[string]string

// rig is a folder with a miniature engine, which compiles and links in a moment. The tests in e2e use the real one.
type rig struct {
	t   *testing.T
	dir string
}

// miniatureApp lists the plugins with their origins, and reports one that panics as the real engine does.
const miniatureApp = `package app
import ("fmt"; "os"; "` + engine.Module + `/plugins"; "` + engine.Module + `/internal/host/manifest")
func Main(list ...plugins.Plugin) {
	for _, p := range list {
		fmt.Println(p.Name, manifest.OriginOf(p.Name).Version)
		if p.Panics {
			fmt.Fprintf(os.Stderr, "flinch: plugin %q panicked and is switched off\n", p.Name)
		}
	}
}`

func newRig(t *testing.T) rig {
	r := rig{t, filepath.Join(t.TempDir(), "mes données")}
	const imports = "\nimport \"" + engine.Module + "/plugins\"\n"
	r.write("engine", files{
		"go.mod":                             "module " + engine.Module + "\ngo 1.26.0\n",
		"app/app.go":                         miniatureApp,
		"plugins/plugin.go":                  "package plugins\ntype Plugin struct{ Name string; Panics bool }",
		"plugins/headtrack/headtrack.go":     pluginSource("headtrack", "headtrack"),
		"stock/stock.go":                     "package stock" + imports + "func Plugins(more ...plugins.Plugin) []plugins.Plugin { return more }",
		"internal/host/manifest/manifest.go": string(must(os.ReadFile("../../host/manifest/manifest.go"))),
	})
	return r
}

func (r rig) path(name string) string { return filepath.Join(r.dir, name) }

func (r rig) write(folder string, all files) string {
	r.t.Helper()
	for name, text := range all {
		path := filepath.Join(r.dir, folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			r.t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			r.t.Fatal(err)
		}
	}
	return r.path(folder)
}

func pluginSource(pkg, name string) string {
	return "package " + pkg + "\nimport \"" + engine.Module + "/plugins\"\nfunc Plugin() plugins.Plugin { return plugins.Plugin{Name: \"" + name + "\"} }\n"
}

// module writes a module whose one package is named mod, and returns its folder.
func (r rig) module(folder, path, plugin string) string {
	return r.write(folder, files{"go.mod": "module " + path + "\ngo 1.26.0\n", "mod/plugin.go": pluginSource("mod", plugin)})
}

func (r rig) git(folder string, args ...string) string {
	r.t.Helper()
	out, err := exec.Command("git", append([]string{"-C", r.path(folder), "-c", "user.name=Al", "-c", "user.email=al@example.org"}, args...)...).CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %q: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// commit commits all of a folder, which it makes a repository, and returns the commit.
func (r rig) commit(folder string) string {
	r.git(folder, "init", "--quiet", "--initial-branch=main")
	r.git(folder, "add", ".")
	r.git(folder, "commit", "--quiet", "--message=Change it")
	return r.git(folder, "rev-parse", "HEAD")
}

func (r rig) options(with ...string) Options {
	return Options{
		With: with, Out: r.path("game"), Engine: engine.Source{Dir: r.path("engine")},
		Progress: func(string) {}, Warn: func(err error) { r.t.Error(err) },
	}
}

func (r rig) build(with ...string) (Result, error) { return Build(r.t.Context(), r.options(with...)) }

// prepare does all that comes before compiling, and returns the manifest.
func (r rig) prepare(o Options) manifest.Manifest {
	r.t.Helper()
	j := &job{Options: o, toolchain: must(findToolchain(r.t.Context(), r.t.TempDir()))}
	if err := j.prepare(r.t.Context(), must(parseSpecs(o.With))); err != nil {
		r.t.Fatal(err)
	}
	return must(j.describe(r.t.Context()))
}

func (r rig) origin(with string) manifest.Origin {
	r.t.Helper()
	m := r.prepare(r.options(with))
	return m.Packages[0]
}

// expectError checks that an error is one line with all of some words.
func expectError(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) || strings.Contains(err.Error(), "\n") {
			t.Errorf("want %q in one line, got %v", word, err)
		}
	}
}
