//go:build cgo

package window

import (
	"math"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/flinch-game/flinch/internal/client/input"
)

const (
	padControls = input.PadRightStickRight - input.PadA + 1

	activityThreshold = 0.35 // a stick or trigger beyond this is being pushed, not drifting
	triggerJitter     = 0.05 // of an axis that runs from -1 to 1
)

// pad is one of GLFW's joystick slots.
type pad struct {
	connected bool
	levels    [padControls]float32 // 0 to 1, from input.PadA onwards
	triggers  [2]trigger
}

// trigger treats an axis as released until it first moves. Some drivers report "half pulled" until the first event, and GLFW
// always does for a trigger that the mapping leaves out.
type trigger struct {
	first float32
	moved bool
}

func (t *trigger) level(axis float32) float32 {
	t.moved = t.moved || math.Abs(float64(axis-t.first)) > triggerJitter
	if !t.moved {
		return 0
	}
	return (axis + 1) / 2
}

// pads chooses the active gamepad, which is the last one to be touched.
type pads struct {
	slots  [glfw.JoystickLast + 1]pad
	active int
	inUse  bool // whether the active pad was touched after the last key; an idle pad may disconnect without being reported as lost
	lost   bool
}

func (p *pads) poll() {
	for slot := range p.slots {
		var state *glfw.GamepadState
		if joystick := glfw.Joystick(slot); joystick.IsGamepad() { // Asking for the state allocates, even of an empty slot.
			state = joystick.GetGamepadState()
		}
		p.observe(slot, state)
	}
}

// observe records a slot's state, which is nil if the slot holds no gamepad.
func (p *pads) observe(slot int, state *glfw.GamepadState) {
	before := p.slots[slot]
	if state == nil {
		if slot == p.active && p.inUse {
			p.lost, p.inUse = true, false
		}
		p.slots[slot] = pad{}
		return
	}
	p.slots[slot].read(state)
	if !p.slots[p.active].connected {
		p.active = slot
	}
	for i, level := range &p.slots[slot].levels {
		// It takes a fresh push to take over, or a spare pad lying on its stick would never let go.
		fresh := before.connected && before.levels[i] < activityThreshold
		if level >= activityThreshold && (fresh || slot == p.active) {
			p.active, p.inUse = slot, true
		}
	}
}

func (p *pad) read(state *glfw.GamepadState) {
	left, right := state.Axes[glfw.AxisLeftTrigger], state.Axes[glfw.AxisRightTrigger]
	if !p.connected {
		*p = pad{connected: true, triggers: [2]trigger{{first: left}, {first: right}}}
	}
	for button, action := range state.Buttons { // input lists the buttons in GLFW's order.
		p.levels[button] = float32(flag(action == glfw.Press))
	}
	p.set(input.PadLT, p.triggers[0].level(left))
	p.set(input.PadRT, p.triggers[1].level(right))
	p.setAxis(input.PadLeftStickLeft, input.PadLeftStickRight, state.Axes[glfw.AxisLeftX])
	p.setAxis(input.PadLeftStickUp, input.PadLeftStickDown, state.Axes[glfw.AxisLeftY])
	p.setAxis(input.PadRightStickLeft, input.PadRightStickRight, state.Axes[glfw.AxisRightX])
	p.setAxis(input.PadRightStickUp, input.PadRightStickDown, state.Axes[glfw.AxisRightY])
}

func (p *pad) set(control input.Control, level float32) { p.levels[control-input.PadA] = level }

func (p *pad) setAxis(negative, positive input.Control, axis float32) {
	p.set(negative, max(-axis, 0))
	p.set(positive, max(axis, 0))
}

// report writes the active pad's state into a frame. Gamepad input reaches every program at once, so it is ignored without
// the focus.
func (p *pads) report(frame *input.Raw, focused bool) {
	frame.PadLost, p.lost = p.lost, false
	frame.Pads = 0
	for slot := range p.slots {
		if p.slots[slot].connected {
			frame.Pads++
		}
	}
	for i, level := range &p.slots[p.active].levels {
		if !focused {
			level = 0
		}
		frame.Set(input.PadA+input.Control(i), level)
	}
}
