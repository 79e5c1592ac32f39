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

// A class lets maps place something, and a judge ends the match: here, it is won by standing on a flag.
func ExampleRules_AddJudge() {
	type flag struct{}
	rules := sim.NewRules()
	flags := sim.Register[flag](rules, "example.flag")
	rules.AddClass(sim.Class{Name: "flag", Spawn: func(w *sim.World, from maps.Entity) error {
		e := w.Spawn()
		flags.Set(w, e, flag{})
		sim.Places.Set(w, e, sim.Place{At: from.At})
		return nil
	}})
	rules.AddJudge(func(w *sim.World, verdict sim.Outcome) sim.Outcome {
		for flag := range flags.All(w) {
			for player := range sim.Players.All(w) {
				if sim.Places.Get(w, player).At.Dist(sim.Places.Get(w, flag).At) < 1 {
					return sim.Won
				}
			}
		}
		return verdict
	})

	level, err := maps.Parse("race.toml", []byte(`
		box = [{at = [0, -1, 0], size = [40, 1, 40]}]
		entity = [{class = "player", at = [0, 0, 0]}, {class = "flag", at = [0, 0, -6]}]`))
	if err != nil {
		panic(err)
	}
	world, err := sim.NewWorld(rules, level, 1)
	if err != nil {
		panic(err)
	}
	world.Command(world.Join(), sim.Command{Forward: sim.AxisOf(1)})
	for range sim.Ticks(2) {
		world.Step()
	}
	fmt.Println(world.Match().Outcome == sim.Won)
	// Output: true
}
