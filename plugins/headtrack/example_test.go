package headtrack_test

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/headtrack"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

type stretch struct{}

func (stretch) Analyse(r facetrack.Reading) bool { return r.Pose.Down < -0.4 }

// A plugin that jumps when the player sits up tall, with a switch in the menu.
func Example() {
	var head plugins.HeadTracking
	on := true
	hop := plugins.Plugin{
		Name:     "hop",
		Uses:     []plugins.Need{plugins.Use(&head)},
		Settings: []plugins.Setting{plugins.Switch{Key: "on", Label: "Sitting up jumps", Value: &on}},
		Simulate: func(*sim.Rules) error {
			return head.AddGesture(plugins.Gesture{Name: "stretch", Analyser: stretch{}, Action: "jump", On: &on})
		},
	}
	plugintest.New(&testing.T{}, "", hop, headtrack.Plugin())
	fmt.Println("tracked:", head.Head().Tracked)
	// Output: tracked: false
}
