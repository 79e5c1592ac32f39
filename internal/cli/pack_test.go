package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAModsMapPlaysByNameFromItsFolderAndFromItsPack(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"my mod/Maps/Pier.toml":       "box = [{at = [0, -1, 0], size = [9, 1, 9], material = 'adobe'}]\nentity = [{class = 'player', at = [0, 0, 0]}]",
		"my mod/materials/adobe.toml": "colour = '#a43'",
		"more/materials/adobe.toml":   "\nmetal = 2",
	} {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	type change struct{ Added, Removed []string }
	type listed struct{ Name, Note, Compression string }
	flinchJSON[change](t, "pack", "create", "mine.pack", "my mod", "--note", "by me", "--compression", "none")
	if got := flinchJSON[[]listed](t, "pack", "list", "mine.pack"); len(got) != 2 || got[0] != (listed{"Maps/Pier.toml", "by me", "none"}) {
		t.Errorf("got %v", got)
	}
	if got := flinchJSON[struct{ Kind, Title string }](t, "inspect", "mine.pack"); got.Kind != "pack" || got.Title != "my mod" {
		t.Errorf("got %v", got)
	}
	for range 2 {
		if got := flinchJSON[change](t, "pack", "create", "more/self.pack", "more"); len(got.Added) != 1 {
			t.Errorf("a pack within its folder took %q", got.Added)
		}
	}
	if _, stderr, _ := flinch(t, "pack", "create", "loose.pack", "my mod/Maps"); !strings.Contains(stderr, "no file in any of the folders") {
		t.Errorf("got %q", stderr)
	}
	for _, mod := range []string{"my mod", "mine.pack"} {
		if stdout, _, _ := flinch(t, "maps", "--mod", mod); !strings.Contains(stdout, "pier") || !strings.Contains(stdout, "plaza") {
			t.Errorf("got %q", stdout)
		}
		flinchJSON[match](t, "sim", "PIER", "--mod", mod, "--ticks", "1")
	}

	flinchJSON[change](t, "pack", "add", "mine.pack", "more/materials/adobe.toml")
	if _, stderr, _ := flinch(t, "inspect", "pier", "--mod", "mine.pack"); !strings.Contains(stderr, filepath.Join("mine.pack", "materials", "adobe.toml")+":2:") {
		t.Errorf("got %q", stderr)
	}
	flinchJSON[change](t, "pack", "remove", "mine.pack", "materials/adobe.toml")
	if _, stderr, _ := flinch(t, "inspect", "pier", "--mod", "mine.pack"); !strings.Contains(stderr, `unknown material "adobe"`) {
		t.Errorf("got %q", stderr)
	}
}
