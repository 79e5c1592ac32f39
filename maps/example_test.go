package maps_test

import (
	"fmt"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/tomldoc"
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

// A class reads its own keys from the entity that it is asked to spawn.
func ExampleEntity() {
	turret := maps.Entity{Class: "turret", Keys: map[string]string{"barrels": "2", "asleep": "true", "range": "far"}}
	fmt.Println(turret.Integer("barrels", 1, 1, 8))
	fmt.Println(turret.Bool("asleep", false))
	fmt.Println(turret.Number("range", 25, 1, 100))
	// Output:
	// 2 <nil>
	// true <nil>
	// 25 "range" must be a number from 1 to 100
}

// A plugin's own format can hold solids and entities, spelt as in a map.
func ExampleReadFragment() {
	file, err := tomldoc.Parse("kiosk.toml", []byte(`
		rarity = 3

		[[box]]
		at = [0, 0, 0]
		size = [2, 3, 2]
		material = "wood"
	`))
	if err != nil {
		panic(err)
	}
	rarity := file.Integer("rarity", 1, 1, 10)
	kiosk, err := maps.ReadFragment(file, assets.Materials())
	fmt.Println(rarity, len(kiosk.Brushes), err)
	// Output: 3 1 <nil>
}
