package terrain_test

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/terrain"
	"github.com/flinch-game/flinch/sim"
)

// A map asks for hills by an entity, and the player starts on them.
func Example() {
	m := plugintest.New(&testing.T{}, `
		[[entity]]
		class = "terrain"
		at = [0, 0, 0]
		seed = 7
		size = 33
		width = 100
		height = 10`, terrain.Plugin())
	m.Run(0.5)
	fmt.Println("on the ground:", sim.Bodies.Get(m, m.Player).Grounded)
	// Output: on the ground: true
}
