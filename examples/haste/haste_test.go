package haste

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

// expectFactors runs for half a second, hits a dummy, and compares the speed and the damage with the usual.
func expectFactors(t *testing.T, m *plugintest.Match, when string, speed, damage float32) {
	t.Helper()
	m.Input.Forward = sim.AxisOf(1)
	m.Run(0.5)
	dummy := m.Dummy(geom.V(50, 0, 0), 100)
	m.Hurt(sim.Hit{Target: dummy, By: m.Player, Damage: 10})
	body := sim.Bodies.Get(m, m.Player)
	gotSpeed := body.Velocity.Len() / body.Speed
	gotDamage := (100 - sim.Healths.Get(m, dummy).Now) / 10
	if geom.Abs(gotSpeed-speed) > 0.01 || gotDamage != damage {
		t.Errorf("%s, speed is times %g and damage times %g, want %g and %g", when, gotSpeed, gotDamage, speed, damage)
	}
}

func TestABoostEndsOnTimeAndCannotBeginAgainAtOnce(t *testing.T) {
	m := plugintest.New(t, "", Plugin())
	screen := m.Show()
	expectFactors(t, m, "at first", 1, 1)
	m.Hold("haste", 0)
	expectFactors(t, m, "in a boost", speedFactor, damageFactor)
	m.Run(4)
	m.Hold("haste", 0)
	expectFactors(t, m, "in the cooldown", 1, 1)
	if !slices.Contains(screen.Texts(), "CHARGING") {
		t.Errorf("in the cooldown the HUD says %q", screen.Texts())
	}
	m.Run(6)
	m.Hold("haste", 0)
	expectFactors(t, m, "in a second boost", speedFactor, damageFactor)
	m.Respawn(m.Player)
	expectFactors(t, m, "after a respawn", 1, 1)
}

func TestItIsDeterministic(t *testing.T) {
	plugintest.Check(t, "", func() []plugins.Plugin { return []plugins.Plugin{Plugin()} }, func(m *plugintest.Match) {
		m.Input.Forward = sim.AxisOf(1)
		m.Hold("haste", 5)
	})
}
