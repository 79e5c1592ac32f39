package audio_test

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/audio"
	"github.com/flinch-game/flinch/plugins/plugintest"
)

// A plugin brings a sound, and has it heard from the middle of the map.
func Example() {
	var sound plugins.Audio
	geiger := plugins.Plugin{
		Name: "geiger", Uses: []plugins.Need{plugins.Use(&sound)},
		Present: func(*plugins.Client) error {
			tick := make([]float32, plugins.SampleRate/8)
			tick[0], tick[1] = 0.8, -0.8
			return sound.AddSound(plugins.Sound{Name: "geiger", Samples: tick, Reach: 5, Cue: "ticking"})
		},
		Draw: func(*plugins.Frame) { sound.Loop(plugins.Voice{Sound: "geiger", At: geom.V(0, 1, 0)}) },
	}
	m := plugintest.New(&testing.T{}, "", geiger, audio.Plugin())
	screen := m.Show()
	m.Run(0.1)
	fmt.Println("warnings:", screen.Notices)
	// Output: warnings: []
}
