package plugintest_test

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

func Example() {
	pinch := plugins.Plugin{Name: "pinch", Simulate: func(r *sim.Rules) error {
		button := r.AddButton("pinch")
		r.AddController(func(w *sim.World, player sim.Entity, in sim.Input) {
			if in.Pressed.Has(button) {
				w.Hurt(sim.Hit{Target: player, Damage: 1})
			}
		})
		return nil
	}}

	t := &testing.T{} // a test has its own
	m := plugintest.New(t, "", pinch)
	m.Hold("pinch", 1)
	m.Hold("pinch", 1)
	fmt.Println(len(plugintest.Events[sim.Hit](m)), sim.Healths.Get(m, m.Player).Now)
	// Output: 2 98
}
