package scaffold

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/internal/tools/engine"
)

func TestAnyFolderGivesANameThatWillDo(t *testing.T) {
	for folder, want := range map[string]string{
		"Rocket Jump": "rocketjump", "3d-sound": "my3dsound", "func": "myfunc", "glass": "myglass", "Café": "cafe", "日本": "myplugin", "main": "mymain",
	} {
		if got := nameFor(folder, []string{"glass"}); got != want {
			t.Errorf("%s: got %s", folder, got)
		}
	}
}

func TestNothingIsWrittenOverOrBesideAFileThatIsInTheWay(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"main.go", "yard.toml"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	_, err := Plugin(dir, "", checkout(t), nil)
	mapErr := Map(filepath.Join(dir, "yard.toml"))
	left, _ := os.ReadDir(dir)
	if text, _ := os.ReadFile(filepath.Join(dir, "yard.toml")); err == nil || mapErr == nil || len(left) != 2 || string(text) != "mine" {
		t.Errorf("got %v and %v, with %v left", err, mapErr, left)
	}
	if _, err := engine.Find(dir, engine.Program{}); err == nil || !strings.Contains(err.Error(), "not a checkout") {
		t.Errorf("got %v", err)
	}
}

func TestWithoutACheckoutAPluginRequiresTheProgramsVersion(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv(engine.Variable, "")
	for _, version := range []string{"(devel)", "v1.2.0+dirty", "v0.0.0"} {
		if _, err := engine.Find("", engine.Program{Version: version}); err == nil {
			t.Errorf("%s is taken for a version that can be fetched", version)
		}
	}
	source, err := engine.Find("", engine.Program{Version: "v1.2.0"})
	if err == nil {
		_, err = Plugin("jump", "", source, nil)
	}
	if mod, _ := os.ReadFile("jump/go.mod"); err != nil || !strings.HasSuffix(string(mod), engine.Module+" v1.2.0\n") {
		t.Errorf("got %v, and %s", err, mod)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func checkout(t *testing.T) engine.Source {
	t.Helper()
	source, err := engine.Find("../../..", engine.Program{})
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func read(path ...string) string { return string(must(os.ReadFile(filepath.Join(path...)))) }

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

// engineAt makes the least that passes for the engine's source.
func engineAt(t *testing.T, dir string) engine.Source {
	write(t, filepath.Join(dir, "go.mod"), "module "+engine.Module+"\n\ngo 1.26.0\n")
	return engine.Source{Dir: dir}
}

func TestOnlyTheIgnoredWorkspaceSaysWhereTheEngineIs(t *testing.T) {
	root := t.TempDir()
	dir := filepath.Join(root, "mes modules", "Été")
	must(Plugin(dir, "example.org/al/summer/v2", engineAt(t, filepath.Join(root, "the éngine")), nil))
	for _, name := range []string{"go.mod", "main.go", "README.md", ".gitignore", "ete/plugin.go", "ete/plugin_test.go"} {
		if text := read(dir, name); strings.Contains(text, "éngine") || strings.Contains(text, root) || strings.Contains(text, "example.com") {
			t.Errorf("%s has:\n%s", name, text)
		}
	}
	if work := read(dir, "go.work"); !strings.Contains(work, `"../../the éngine"`) || !strings.Contains(read(dir, ".gitignore"), "/go.work\n") {
		t.Errorf("go.work is:\n%s", work)
	}
	if !strings.Contains(read(dir, "main.go"), `"example.org/al/summer/v2/ete"`) {
		t.Error("main.go does not import the plugin by its module's path")
	}
}

func TestAModulePathThatCouldNotBePublishedIsRefused(t *testing.T) {
	for _, path := range []string{"jump", "https://example.com/jump", "example.com/a b", "example.com/a\nreplace", "example.com/../a", "example.com/a/", engine.Module} {
		if _, err := Plugin(t.TempDir(), path, checkout(t), nil); err == nil || !strings.Contains(err.Error(), "module path") {
			t.Errorf("%q gives %v", path, err)
		}
	}
}

func TestANewRepositorysReadMeIsKeptAndItsIgnoreFileAddedTo(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "README.md"), "mine")
	write(t, filepath.Join(dir, ".gitignore"), "*.bak")
	must(Plugin(dir, "", checkout(t), nil))
	if ignore := read(dir, ".gitignore"); read(dir, "README.md") != "mine" || ignore != "*.bak\n"+ignored {
		t.Errorf(".gitignore is:\n%s", ignore)
	}
}

func TestAWorkspaceIsWrittenForACloneAndOnlyItsEngineChangesLater(t *testing.T) {
	root := t.TempDir()
	dir := filepath.Join(root, "clone")
	first := engineAt(t, filepath.Join(root, "first"))
	second := engineAt(t, filepath.Join(root, "second"))
	if _, err := Workspace(dir, first); err == nil || !strings.Contains(err.Error(), "no go.mod") {
		t.Errorf("a folder with no module gives %v", err)
	}
	write(t, filepath.Join(dir, "go.mod"), "module example.com/clone\n\ngo 1.27.0\n")
	file := must(Workspace(dir, first))
	write(t, file, read(file)+"use ../mine\n")
	must(Workspace(dir, second))
	if got, want := read(file), "go 1.27.0\n\nuse (\n\t.\n\t\"../second\" // Flinch's source\n)\nuse ../mine\n"; got != want {
		t.Errorf("got:\n%s", got)
	}
	write(t, file, "use .\n")
	if _, err := Workspace(dir, first); err == nil || read(file) != "use .\n" {
		t.Errorf("somebody else's go.work gives %v", err)
	}
}

func TestTheWayToTheEngineHoldsThroughALink(t *testing.T) {
	root := t.TempDir()
	source := engineAt(t, filepath.Join(root, "engine"))
	write(t, filepath.Join(root, "far/away/file"), "")
	if err := os.Symlink(filepath.Join(root, "far/away"), filepath.Join(root, "near")); err != nil {
		t.Skip(err)
	}
	must(Plugin(filepath.Join(root, "near/jump"), "", source, nil))
	if work := read(root, "near/jump/go.work"); !strings.Contains(work, filepath.ToSlash(source.Dir)) {
		t.Errorf("got:\n%s", work)
	}
}
