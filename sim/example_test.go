package sim_test

import (
	"fmt"

	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

// A new component and a system make a poison that takes a point of health a tick.
func Example() {
	type poison struct{ Damage float32 }
	rules := sim.NewRules()
	poisons := sim.Register[poison](rules, "example.poison")
	rules.AddSystem(func(w *sim.World) {
		for e, p := range poisons.All(w) {
			w.Hurt(sim.Hit{Target: e, Damage: p.Damage})
		}
	})

	level, err := maps.Parse("floor.toml", []byte(`
		box = [{at = [0, -1, 0], size = [20, 1, 20]}]
		entity = [{class = "player", at = [0, 0, 0]}]`))
	if err != nil {
		panic(err)
	}
	world, err := sim.NewWorld(rules, level, 1)
	if err != nil {
		panic(err)
	}
	player := world.Join()
	poisons.Set(world, player, poison{Damage: 1})
	for range sim.Ticks(0.5) {
		world.Step()
	}
	fmt.Println(sim.Healths.Get(world, player).Now)
	// Output: 70
}
