package input

import "github.com/flinch-game/flinch/internal/base/textedit"

const (
	repeatDelay    = 0.4 // seconds before a held direction first repeats
	repeatInterval = 0.1 // seconds between repeats

	directionCount = 4
)

// Nav is one frame of the menu's controls. They cannot be rebound, so that no binding can lock a player out of the menu.
type Nav struct {
	Up, Down, Left, Right bool // the arrows, WASD, the D-pad or the left stick; they repeat while held
	Confirm               bool // Enter, Space or A
	Back                  bool // Escape or B

	Typed  string // as in [Raw]
	Erase  bool   // X
	Finish bool   // Enter or Start, which end a text

	Click              bool // the left button went down
	PointerHeld        bool // the left button is down, as when dragging a slider
	PointerMoved       bool
	Scroll             int     // wheel steps; up is positive
	PointerX, PointerY float32 // framebuffer pixels from the top left

	ByHead   bool    // the head is the device in use
	Progress float32 // of the head's hold: up to 1 for Confirm, and down to -1 for Back
}

// Text returns what was typed, with an erasure for the pad's button.
func (n Nav) Text() string {
	if n.Erase {
		return n.Typed + string(textedit.Erase)
	}
	return n.Typed
}

var directionControls = [directionCount][]Control{
	{keyUp, 'W', PadUp, PadLeftStickUp},
	{keyDown, 'S', PadDown, PadLeftStickDown},
	{keyLeft, 'A', PadLeft, PadLeftStickLeft},
	{keyRight, 'D', PadRight, PadLeftStickRight},
}

// Nav returns this frame's menu controls.
func (m *Mapper) Nav() Nav { return m.nav }

func (m *Mapper) updateNav() {
	m.nav = Nav{
		Up: m.step(0), Down: m.step(1), Left: m.step(2), Right: m.step(3),
		Confirm:      m.anyJustPressed(keyEnter, keyKeypadEnter, keySpace, PadA),
		Back:         m.anyJustPressed(keyEscape, PadB),
		Typed:        m.raw.Typed,
		Erase:        m.justPressed(PadX),
		Finish:       m.anyJustPressed(keyEnter, keyKeypadEnter, PadStart),
		Click:        m.justPressed(MouseLeft),
		PointerHeld:  m.raw.held[MouseLeft] && !m.swallowed[MouseLeft],
		PointerMoved: m.raw.PointerMoved,
		Scroll:       int(m.raw.presses[WheelUp]) - int(m.raw.presses[WheelDown]),
		PointerX:     m.raw.PointerX,
		PointerY:     m.raw.PointerY,
	}
}

// step reports whether a direction was pressed this frame, or has been held long enough to repeat.
func (m *Mapper) step(direction int) bool {
	var justPressed, held bool
	for _, c := range directionControls[direction] {
		if m.dominant(c) && !m.swallowed[c] {
			justPressed = justPressed || m.justPressed(c)
			held = held || m.raw.held[c]
		}
	}
	wait := &m.repeatIn[direction]
	if justPressed || !held {
		*wait = repeatDelay
		return justPressed
	}
	*wait -= min(m.seconds, repeatInterval) // One stalled frame must not turn a tap into two.
	if *wait > 0 {
		return false
	}
	*wait += repeatInterval
	return true
}
