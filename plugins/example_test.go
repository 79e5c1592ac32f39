package plugins_test

import (
	"fmt"

	"github.com/flinch-game/flinch/plugins"
)

// Weather is a facade of a plugin's own.
type Weather interface{ Wind() float32 }

type breeze struct{}

func (breeze) Wind() float32 { return 3 }

// Two plugins meet through a facade, and the provider runs first.
func Example() {
	var weather Weather
	order, err := plugins.Resolve([]plugins.Plugin{
		{Name: "kites", Uses: []plugins.Need{plugins.Use(&weather)}},
		{Name: "breeze", Provides: []plugins.Offer{plugins.Provide[Weather](breeze{})}},
	})
	if err != nil {
		panic(err)
	}
	fmt.Println(order[0].Name, order[1].Name, weather.Wind())
	// Output: breeze kites 3
}
