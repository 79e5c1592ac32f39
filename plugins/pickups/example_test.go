package pickups_test

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/plugins/pickups"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

// A hurt player runs over a health pickup.
func Example() {
	m := plugintest.New(&testing.T{}, `
		[[entity]]
		class = "health"
		at = [0, 0, -3]
		amount = 25
	`, pickups.Plugin())
	m.Hurt(sim.Hit{Target: m.Player, Damage: 60})
	m.Input.Forward = sim.AxisOf(1)
	m.Run(1)
	fmt.Println(sim.Healths.Get(m, m.Player).Now)
	// Output: 65
}
