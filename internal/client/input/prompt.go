package input

// Prompt returns the label of an action's first control on the device in use, or "" if it has none there.
// For "move" and "look" it names the stick or the mouse that does all of that, if one does.
func (m *Mapper) Prompt(action string) string {
	switch {
	case action == "move":
		return m.stickOf("forward", "back", "left", "right")
	case action == "look" && m.device != Gamepad:
		return "Mouse"
	case action == "look":
		return m.stickOf("look_up", "look_down", "look_left", "look_right")
	case m.first(action) == 0:
		return ""
	}
	return m.raw.Layout.Label(m.first(action))
}

// first returns an action's first control on the device in use, or the zero Control.
func (m *Mapper) first(action string) Control {
	a := m.find(action)
	controls := a.Keys
	if m.device == Gamepad {
		controls = a.Pad
	}
	if len(controls) == 0 {
		return 0
	}
	return controls[0]
}

// stickOf names the stick to which all the actions are bound, or returns "".
func (m *Mapper) stickOf(actions ...string) string {
	left, right := true, true
	for _, action := range actions {
		c := m.first(action)
		left = left && PadLeftStickUp <= c && c <= PadLeftStickRight
		right = right && PadRightStickUp <= c && c <= PadRightStickRight
	}
	switch {
	case left:
		return "Left stick"
	case right:
		return "Right stick"
	}
	return ""
}
