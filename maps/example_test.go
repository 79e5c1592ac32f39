package maps_test

import (
	"fmt"

	"github.com/flinch-game/flinch/maps"
)

func Example() {
	m, err := maps.Parse("yard.toml", []byte(`
		[[box]]
		at = [0, -1, 0]
		size = [20, 1, 20]
		material = "paving"

		[[entity]]
		class = "player"
		at = [0, 0, 5]
	`))
	if err != nil {
		panic(err)
	}
	fmt.Println(m.Title, m.Brushes[0].Material, m.Brushes[0].Shape.Bounds())
	fmt.Println(m.Entities[0].Class, m.Entities[0].Where)
	// Output:
	// yard paving {{-10 -1 -10} {10 0 10}}
	// player yard.toml:7
}
