package reflections_test

import (
	"fmt"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/reflections"
	"github.com/flinch-game/flinch/scene"
)

// A material that a plugin makes for itself reflects the map once it has been through the facade.
func Example() {
	var materials plugins.Materials
	mine := plugins.Plugin{Name: "mine", Uses: []plugins.Need{plugins.Use(&materials)}}
	ordered, err := plugins.Resolve([]plugins.Plugin{mine, reflections.Plugin()})
	if err == nil {
		err = ordered[0].Present(&plugins.Client{Scene: &scene.Scene{}})
	}
	fmt.Println(materials.Finish("brass", scene.Plain()).Environment != 0, err)
	// Output: true <nil>
}
