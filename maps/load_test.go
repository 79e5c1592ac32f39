package maps

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/assets"
)

// loadBeside loads a map from a new folder that also holds some other files.
func loadBeside(t *testing.T, toml string, files map[string]string) (*Map, error) {
	t.Helper()
	root := filepath.Join(t.TempDir(), "my maps")
	files["m.toml"] = toml
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Load(filepath.Join(root, "m.toml"))
}

func TestMaterialsBesideAMapAddToTheBuiltInOnesAndReplaceThem(t *testing.T) {
	m, err := loadBeside(t, cube+"material = 'OLD brick'\n"+start, map[string]string{
		"Materials/Old Brick.toml": "roughness = 0.9", "Materials/chrome.toml": "glow = 2",
	})
	if err != nil {
		t.Fatal(err)
	}
	if own, chrome := m.Materials[m.Brushes[0].Material], m.Materials["chrome"]; own.Roughness != 0.9 || chrome.Glow != 2 || chrome.Metal != 0 {
		t.Errorf("got %+v and %+v", own, chrome)
	}
	if m.Materials["gold"].Metal != 1 || assets.Materials()["chrome"].Glow != 0 {
		t.Error("the built-in materials have changed")
	}
}

func TestABrokenMaterialStopsTheMapBesideIt(t *testing.T) {
	_, err := loadBeside(t, cube+start, map[string]string{"materials/brick.toml": "\nmetal = 2"})
	if want := filepath.Join("my maps", "materials", "brick.toml") + `:2: "metal" must be`; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestAMapsOwnMaterialIsSuggestedForAMisspeltOne(t *testing.T) {
	_, err := loadBeside(t, cube+"material = 'brik'\n"+start, map[string]string{"materials/brick.toml": ""})
	if err == nil || !strings.Contains(err.Error(), `m.toml:4: unknown material "brik" (did you mean "brick"?)`) {
		t.Errorf("got %v", err)
	}
}

func TestAFileNamedMaterialsIsPassedOver(t *testing.T) {
	if _, err := loadBeside(t, cube+start, map[string]string{"materials": "a shopping list"}); err != nil {
		t.Error(err)
	}
}
