package enemy

import (
	"testing"

	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

func TestTwoImpsClimbOutOfAHeavyAndShoot(t *testing.T) {
	m := plugintest.New(t, `entity = [{class = "heavy", at = [0, 0, -7], yaw = 180}]`, Plugin(), enemies.Plugin())
	for heavy := range sim.Enemies.All(m) {
		m.Hurt(sim.Hit{Target: heavy, By: m.Player, Damage: 1e4})
		break
	}
	m.Run(8)
	if count, shots := sim.Enemies.Count(m), len(plugintest.Events[sim.Launch](m)); count != 2 || shots == 0 {
		t.Errorf("%d enemies fired %d shots", count, shots)
	}
}
