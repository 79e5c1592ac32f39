package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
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

func TestWeaponsAndEnemiesAreInspectedEachOnItsOwn(t *testing.T) {
	const enemy = "health = 5\nrange = 9\nwind_up = 1\nbolt_speed = 9\ndamage = 7\nrules = 'rifleman.fcl'"
	t.Chdir(t.TempDir())
	if err := os.CopyFS("mine", fstest.MapFS{
		"Weapons/Axe.toml": {Data: []byte("damage = 7\ninterval = 1\nmagazine = 1")}, "Weapons/carbine.toml": {Data: []byte("\ndamage = -1")},
		"enemies/imp.toml": {Data: []byte(enemy)}, "enemies/crate.toml": {Data: []byte(enemy)},
	}); err != nil {
		t.Fatal(err)
	}
	type report struct {
		Kind, Name string
		Values     struct{ Damage float32 }
	}
	for file, want := range map[string]string{"mine/Weapons/Axe.toml": "weapon axe", "mine/enemies/imp.toml": "enemy imp"} {
		if got := flinchJSON[report](t, "inspect", file); got.Kind+" "+got.Name != want || got.Values.Damage != 7 {
			t.Errorf("got %+v", got)
		}
	}
	for file, want := range map[string]string{
		"mine/Weapons/carbine.toml": `:2: "damage"`, "mine/enemies/crate.toml": ": there is another entity class", "mine/enemies/heavy.toml": ": ",
	} {
		if _, stderr, status := flinch(t, "inspect", file); status != 1 || !strings.Contains(stderr, filepath.FromSlash(file)+want) {
			t.Errorf("got status %d and %q", status, stderr)
		}
	}
}

func TestATileIsCheckedEvenIfNoCityWouldUseIt(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.CopyFS("mine", fstest.MapFS{"tiles/den.toml": {Data: []byte("weight = 0\nentity = [{class = 'crat', at = [0, 0, 0]}]")}}); err != nil {
		t.Fatal(err)
	}
	if _, stderr, status := flinch(t, "inspect", "mine/tiles/den.toml"); status != 1 || !strings.Contains(stderr, `den.toml:2: unknown class "crat"`) {
		t.Errorf("got status %d and %q", status, stderr)
	}
}

func TestACityStandsOnAClearingIfItComesFirst(t *testing.T) {
	const city, start = "{class = 'city', at = [0, 0.2, 0], across = 1, along = 1, sea = false},", "{class = 'player', at = [0, 0, 0]}"
	const land = "{class = 'terrain', at = [0, 50, 0], size = 33, width = 400}, {class = 'clearing', at = [0, 0, 0], radius = 150},"
	t.Chdir(t.TempDir())
	for entities, want := range map[string]string{
		city + land: "", land + city: "the city must come before the terrain",
		land + "{class = 'tile', name = 'park', at = [0, 0, 0]},": "there is no city",
	} {
		if err := os.WriteFile("m.toml", []byte("entity = ["+entities+start+"]"), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, stderr, _ := flinch(t, "inspect", "m.toml"); !strings.Contains(stderr, want) || want == "" && stderr != "" {
			t.Errorf("got %q, want %q", stderr, want)
		}
	}
}

func TestAFileThatIsNoMapIsNotBlamedForBeingABadOne(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", fstest.MapFS{"van.toml": {Data: []byte("mass = 900")}, "view.png": {Data: []byte("\x89PNG\r\n")}}); err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{"van.toml": "known by its folder", "view.png": "view.png is not a map, a model"} {
		if _, stderr, status := flinch(t, "inspect", file); status != 1 || !strings.Contains(stderr, want) {
			t.Errorf("got status %d and %q", status, stderr)
		}
	}
}
