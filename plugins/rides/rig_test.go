package rides_test

import (
	"strings"
	"testing"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/attacks"
	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/plugins/glass"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/rides"
	"github.com/flinch-game/flinch/plugins/weapons"
	"github.com/flinch-game/flinch/sim"
)

const beat = sim.Tick(36) // at the default tempo

// Paths for tests.
const (
	standing = `{ class = "ride_start", at = [0, 0, 0], hold = 60, face = 0 }, { class = "ride_point", beat = 62, at = [0, 0, -1] }`
	covered  = `{ class = "ride_start", at = [0, 0, 0], hold = 20, cover = true }, { class = "ride_point", beat = 24, at = [0, 0, -4] }`
	straight = `{ class = "ride_start", at = [0, 0, 0] }, { class = "ride_point", beat = 20, at = [0, 0, -30] }`
	// winding climbs, swerves and stops.
	winding = `{ class = "ride_start", at = [0, 0, 0] }, { class = "ride_point", beat = 8, at = [4, 2, -10] },
		{ class = "ride_point", beat = 14, at = [-1, 0, -18], hold = 3 }, { class = "ride_point", beat = 24, at = [-6, 0, -24] }`
)

func list() []plugins.Plugin {
	return []plugins.Plugin{rides.Plugin(), attacks.Plugin(), enemies.Plugin(), weapons.Plugin(), glass.Plugin()}
}

func mapOf(entities ...string) string { return "entity = [\n" + strings.Join(entities, ",\n") + "]\n" }

func ride(t *testing.T, entities ...string) *plugintest.Match {
	t.Helper()
	return plugintest.New(t, mapOf(entities...), list()...)
}

// runTo plays up to a beat, and calls some functions after each tick.
func runTo(m *plugintest.Match, last sim.Tick, each ...func()) {
	for m.Tick() < last*beat {
		m.Run(0)
		for _, do := range each {
			do()
		}
	}
}

// hitTicks plays up to a beat, and returns the ticks in which the player was hit.
func hitTicks(m *plugintest.Match, last sim.Tick, each ...func()) (ticks []sim.Tick) {
	runTo(m, last, append(each, func() {
		if int(sim.Players.Get(m, m.Player).Score.HitsTaken) > len(ticks) {
			ticks = append(ticks, m.Tick())
		}
	})...)
	return ticks
}

func killAll(m *plugintest.Match) {
	for e := range sim.Enemies.All(m) {
		m.Hurt(sim.Hit{Target: e, By: m.Player, Damage: 1e4})
	}
}
