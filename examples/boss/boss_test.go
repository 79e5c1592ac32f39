package boss

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/app"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/attacks"
	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

const arena = `entity = [{class = "overseer", at = [0, 0, -16], yaw = 180}]`

func list() []plugins.Plugin { return []plugins.Plugin{attacks.Plugin(), enemies.Plugin(), Plugin()} }

// begin makes the player outlast the test, and returns the boss.
func begin(m *plugintest.Match) (boss sim.Entity) {
	sim.Healths.Set(m.World, m.Player, sim.Health{Now: 1e6, Max: 1e6})
	for e := range sim.Enemies.All(m) {
		boss = e
	}
	return boss
}

func TestItWalksBetweenItsPostsAndSummonsInEachNewPhase(t *testing.T) {
	plugintest.Check(t, arena, list, func(m *plugintest.Match) {
		boss := begin(m)
		var left, right float32
		for range 35 {
			m.Run(1)
			left = min(left, sim.Places.Get(m, boss).At.X)
			right = max(right, sim.Places.Get(m, boss).At.X)
		}
		if left > -6.5 || right < 6.5 || sim.Enemies.Count(m) != 1 {
			t.Errorf("it walked from %g to %g, among %d robots", left, right, sim.Enemies.Count(m))
		}
		for _, want := range []int{3, 5} {
			m.Hurt(sim.Hit{Target: boss, By: m.Player, Damage: 850})
			m.Run(8)
			if got := sim.Enemies.Count(m); got != want {
				t.Errorf("there are %d robots, want %d", got, want)
			}
		}
	})
}

func TestARemotePlayerSeesItsAttacksAndItsPhase(t *testing.T) {
	m := plugintest.New(t, arena, list()...)
	boss := begin(m)
	client := m.Connect()
	screen := client.Show()
	client.Run(4)
	m.Hurt(sim.Hit{Target: boss, By: m.Player, Damage: 850})
	client.Run(6)
	var seen []string
	for _, e := range plugintest.Events[plugins.AttackLaunch](client) {
		seen = append(seen, e.Attack)
	}
	if !slices.Contains(seen, "pincer") || !slices.Contains(seen, "summon") || sim.Enemies.Count(client) != 3 {
		t.Errorf("they saw %q, and %d robots", seen, sim.Enemies.Count(client))
	}
	if !slices.Contains(screen.Texts(), "PHASE 2") {
		t.Errorf("their HUD says %q", screen.Texts())
	}
}

func TestABotThatDodgesWinsAndOneThatStandsLoses(t *testing.T) {
	for bot, want := range map[string]string{"dodger": "won", "stander": "dead"} {
		var out, errors strings.Builder
		app.Run(t.Context(), strings.Fields("sim courtyard --ticks 10000 --json --bot "+bot), &out, &errors, stock.Plugins(Plugin())...)
		var result struct{ Outcome string }
		if err := json.Unmarshal([]byte(out.String()), &result); err != nil || result.Outcome != want {
			t.Errorf("%s: %s%s", bot, &out, &errors)
		}
	}
}
