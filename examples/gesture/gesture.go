// Package gesture is an example: a move of the head that works an action.
package gesture

import (
	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// In face widths above the centre. The gap between them keeps a trembling head from jumping twice.
const begins, ends = 0.35, 0.2

// stretch is sitting up tall.
type stretch struct{ up bool }

func (s *stretch) Analyse(r facetrack.Reading) bool {
	height := -r.Pose.Down
	s.up = r.Found && (height > begins || s.up && height > ends)
	return s.up
}

// Plugin has the player jump by stretching their neck.
func Plugin() plugins.Plugin {
	var head plugins.HeadTracking
	on := true
	return plugins.Plugin{
		Name: "stretch", New: Plugin, Title: "Stretch", About: "jump by sitting up tall",
		Uses:     []plugins.Need{plugins.Use(&head)},
		Settings: []plugins.Setting{plugins.Switch{Key: "on", Label: "Sit up tall to jump", Value: &on}},
		Simulate: func(*sim.Rules) error {
			return head.AddGesture(plugins.Gesture{Name: "stretch", Analyser: &stretch{}, Action: "jump", On: &on})
		},
	}
}
