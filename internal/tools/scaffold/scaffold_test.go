package scaffold

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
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
	_, err := Plugin(dir, Source{Checkout: "../../.."}, nil)
	mapErr := Map(filepath.Join(dir, "yard.toml"))
	left, _ := os.ReadDir(dir)
	if text, _ := os.ReadFile(filepath.Join(dir, "yard.toml")); err == nil || mapErr == nil || len(left) != 2 || string(text) != "mine" {
		t.Errorf("got %v and %v, with %v left", err, mapErr, left)
	}
	if _, err := Plugin(t.TempDir(), Source{Checkout: dir}, nil); err == nil || !strings.Contains(err.Error(), "not a checkout") {
		t.Errorf("got %v", err)
	}
}

func TestWithoutACheckoutAPluginRequiresTheProgramsVersion(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, version := range []string{"(devel)", "v1.2.0+dirty", "v0.0.0"} {
		if _, err := FindSource(version); err == nil {
			t.Errorf("%s is taken for a version that can be fetched", version)
		}
	}
	source, err := FindSource("v1.2.0")
	if err == nil {
		_, err = Plugin("jump", source, nil)
	}
	if mod, _ := os.ReadFile("jump/go.mod"); err != nil || !strings.HasSuffix(string(mod), module+" v1.2.0\n") {
		t.Errorf("got %v, and %s", err, mod)
	}
}
