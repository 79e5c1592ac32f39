package waves_test

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/waves"
	"github.com/flinch-game/flinch/sim"
)

// One gate makes a map endless.
func Example() {
	m := plugintest.New(&testing.T{}, `
		[[entity]]
		class = "gate"
		at = [0, 0, -15]
		yaw = 180
	`, waves.Plugin(), enemies.Plugin())
	m.Run(7)
	fmt.Println("wave", m.Match().Stage(), "has", sim.Enemies.Count(m), "robot so far")
	// Output: wave 1 has 1 robot so far
}
