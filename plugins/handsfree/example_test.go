package handsfree_test

import (
	"fmt"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/handsfree"
)

// A program for a kiosk can change the default, so that every ride is hands-free.
func ExamplePlugin() {
	plugin := handsfree.Plugin()
	for _, setting := range plugin.Access {
		if choice, ok := setting.(plugins.Choice); ok && choice.Key == "mode" {
			*choice.Value = "rides"
			fmt.Println(choice.Options)
		}
	}
	// Output: [auto rides always off]
}
