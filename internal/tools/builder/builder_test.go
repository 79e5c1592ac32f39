package builder

import (
	"context"
	"debug/pe"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/internal/tools/engine"
)

func TestModulesOfEveryLayoutMakeOneGameInTheOrderOfTheirPaths(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	const imports = "\nimport p \"" + engine.Module + "/plugins\"\n"
	r.write("library", files{"go.mod": "module example.com/library\n", "library.go": "package library\nconst Name = \"listed\""})
	listing := r.write("listing", files{
		"go.mod":        "module example.com/b/v2\ngo 1.26.0\nrequire example.com/library v0.0.0\nreplace example.com/library => ../library\n",
		"mod.go":        "package mod" + imports + "import \"example.com/library\"\nfunc Plugins() []p.Plugin { return []p.Plugin{{Name: library.Name}, {Name: \"after\"}} }",
		"unlisted/a.go": pluginSource("unlisted", "unlisted"),
	})
	// The first release's scaffold has a main package at the top, and an absolute path of its author's machine.
	released := r.write("released", files{
		"go.mod":          "module example.com/a\ngo 1.26.0\nrequire " + engine.Module + " v0.0.0\nreplace " + engine.Module + " => \"/home/al/flinch\"\n",
		"main.go":         pluginSource("main", "main"),
		"mod/plugin.go":   pluginSource("mod", "vampire"),
		"mod/leap.go":     "package mod" + imports + "func Leap(...int) p.Plugin { return p.Plugin{Name: \"leap\"} }\nfunc Tuned(int) p.Plugin { panic(0) }",
		"mod/draft.go":    "//go:build ignore\n\n" + pluginSource("mod", "draft"),
		"internal/a/a.go": pluginSource("a", "internal"),
		"examples/a/a.go": pluginSource("a", "example"),
	})
	o := r.options(listing, released, released+"/")
	o.Out = r.path("new folder/game.exe")
	result := must(Build(t.Context(), o))
	if want := []string{"leap", "vampire", "listed", "after"}; !slices.Equal(result.Plugins, want) || !result.ServerOnly {
		t.Errorf("got %+v", result)
	}
	if out := must(exec.Command(o.Out).Output()); strings.Join(strings.Fields(string(out)), " ") != "headtrack leap vampire listed after" {
		t.Errorf("the game has %s", out)
	}
}

func TestAFaultNamesItsModuleAndLeavesTheOldGame(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	good := r.module("good", "example.com/good", "good")
	must(r.build(good))
	old := must(os.Stat(r.path("game")))

	changed := func(folder, from, to string) string {
		r.module(folder, "example.com/good-"+folder, folder)
		return r.write(folder, files{"mod/plugin.go": strings.Replace(pluginSource("mod", folder), from, to, 1)})
	}
	for with, cause := range map[string]string{
		changed("typo", "return", "oops(); return"):              "does not compile: " + filepath.FromSlash("mod/plugin.go") + ":3:32: undefined: oops",
		changed("syntax", "return", "return }"):                  "does not compile: " + filepath.FromSlash("mod/plugin.go") + ":3",
		changed("lacks", "func", "import _ \"no.test/x\"\nfunc"): "no.test/x",
		changed("private", "func Plugin", "func plugin"):         "it is not a plugin",
		changed("crash", "return", "panic(\"no luck\"); return"): "does not start: panic: no luck",
		changed("guarded", "{Name", "{Panics: true, Name"):       `plugin "guarded" panicked`,
		r.write("plain", files{"a.txt": ""}):                     "no go.mod",
		r.write("garbled", files{"go.mod": "modul example.com"}): "unknown directive",
		r.path("missing"):                "no such folder",
		r.path("engine"):                 "Flinch itself",
		good + "@v1.0.0":                 "not a git repository",
		"example.com/unpublished@v1.0.0": "could not be fetched",
		"file://" + filepath.ToSlash(r.path("no-repository.git")): "could not be cloned",
	} {
		_, err := r.build(good, with)
		expectError(t, err, cause)
		if err == nil || !strings.HasPrefix(err.Error(), with+": ") {
			t.Errorf("%s is not the one that is blamed: %v", with, err)
		}
	}
	twin := r.module("twin", "example.com/twin", "good")
	_, err := r.build(twin, good)
	expectError(t, err, good+" and "+twin, `plugin named "good"`)
	fork := r.module("fork", "example.com/good", "fork")
	_, err = r.build(good, fork)
	expectError(t, err, good+" and "+fork, "both the module example.com/good")
	if now := must(os.Stat(r.path("game"))); !os.SameFile(old, now) || now.Size() != old.Size() {
		t.Error("the old game has changed")
	}

	must(r.build(twin))
	if out := must(exec.Command(r.path("game")).Output()); os.SameFile(old, must(os.Stat(r.path("game")))) || !strings.Contains(string(out), "good") {
		t.Errorf("the old game is not replaced by one that runs: %s", out)
	}
}

func TestTheOutputReplacesNothingButAGame(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	good := r.module("good", "example.com/good", "good")
	r.write("", files{"notes.txt": "mine", "good/empty.go": ""})
	for out, cause := range map[string]string{
		r.path("good/mod/plugin.go"): "a part of " + good,
		r.path("good/empty.go"):      "a part of " + good,
		good:                         "a part of " + good,
		r.path("engine/go.mod"):      "is not a Flinch game",
		r.path("notes.txt"):          "is not a Flinch game",
		r.path("new") + "/":          "is a folder",
		must(exec.LookPath("go")):    "is not a Flinch game",
	} {
		expectError(t, checkOutput(out, must(parseSpecs([]string{good}))), cause)
	}
}

// onlyOnPath leaves one program on the PATH, or none.
func onlyOnPath(t *testing.T, programs ...string) {
	dir := t.TempDir()
	for _, name := range programs {
		if err := os.Symlink(must(exec.LookPath(name)), filepath.Join(dir, name)); err != nil {
			t.Skip(err)
		}
	}
	t.Setenv("PATH", dir)
}

func TestAMissingToolIsNamed(t *testing.T) {
	r := newRig(t)
	good := r.module("good", "example.com/good", "good")
	onlyOnPath(t, "go")
	_, err := r.build("file:///jump.git")
	expectError(t, err, "file:///jump.git: ", "needs git")
	t.Setenv("GOENV", "off")
	t.Setenv("CC", "")
	for _, cgo := range []string{"", "1"} {
		t.Setenv("CGO_ENABLED", cgo)
		_, err = r.build(good)
		expectError(t, err, "needs a C compiler", "CGO_ENABLED=0")
	}
	onlyOnPath(t)
	_, err = r.build(good)
	expectError(t, err, "needs Go")
}

func TestAGameForAnotherPlatformIsCheckedHere(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("this is the other platform")
	}
	r := newRig(t)
	t.Setenv("GOOS", "windows")
	t.Setenv("GOARCH", "amd64")
	result := must(r.build(r.module("good", "example.com/good", "jump")))
	must(pe.Open(r.path("game"))).Close()
	if !slices.Equal(result.Plugins, []string{"jump"}) || result.Platform != "windows/amd64" {
		t.Errorf("got %+v", result)
	}
}

func TestAnInterruptedBuildLeavesNothing(t *testing.T) {
	r := newRig(t)
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	ctx, interrupt := context.WithCancel(t.Context())
	o := r.options(r.module("good", "example.com/good", "good"))
	o.Progress = func(string) { interrupt() }
	_, err := Build(ctx, o)
	expectError(t, err, "interrupted")
	if left := must(os.ReadDir(temporary)); len(left) > 0 || exists(o.Out) {
		t.Errorf("it left %v", left)
	}
}
