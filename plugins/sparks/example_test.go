package sparks_test

import (
	"fmt"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/sparks"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// A plugin's player side turns a frame's events into things to draw.
func Example() {
	frame := &plugins.Frame{
		Client: &plugins.Client{Scene: &scene.Scene{}},
		Events: []sim.Event{sim.Impact{At: geom.V(0, 1, -5), Normal: geom.V(0, 0, 1)}},
	}
	sparks.Plugin().Draw(frame)
	fmt.Println(len(frame.Scene.Glows) > 0)
	// Output: true
}
