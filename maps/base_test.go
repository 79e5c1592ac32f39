package maps_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/internal/content"
	"github.com/flinch-game/flinch/maps"
)

const ownStart = "entity = [{ class = 'player', at = [1, 0, 1] }]\n"

func TestAMapHasItsBasesSolidsAndLightAndThenItsOwn(t *testing.T) {
	base, err := maps.Load("pier")
	if err != nil {
		t.Fatal(err)
	}
	m, err := maps.Parse("mine", []byte("base = 'Pier'\nday_length = 0\nbox = [{ at = [0, 0, 0], size = [1, 1, 1] }]\n"+ownStart))
	if err != nil {
		t.Fatal(err)
	}
	own := len(base.Entities)
	if m.Base != "pier" || m.Title != "mine" || m.Hour != base.Hour || m.DayLength != 0 || len(m.Brushes) != len(base.Brushes)+1 {
		t.Errorf("%q on %q has %d brushes, at hour %g of a day of %g", m.Title, m.Base, len(m.Brushes), m.Hour, m.DayLength)
	}
	if len(m.Entities) != own+1 || !m.Entities[own-1].Inherited || m.Entities[own].Inherited {
		t.Errorf("it has %d entities, and its base %d", len(m.Entities), own)
	}
}

func TestABaseThatWillNotDoIsNamedWithItsLine(t *testing.T) {
	mod := fstest.MapFS{
		"maps/misspelt.toml":  {Data: []byte("\nbase = 'peir'\n" + ownStart)},
		"maps/loop.toml":      {Data: []byte("\nbase = 'loop'\n" + ownStart)},
		"maps/quake.toml":     {Data: []byte("\nbase = 'e1m1'\n" + ownStart)},
		"maps/e1m1.map":       {},
		"maps/startless.toml": {Data: []byte("base = 'pier'")},
	}
	for name, want := range map[string]string{
		"misspelt":  `misspelt.toml:2: unknown map "peir" (did you mean "pier"?)`,
		"loop":      "loop.toml:2: a map that is a base cannot have a base",
		"quake":     "quake.toml:2: the base must be a TOML map",
		"startless": "the map has no start",
	} {
		if _, err := maps.LoadFrom(content.Merge(mod, maps.Files()), name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
