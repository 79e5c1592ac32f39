package headtrack

import "github.com/flinch-game/flinch/plugins"

var _ plugins.HeadPrompts = (*tracking)(nil)

// Prompt is part of [plugins.HeadPrompts].
func (t *tracking) Prompt(action string) string {
	switch {
	case !t.presence.inUse:
		return ""
	case action == "sidestep" && t.options.flick:
		return "Head flick"
	}
	for _, g := range t.gestures {
		if g.Action == action && g.Prompt != "" && (g.On == nil || *g.On) {
			return g.Prompt
		}
	}
	return stancePrompts[action]
}

var stancePrompts = map[string]string{"lean_left": "Head left", "lean_right": "Head right", "duck": "Head down"}
