package states

import (
	"slices"

	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/client/settings"
)

// replayControls are the bindings of a video player. The last four are the spectator's actions, rebound so that they do
// not clash.
var replayControls = []struct {
	action, prompt string
	controls       []string
}{
	{"replay_pause", "Pause", []string{"Space", "P", "PadA"}},
	{"replay_back", "", []string{"Left", "PadLeft"}},
	{"replay_on", "Seek", []string{"Right", "PadRight"}},
	{"replay_slower", "", []string{"Down", "Minus", "WheelDown", "PadDown"}},
	{"replay_faster", "Speed", []string{"Up", "Equals", "WheelUp", "PadUp"}},
	{"replay_start", "Start", []string{"Home", "PadBack"}},
	{"replay_hide", "Hide", []string{"H", "PadB"}},
	{"zoom", "Camera", []string{"C", "MouseRight", "PadX"}},
	{"fire", "Player", []string{"Tab", "PadRT"}},
	{"duck", "", []string{"Q", "LeftCtrl", "PadLB"}},
	{"jump", "Height", []string{"E", "PadRB"}},
}

// replayActions returns the replay's own actions, and the player's actions without the controls that the replay has
// taken.
func replayActions(bindings []*settings.Binding) (actions []*input.Action) {
	var taken []input.Control
	for _, own := range replayControls {
		action := &input.Action{Name: own.action}
		for _, name := range own.controls {
			control, _ := input.ParseControl(name) // a test has tried them
			taken = append(taken, control)
			if control.Device() == input.Gamepad {
				action.Pad = append(action.Pad, control)
			} else {
				action.Keys = append(action.Keys, control)
			}
		}
		actions = append(actions, action)
	}
	left := func(controls []input.Control) []input.Control {
		return slices.DeleteFunc(slices.Clone(controls), func(c input.Control) bool { return slices.Contains(taken, c) })
	}
	for _, b := range bindings {
		// Without a control for use, nobody is invited into a vehicle, or taught to drive it.
		if b.Name != "use" && !slices.ContainsFunc(actions, func(a *input.Action) bool { return a.Name == b.Name }) {
			actions = append(actions, &input.Action{Name: b.Name, Keys: left(b.Keys), Pad: left(b.Pad)})
		}
	}
	return actions
}
