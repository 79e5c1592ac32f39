package reflections_test

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/reflections"
	"github.com/flinch-game/flinch/scene"
)

// A material that a plugin makes for itself reflects the map once it has been through the facade.
func Example() {
	var materials plugins.Materials
	mine := plugins.Plugin{Name: "mine", Uses: []plugins.Need{plugins.Use(&materials)}}
	plugintest.New(&testing.T{}, "", mine, reflections.Plugin()).Show()
	fmt.Println(materials.Finish("brass", scene.Plain()).Environment != 0)
	// Output: true
}
