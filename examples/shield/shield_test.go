package shield

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

func TestItTakesDamageFirstAndRechargesAfterAPause(t *testing.T) {
	m := plugintest.New(t, "", Plugin())
	screen := m.Show()
	for _, step := range []struct {
		damage, seconds, health float32
		gauge                   string
	}{{30, 2, 100, "20"}, {30, 2, 90, "0"}, {0, 4, 90, "50"}} {
		m.Hurt(sim.Hit{Target: m.Player, Damage: step.damage})
		m.Run(step.seconds)
		if health := sim.Healths.Get(m, m.Player).Now; health != step.health || !slices.Contains(screen.Texts(), step.gauge) {
			t.Errorf("after %+v the health is %g, and the HUD says %q", step, health, screen.Texts())
		}
	}
}

func TestARemotePlayerSeesTheirOwnGauge(t *testing.T) {
	m := plugintest.New(t, "", Plugin())
	m.SetMode(sim.Coop, 0)
	guest := m.Connect()
	screen := guest.Show()
	m.Hurt(sim.Hit{Target: guest.Player, Damage: 15})
	guest.Run(0.5)
	if !slices.Contains(screen.Texts(), "35") {
		t.Errorf("the HUD says %q", screen.Texts())
	}
}

func TestItIsDeterministic(t *testing.T) {
	plugintest.Check(t, "", func() []plugins.Plugin { return []plugins.Plugin{Plugin()} }, func(m *plugintest.Match) {
		m.Hurt(sim.Hit{Target: m.Player, Damage: 70})
		m.Run(5)
	})
}
