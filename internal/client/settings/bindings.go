package settings

import (
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/internal/base/suggest"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/plugins"
)

// Binding is an action, with the controls that the player has given it.
type Binding struct {
	input.Action
	Label    string // empty if the menu does not list it
	defaults []input.Control
}

func action(name, label string, pad string, keys ...string) plugins.Action {
	return plugins.Action{Name: name, Label: label, Keys: keys, Pad: []string{pad}}
}

// leadingActions is how many of the engine's actions are listed before the plugins'.
const leadingActions = 3

// onlineActions do nothing without a server, so a plugin may have a use of its own for their keys.
var onlineActions = []string{"chat", "scoreboard"}

// ConsoleAction opens and closes the console.
const ConsoleAction = "toggle_console"

// newDefaults are default keys that were free in an earlier release, so a settings file or a plugin may have given them away.
var newDefaults = []struct {
	action     string
	key, spare input.Control
}{
	{"sidestep", input.KeyB, input.KeyLeftAlt},
	{ConsoleAction, input.KeyGrave, input.KeyF1},
}

var engineActions = []plugins.Action{
	action("lean_left", "Lean left", "PadLB", "Q"),
	action("lean_right", "Lean right", "PadRB", "E"),
	{Name: "duck", Label: "Duck", Keys: []string{"C", "LeftCtrl"}, Pad: []string{"PadB", "PadR3"}},
	action("forward", "Forward", "PadLeftStickUp", "W"),
	action("back", "Backward", "PadLeftStickDown", "S"),
	action("left", "Left", "PadLeftStickLeft", "A"),
	action("right", "Right", "PadLeftStickRight", "D"),
	action("jump", "Jump", "PadA", "Space"),
	action("sprint", "Sprint", "PadL3", "LeftShift"),
	action("sidestep", "Sidestep", "PadDown", "B"),
	action("sidestep_left", "Sidestep left", "PadLeft", "Z"),
	action("sidestep_right", "Sidestep right", "PadRight", "X"),
	action("look_up", "Look up", "PadRightStickUp", "Up"),
	action("look_down", "Look down", "PadRightStickDown", "Down"),
	action("look_left", "Look left", "PadRightStickLeft", "Left"),
	action("look_right", "Look right", "PadRightStickRight", "Right"),
	action("zoom", "Zoom", "PadLT", "MouseRight"),
	action("use", "Use", "PadY", "F"),
	action("menu", "Menu", "PadStart", "Escape"),
	{Name: "chat", Label: "Chat", Keys: []string{"T", "Enter"}},
	{Name: "scoreboard", Label: "Scoreboard", Keys: []string{"Tab"}},
	{Name: "screenshot", Label: "Screenshot", Keys: []string{"F12"}},
	{Name: "frame_times", Label: "Show frame times", Keys: []string{"F2"}},
	{Name: ConsoleAction, Label: "Console", Keys: []string{"Grave"}},
	{Name: "fullscreen", Keys: []string{"F11"}},
}

func (s *Settings) addActions(actions []plugins.Action) error {
	for _, a := range actions {
		if s.Binding(a.Name) != nil || !validKey.MatchString(a.Name) {
			return fmt.Errorf("action %q needs a name of its own, of lower-case letters, digits and _", a.Name)
		}
		controls, err := parseControls(slices.Concat(a.Keys, a.Pad))
		if err != nil {
			return fmt.Errorf("action %q: %w", a.Name, err)
		}
		b := &Binding{Action: input.Action{Name: a.Name}, Label: a.Label, defaults: controls}
		b.set(controls)
		s.Bindings = append(s.Bindings, b)
	}
	return nil
}

// yieldTakenKeys moves each of the newDefaults whose key another action has to its spare key, so that one key does not
// come to do both. It leaves alone the actions that the player has chosen keys for.
func (s *Settings) yieldTakenKeys(chosen []string) {
	for _, d := range newDefaults {
		if slices.Contains(chosen, d.action) {
			continue
		}
		b := s.Binding(d.action)
		b.Keys = nil
		for _, key := range [...]input.Control{d.key, d.spare} {
			if !slices.ContainsFunc(s.Bindings, func(other *Binding) bool { return slices.Contains(other.Keys, key) }) {
				b.Keys = []input.Control{key}
				break
			}
		}
	}
}

func parseControls(names []string) ([]input.Control, error) {
	controls := make([]input.Control, len(names))
	for i, name := range names {
		var err error
		controls[i], err = input.ParseControl(name)
		if err != nil {
			return nil, err
		}
	}
	return controls, nil
}

// Binding returns an action's binding, or nil if there is no such action.
func (s *Settings) Binding(action string) *Binding {
	if i := slices.IndexFunc(s.Bindings, func(b *Binding) bool { return b.Name == action }); i >= 0 {
		return s.Bindings[i]
	}
	return nil
}

// Rebind makes a control the action's only one on its device. Another action that had the control loses it, and is
// returned. If that would leave it with none, it gets the controls that were replaced.
func (s *Settings) Rebind(b *Binding, c input.Control) (previousOwner *Binding) {
	own := b.on(c.Device())
	for _, other := range s.Bindings {
		theirs := other.on(c.Device())
		if i := slices.Index(*theirs, c); i >= 0 && other != b {
			*theirs = slices.Delete(*theirs, i, i+1)
			previousOwner = other
			if len(*theirs) == 0 {
				*theirs = slices.DeleteFunc(slices.Clone(*own), func(old input.Control) bool { return old == c })
			}
		}
	}
	*own = []input.Control{c}
	return previousOwner
}

// Warnings returns what is allowed but most likely a mistake: a control with two
// actions, or an action in the file whose name is nearly that of a real one.
func (s *Settings) Warnings() (warnings []error) {
	var names []string
	owners := map[input.Control]string{}
	for _, b := range s.Bindings {
		names = append(names, b.Name)
		if slices.Contains(onlineActions, b.Name) {
			continue
		}
		for _, c := range slices.Concat(b.Keys, b.Pad) {
			if owner := owners[c]; owner != "" && owner != b.Name {
				warnings = append(warnings, fmt.Errorf("%s works both %q and %q: rebind one under Settings, Controls", c, owner, b.Name))
			}
			owners[c] = b.Name
		}
	}
	for _, stray := range s.unknownActions {
		if suggest.Nearest(stray, names) != "" {
			warnings = append(warnings, fmt.Errorf("%s: %w", s.path, suggest.Unknown("action", stray, names)))
		}
	}
	return warnings
}

// ResetBindings gives every action its default controls.
func (s *Settings) ResetBindings() {
	for _, b := range s.Bindings {
		b.set(b.defaults)
	}
	s.yieldTakenKeys(nil)
}

func (b *Binding) on(device input.Device) *[]input.Control {
	if device == input.Gamepad {
		return &b.Pad
	}
	return &b.Keys
}

func (b *Binding) set(controls []input.Control) {
	b.Keys, b.Pad = nil, nil
	for _, c := range controls {
		list := b.on(c.Device())
		*list = append(*list, c)
	}
}
