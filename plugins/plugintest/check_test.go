package plugintest_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

// verdict is a test that notes its errors instead of failing.
type verdict struct {
	testing.TB
	errors string
}

func (v *verdict) Errorf(format string, args ...any) { v.errors += fmt.Sprintf(format, args...) }

func TestCheckTellsAForeignDieFromAHiddenCounter(t *testing.T) {
	for want, next := range map[string]func(w *sim.World, hidden *int) int{
		"":                  func(w *sim.World, _ *int) int { return w.Random().Int() },
		"not deterministic": func(*sim.World, *int) int { return rand.Int() },
		"does not survive":  func(_ *sim.World, hidden *int) int { *hidden++; return *hidden },
	} {
		list := func() []plugins.Plugin {
			var hidden int
			return []plugins.Plugin{{Name: "dice", Simulate: func(r *sim.Rules) error {
				rolls := sim.Register[int](r, "dice.roll")
				r.AddController(func(w *sim.World, player sim.Entity, _ sim.Input) { rolls.Set(w, player, next(w, &hidden)) })
				return nil
			}}}
		}
		v := &verdict{TB: t}
		plugintest.Check(v, "", list, func(m *plugintest.Match) { m.Run(1) })
		if !strings.HasPrefix(v.errors, want) || want == "" && v.errors != "" {
			t.Errorf("want %q, got %q", want, v.errors)
		}
	}
}

const skirmish = `entity = [{class = "rifleman", at = [0, 0, -12], yaw = 180}, {class = "pane", at = [0, 0, -5]}, {class = "health", at = [0, 0, -2]}]`

func TestTheStockPluginsPassTheCheckAndEachCanBeLeftOut(t *testing.T) {
	fight := func(m *plugintest.Match) {
		m.Input.Forward = sim.AxisOf(0.2)
		m.Hold("fire", 1)
		m.Run(4)
	}
	plugintest.Check(t, skirmish, func() []plugins.Plugin { return stock.Plugins() }, fight)
	for i := range stock.Plugins() {
		list := stock.Plugins()
		m := plugintest.New(t, "", append(list[:i], list[i+1:]...)...)
		screen := m.Show()
		m.Run(0.2)
		if len(screen.Notices) > 0 || !sim.Living(m, m.Player) {
			t.Errorf("without plugin %d: %q", i, screen.Notices)
		}
	}
}
