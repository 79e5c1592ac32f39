package rides_test

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/rides"
	"github.com/flinch-game/flinch/sim"
)

// Two points make a ride. Ten beats take six seconds.
func Example() {
	m := plugintest.New(&testing.T{}, `
		entity = [
			{ class = "ride_start", at = [0, 0, 0] },
			{ class = "ride_point", beat = 10, at = [0, 0, -12] },
		]
	`, rides.Plugin())
	m.Run(6)
	fmt.Println(sim.Places.Get(m, m.Player).At, m.Match().Outcome == sim.Won)
	// Output: {0 0 -12} true
}
