package loop

import (
	"testing"

	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins/city"
)

func TestAMapIsLaidFromItsPicturesAndTilesAlone(t *testing.T) {
	m := &maps.Map{Entities: []maps.Entity{{Keys: map[string]string{"heightmap": `..\Land\Hills.PNG`}}}, Stamps: []maps.Stamp{{}}}
	for file, want := range map[string]bool{
		"land/hills.png": true, "My Mod/Land/hills.png": true, "tiles/park.toml": true,
		"lowland/hills.png": false, "materials/brick.png": false, "materials/tiles/a.toml": false,
	} {
		if isGeneratedFrom(m, file, city.Plugin().ContentKinds) != want {
			t.Errorf("%s: want %t", file, want)
		}
	}
}

func TestAMapIsGeneratedFromItsBaseAndNoOtherMap(t *testing.T) {
	m := &maps.Map{Base: "yard"}
	if !isGeneratedFrom(m, "maps/Yard.toml", nil) || isGeneratedFrom(m, "maps/dock.toml", nil) {
		t.Error("saving its base must restart the match, and saving another map must not")
	}
}
