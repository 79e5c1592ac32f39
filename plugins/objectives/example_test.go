package objectives_test

import (
	"fmt"

	"github.com/flinch-game/flinch/plugins/objectives"
)

// It only draws, and has no part in the rules.
func Example() {
	plugin := objectives.Plugin()
	fmt.Println(plugin.Name, plugin.Simulate == nil)
	// Output: objectives true
}
