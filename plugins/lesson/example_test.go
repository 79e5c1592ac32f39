package lesson_test

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/plugins/lesson"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

// One entity makes a map a lesson, in which no hit leaves a mark.
func Example() {
	m := plugintest.New(&testing.T{}, `
		[[entity]]
		class = "lesson"
		at = [0, 0, -10]
		yaw = 180
	`, lesson.Plugin())
	m.Hurt(sim.Hit{Target: m.Player, Damage: 60})
	fmt.Println(sim.Healths.Get(m, m.Player).Now)
	// Output: 100
}
