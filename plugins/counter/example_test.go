package counter_test

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/counter"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

// Any plugin can mark a bolt, and the player can then send it back.
func Example() {
	m := plugintest.New(&testing.T{}, "", counter.Plugin())
	shooter := m.Dummy(geom.V(0, 0, -10), 200)
	m.Launch(sim.Aim{Shooter: shooter, Target: m.Player, From: geom.V(0, 1.5, -9), Flight: sim.Ticks(1), Damage: 20, Marked: true})
	m.Run(0.8)
	m.Hold("return_bolt", 1)
	fmt.Println("the shooter has", sim.Healths.Get(m, shooter).Now, "health left")
	// Output: the shooter has 50 health left
}
