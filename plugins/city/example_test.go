package city_test

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/plugins/city"
	"github.com/flinch-game/flinch/plugins/plugintest"
)

// A map asks for a city by an entity, and its streets and buildings are then solid like any brush.
func Example() {
	m := plugintest.New(&testing.T{}, `
		[[entity]]
		class = "city"
		at = [0, 0, -300]
		across = 2
		along = 2
		traffic = 0`, city.Plugin())
	fmt.Println("something is built:", m.Collision().Bounds().Max.Y > 3)
	// Output: something is built: true
}
