package props_test

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/props"
	"github.com/flinch-game/flinch/plugins/weapons"
	"github.com/flinch-game/flinch/sim"
)

func start(t *testing.T, class string) *plugintest.Match {
	t.Helper()
	return plugintest.New(t, fmt.Sprintf("[[entity]]\nclass = %q\nat = [0, 0, -4]\n", class), props.Plugin(), weapons.Plugin())
}

// ahead returns how far in front of the start something stands, just over the floor.
func ahead(m *plugintest.Match) float32 {
	return -m.Collision().Sweep(geom.Sweep{From: geom.V(0, 0.3, 0), To: geom.V(0, 0.3, -99), Half: geom.V(5, 0, 0)}, sim.Shots).At.Z
}

func TestAPropRestsUntilItIsShotPushedOrBlasted(t *testing.T) {
	for _, class := range []string{"crate", "barrel"} {
		for name, c := range map[string]struct {
			act   func(*plugintest.Match)
			moves bool
		}{
			"left alone": {func(*plugintest.Match) {}, false},
			"shot": {func(m *plugintest.Match) {
				m.LookAt(geom.V(0, 0.4, -4))
				m.Hold("fire", 0.5)
			}, true},
			"pushed": {func(m *plugintest.Match) {
				m.Input.Forward = 127
				m.Run(2)
				m.Input.Forward = 0
			}, true},
			"blasted": {func(m *plugintest.Match) { m.Emit(plugins.Blast{At: geom.V(0, 1, -2.5), Radius: 4, Damage: 60}) }, true},
		} {
			m := start(t, class)
			m.Run(1)
			before := ahead(m)
			c.act(m)
			m.Run(2)
			if moved := ahead(m) - before; before > 3.7 || c.moves && (moved < 0.5 || moved > 30) || !c.moves && geom.Abs(moved) > 0.01 {
				t.Errorf("a %s %s went from %v by %v", class, name, before, moved)
			}
		}
	}
}

func TestACrateCanBeStoodOn(t *testing.T) {
	m := start(t, "crate")
	sim.Places.Get(m, m.Player).At = geom.V(0, 2, -4)
	m.Run(2)
	if geom.Abs(sim.Places.Get(m, m.Player).At.Y-0.9) > 0.02 {
		t.Errorf("the player is at %v", sim.Places.Get(m, m.Player).At)
	}
}

func TestARestoredSnapshotPutsAPropBack(t *testing.T) {
	m := start(t, "crate")
	m.Run(1)
	var saved sim.Snapshot
	m.Save(&saved)
	before := ahead(m)
	m.Emit(plugins.Blast{At: geom.V(0, 1, -2.5), Radius: 4})
	m.Run(1)
	m.Restore(&saved)
	m.Run(1)
	if geom.Abs(ahead(m)-before) > 0.01 {
		t.Errorf("it is at %v, and was at %v", ahead(m), before)
	}
}

func Example() {
	m := plugintest.New(&testing.T{}, "[[entity]]\nclass = 'crate'\nat = [0, 5, -4]\n", props.Plugin())
	m.Run(3)
	fmt.Println("it has fallen in the way:", ahead(m) < 4)
	// Output: it has fallen in the way: true
}
