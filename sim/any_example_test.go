package sim_test

import (
	"fmt"
	"reflect"

	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

// A plugin that reads its types from a file makes them at run time. Here, a counter rings once it reaches three.
func ExampleRules_RegisterAny() {
	counter := reflect.StructOf([]reflect.StructField{{Name: "Count", Type: reflect.TypeFor[int32](), Tag: `json:"count"`}})
	rules := sim.NewRules()
	counters := rules.RegisterAny("example.counter", counter)
	rules.DeclareAny("example.ring", counter)
	rules.AddSystem(func(w *sim.World) {
		for e := range counters.All(w) {
			value := counters.Get(w, e)
			count := value.Field(0)
			count.SetInt(count.Int() + 1)
			if count.Int() == 3 {
				w.Emit(sim.AnyEvent{Name: "example.ring", Fields: value.Interface()})
			}
		}
	})
	sim.On(rules, func(_ *sim.World, e sim.AnyEvent) { fmt.Printf("%s %+v\n", e.Name, e.Fields) })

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
	counters.Add(world, world.Join())
	for range 5 {
		world.Step()
	}
	// Output: example.ring {Count:3}
}
