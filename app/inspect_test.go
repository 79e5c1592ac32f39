package app_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFileInAFolderOfMaterialsIsInspectedAsOne(t *testing.T) {
	type report struct {
		Kind, Colour, Texture string
		Roughness             float32
	}
	folder := filepath.Join(t.TempDir(), "Materials")
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"old oak.TOML": "colour = '#048'\ntexture = 'planks'", "broken.toml": "\nmetal = 2"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(folder)
	if got := flinchJSON[report](t, "inspect", "old oak.TOML"); got != (report{"material", "#004488", "512x512", 0.6}) {
		t.Errorf("got %+v", got)
	}
	if _, stderr, status := flinch(t, "inspect", "broken.toml"); status != 1 || !strings.Contains(stderr, `broken.toml:2: "metal"`) {
		t.Errorf("got status %d and %q", status, stderr)
	}
	if got := flinchJSON[report](t, "inspect", "plaza"); got.Kind != "map" {
		t.Errorf("got %+v", got)
	}
}
