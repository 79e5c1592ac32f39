package props

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

// wedge is 10 units each way, and far from its origin.
var wedge = fstest.MapFS{"models/wedge.obj": {Data: []byte("v 50 5 0\nv 60 5 0\nv 50 15 0\nv 50 5 10\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")}}

func TestAModelStandsOnItsPlaceAtItsSizeAndIsSolidUnlessItSaysNot(t *testing.T) {
	for keys, want := range map[string]float32{"height = 2": 2, "scale = 0.3": 3, "height = 2\nsolid = false": 0} {
		mod := plugins.Plugin{Name: "mod", Simulate: func(r *sim.Rules) error { r.Content = wedge; return nil }}
		m := plugintest.New(t, "[[entity]]\nclass = 'model'\nfile = 'Models/Wedge.obj'\nat = [0, 0, -9]\nyaw = 30\n"+keys, mod, Plugin())
		m.Show()
		m.Run(0)
		if top := m.Collision().Sweep(geom.Sweep{From: geom.V(0, 9, -9), To: geom.V(0, -1, -9)}, sim.Shots).At.Y; geom.Abs(top-want) > 0.02 {
			t.Errorf("with %q its top is at %g", keys, top)
		}
	}
}

func TestAModelThatCannotBeShownIsReportedWithItsLine(t *testing.T) {
	for want, keys := range map[string]map[string]string{
		`needs a "file"`: {}, "pass --mod": {"file": "gone.obj"}, `no clip "spin"`: {"file": "models/wedge.obj", "clip": "spin"},
		`unknown part "hat"`: {"file": "models/wedge.obj", "hide": "hat"},
		"not both":           {"file": "models/wedge.obj", "scale": "1", "height": "1"}, "true or false": {"solid": "rather"},
	} {
		rules := sim.NewRules()
		rules.Content = wedge
		if err := Plugin().Simulate(rules); err != nil {
			t.Fatal(err)
		}
		_, err := sim.NewWorld(rules, &maps.Map{Entities: []maps.Entity{{Class: "model", Keys: keys, Where: "m:4"}}}, 1)
		if got := fmt.Sprint(err); !strings.HasPrefix(got, "m:4: ") || !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestHiddenPartsTakeNoRoom(t *testing.T) {
	const tower = "v 0 0 0\nv 1 0 0\nv 0 1 1\nv 0 3 1\no base\nusemtl base\nf 1 2 3\no mast\nusemtl mast\nf 1 2 4\no flag\nusemtl flag\nf 1 3 4\n"
	mod := plugins.Plugin{Name: "mod", Simulate: func(r *sim.Rules) error { r.Content = fstest.MapFS{"tower.obj": {Data: []byte(tower)}}; return nil }}
	m := plugintest.New(t, "[[entity]]\nclass = 'model'\nfile = 'tower.obj'\nat = [0, 0, -9]\nhide = 'Mast, flag'", mod, Plugin())
	if top := m.Collision().Sweep(geom.Sweep{From: geom.V(0, 9, -9), To: geom.V(0, -1, -9)}, sim.Shots).At.Y; geom.Abs(top-1) > 0.02 {
		t.Errorf("its top is at %g", top)
	}
}

func TestAModelThatThisProcessNeverLoadedIsNotDrawn(t *testing.T) {
	ms := &modelSystem{}
	m := plugintest.New(t, "", plugins.Plugin{Name: "models", Draw: ms.draw, Simulate: func(r *sim.Rules) error {
		ms.simulate(r)
		return nil
	}})
	ms.placements.Set(m.World, m.Spawn(), placement{Exhibit: 1})
	screen := m.Show()
	m.Run(0)
	if drawn := len(screen.Scene.Objects); drawn > 0 {
		t.Errorf("%d objects are drawn", drawn)
	}
}
