package vehicles_test

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/vehicles"
	"github.com/flinch-game/flinch/sim"
)

// A map parks a car beside the player, who gets in.
func Example() {
	m := plugintest.New(&testing.T{}, `
		[[entity]]
		class = "coupe"
		at = [2, 0, 0]`, vehicles.Plugin())
	m.Hold("use", 0.1)
	fmt.Println("riding:", sim.VehicleOf(m, m.Player) != 0)
	// Output: riding: true
}
