package effects_test

import (
	"fmt"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/effects"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// A plugin's player side turns a frame's events into things to draw.
func Example() {
	plugin, client := effects.Plugin(), &plugins.Client{Scene: &scene.Scene{}}
	if err := plugin.Present(client); err != nil {
		fmt.Println(err)
	}
	hit := sim.Hit{At: geom.V(0, 1, -9)}
	plugin.Draw(&plugins.Frame{Client: client, Comfort: plugins.Comfort{Flashes: true}, Events: []sim.Event{hit}})
	fmt.Println(len(client.Scene.Particles) > 0, len(client.Scene.Lights))
	// Output: true 1
}
