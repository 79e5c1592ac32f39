package avatars_test

import (
	"fmt"

	"github.com/flinch-game/flinch/plugins/avatars"
)

// It only draws, and has no part in the rules.
func Example() {
	plugin := avatars.Plugin()
	fmt.Println(plugin.Name, plugin.Simulate == nil)
	// Output: avatars true
}
