//go:build cgo

package window

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/flinch-game/flinch/internal/client/input"
)

func atRest() *glfw.GamepadState {
	var state glfw.GamepadState
	state.Axes[glfw.AxisLeftTrigger], state.Axes[glfw.AxisRightTrigger] = -1, -1
	return &state
}

func pressing(button glfw.GamepadButton) *glfw.GamepadState {
	state := atRest()
	state.Buttons[button] = glfw.Press
	return state
}

func pushing(axis glfw.GamepadAxis, value float32) *glfw.GamepadState {
	state := atRest()
	state.Axes[axis] = value
	return state
}

// frame shows the pads one state for each slot, and returns what they report with the name of the control pressed.
func frame(p *pads, states ...*glfw.GamepadState) (raw input.Raw, pressed string) {
	for slot, state := range states {
		p.observe(slot, state)
	}
	p.report(&raw, true)
	mapper := input.NewMapper(nil, &input.Tuning{})
	mapper.Update(&raw, 0)
	control, _ := mapper.Captured()
	return raw, control.String()
}

func TestEachPartOfAPadHasItsOwnName(t *testing.T) {
	for want, state := range map[string]*glfw.GamepadState{
		"PadA": pressing(glfw.ButtonA), "PadB": pressing(glfw.ButtonB), "PadX": pressing(glfw.ButtonX), "PadY": pressing(glfw.ButtonY),
		"PadLB": pressing(glfw.ButtonLeftBumper), "PadRB": pressing(glfw.ButtonRightBumper),
		"PadBack": pressing(glfw.ButtonBack), "PadStart": pressing(glfw.ButtonStart),
		"PadL3": pressing(glfw.ButtonLeftThumb), "PadR3": pressing(glfw.ButtonRightThumb),
		"PadUp": pressing(glfw.ButtonDpadUp), "PadDown": pressing(glfw.ButtonDpadDown),
		"PadLeft": pressing(glfw.ButtonDpadLeft), "PadRight": pressing(glfw.ButtonDpadRight),
		"PadLT": pushing(glfw.AxisLeftTrigger, 1), "PadRT": pushing(glfw.AxisRightTrigger, 1),
		"PadLeftStickUp": pushing(glfw.AxisLeftY, -1), "PadLeftStickRight": pushing(glfw.AxisLeftX, 1),
		"PadRightStickDown": pushing(glfw.AxisRightY, 1), "PadRightStickLeft": pushing(glfw.AxisRightX, -1),
	} {
		var p pads
		frame(&p, atRest())
		if _, got := frame(&p, state); got != want {
			t.Errorf("%s reads as %q", want, got)
		}
	}
}

func TestKeysAreNumberedAsInGLFW(t *testing.T) {
	for key, want := range map[glfw.Key]string{
		glfw.KeyW: "W", glfw.Key0: "0", glfw.KeyGraveAccent: "Grave", glfw.KeyWorld2: "World2", glfw.KeyEscape: "Escape",
		glfw.KeyDelete: "Delete", glfw.KeyUp: "Up", glfw.KeyEnd: "End", glfw.KeyPause: "Pause", glfw.KeyF25: "F25",
		glfw.KeyKP9: "Keypad9", glfw.KeyKPEnter: "KeypadEnter", glfw.KeyLeftControl: "LeftCtrl", glfw.KeyLast: "Menu",
	} {
		if got, _ := input.Key(int(key)); got.String() != want {
			t.Errorf("%s reads as %q", want, got)
		}
	}
}

func TestATriggerThatRestsHalfPulledFiresOnlyOnceItMoves(t *testing.T) {
	var p pads
	for range 2 {
		if _, got := frame(&p, pushing(glfw.AxisRightTrigger, 0)); got != "" {
			t.Fatalf("an untouched pad pressed %s", got)
		}
	}
	if _, got := frame(&p, pushing(glfw.AxisRightTrigger, 1)); got != "PadRT" {
		t.Errorf("the pulled trigger reads as %q", got)
	}
}

func TestTheLastPadTouchedSteers(t *testing.T) {
	var p pads
	lyingOnItsStick := pushing(glfw.AxisLeftX, 1)
	frame(&p, lyingOnItsStick, atRest())
	if raw, got := frame(&p, lyingOnItsStick, pressing(glfw.ButtonA)); got != "PadA" || raw.Pads != 2 {
		t.Errorf("read %q from %d pads", got, raw.Pads)
	}
	if _, got := frame(&p, lyingOnItsStick, atRest()); got != "" {
		t.Errorf("the spare pad took over with %s", got)
	}
}

func TestOnlyThePadInUseIsMissed(t *testing.T) {
	var p pads
	frame(&p, atRest(), atRest(), atRest())
	if raw, _ := frame(&p, nil, atRest(), atRest()); raw.PadLost {
		t.Error("a pad that was never touched was missed")
	}
	if raw, _ := frame(&p, nil, atRest(), pressing(glfw.ButtonA)); raw.PadLost {
		t.Error("changing pads counted as losing one")
	}
	if raw, got := frame(&p, nil, atRest(), nil); !raw.PadLost || got != "" {
		t.Errorf("after the pad in use went, lost is %v and %q is pressed", raw.PadLost, got)
	}
	if raw, _ := frame(&p, nil, atRest(), nil); raw.PadLost {
		t.Error("the loss was reported twice")
	}
}
