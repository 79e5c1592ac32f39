package enemies_test

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

// Another plugin adds a kind of enemy, which maps can then ask for.
func Example() {
	var squad plugins.Enemies
	turret := plugins.Plugin{
		Name: "turret",
		Uses: []plugins.Need{plugins.Use(&squad)},
		Simulate: func(*sim.Rules) error {
			return squad.AddEnemy(plugins.EnemyKind{Name: "turret", Health: 50, Range: 25, WindUp: 1, Rest: 9, BoltSpeed: 12, Damage: 30})
		},
	}

	m := plugintest.New(&testing.T{}, `
		[[entity]]
		class = "turret"
		at = [0, 0, -10]
		yaw = 180
	`, enemies.Plugin(), turret)
	m.Run(6)
	fmt.Println(sim.Healths.Get(m, m.Player).Now)
	// Output: 70
}
