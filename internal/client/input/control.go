package input

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Device is something that a player steers with.
type Device int

// The keyboard and the mouse count as one device, since they are used together.
const (
	Keyboard Device = iota
	Gamepad
	Head // which has no controls, and so takes the keyboard's prompts
)

// Control is a key, mouse button, wheel step, pad button, trigger or stick direction. The zero Control is none of
// them. Its number may change between versions, so files hold its name.
type Control uint16

// Keys are numbered as GLFW numbers them: by their place on a US keyboard, the printable ones as in ASCII.
// These are the ones that this package refers to; [ParseControl] and [Key] reach the rest.
const (
	keySpace       Control = ' '
	keyWorld2      Control = 162
	keyEscape      Control = 256
	keyEnter       Control = 257
	keyBackspace   Control = 259
	keyRight       Control = 262
	keyLeft        Control = 263
	keyDown        Control = 264
	keyUp          Control = 265
	keyKeypad0     Control = 320
	keyKeypadEnter Control = 335
	keyMenu        Control = 348

	functionKeys = 25
)

// The keys that other packages refer to.
const (
	KeyB       Control = 'B'
	KeyGrave   Control = '`'
	KeyF1      Control = 290
	KeyLeftAlt Control = 342
)

// The controls of the mouse and the gamepad.
const (
	MouseLeft Control = keyMenu + 1 + iota
	MouseRight
	MouseMiddle
	Mouse4
	Mouse5
	Mouse6
	Mouse7
	Mouse8
	WheelUp
	WheelDown

	PadA
	PadB
	PadX
	PadY
	PadLB
	PadRB
	PadBack
	PadStart
	PadGuide
	PadL3
	PadR3
	PadUp
	PadRight
	PadDown
	PadLeft
	PadLT
	PadRT
	PadLeftStickUp
	PadLeftStickDown
	PadLeftStickLeft
	PadLeftStickRight
	PadRightStickUp
	PadRightStickDown
	PadRightStickLeft
	PadRightStickRight

	controlCount
)

// controlName is a control's name in files, and its label on the screen where that differs.
type controlName struct{ name, label string }

var controlNames = nameControls()

func nameControls() [controlCount]controlName {
	all := [controlCount]controlName{
		keySpace: {"Space", ""}, '\'': {"Apostrophe", "'"}, ',': {"Comma", ","}, '-': {"Minus", "-"},
		'.': {"Period", "."}, '/': {"Slash", "/"}, ';': {"Semicolon", ";"}, '=': {"Equals", "="},
		'[': {"LeftBracket", "["}, '\\': {"Backslash", `\`}, ']': {"RightBracket", "]"}, '`': {"Grave", "`"},
		161: {"World1", "World 1"}, keyWorld2: {"World2", "World 2"},

		keyEscape: {"Escape", "Esc"}, keyEnter: {"Enter", ""}, 258: {"Tab", ""}, keyBackspace: {"Backspace", ""},
		260: {"Insert", "Ins"}, 261: {"Delete", "Del"},
		keyRight: {"Right", ""}, keyLeft: {"Left", ""}, keyDown: {"Down", ""}, keyUp: {"Up", ""},
		266: {"PageUp", "Page up"}, 267: {"PageDown", "Page down"}, 268: {"Home", ""}, 269: {"End", ""},
		280: {"CapsLock", "Caps lock"}, 281: {"ScrollLock", "Scroll lock"}, 282: {"NumLock", "Num lock"},
		283: {"PrintScreen", "Print screen"}, 284: {"Pause", ""},

		330: {"KeypadDecimal", "Num ."}, 331: {"KeypadDivide", "Num /"}, 332: {"KeypadMultiply", "Num *"},
		333: {"KeypadSubtract", "Num -"}, 334: {"KeypadAdd", "Num +"}, keyKeypadEnter: {"KeypadEnter", "Num Enter"},
		336: {"KeypadEquals", "Num ="},

		340: {"LeftShift", "Shift"}, 341: {"LeftCtrl", "Ctrl"}, KeyLeftAlt: {"LeftAlt", "Alt"}, 343: {"LeftSuper", "Super"},
		344: {"RightShift", "Right Shift"}, 345: {"RightCtrl", "Right Ctrl"}, 346: {"RightAlt", "Right Alt"},
		347: {"RightSuper", "Right Super"}, keyMenu: {"Menu", ""},

		MouseLeft: {"MouseLeft", "Left click"}, MouseRight: {"MouseRight", "Right click"},
		MouseMiddle: {"MouseMiddle", "Middle click"},
		WheelUp:     {"WheelUp", "Wheel up"}, WheelDown: {"WheelDown", "Wheel down"},

		PadA: {"PadA", "A"}, PadB: {"PadB", "B"}, PadX: {"PadX", "X"}, PadY: {"PadY", "Y"},
		PadLB: {"PadLB", "LB"}, PadRB: {"PadRB", "RB"}, PadLT: {"PadLT", "LT"}, PadRT: {"PadRT", "RT"},
		PadL3: {"PadL3", "L3"}, PadR3: {"PadR3", "R3"},
		PadBack: {"PadBack", "Back"}, PadStart: {"PadStart", "Start"}, PadGuide: {"PadGuide", "Guide"},
		PadUp: {"PadUp", "D-pad up"}, PadDown: {"PadDown", "D-pad down"},
		PadLeft: {"PadLeft", "D-pad left"}, PadRight: {"PadRight", "D-pad right"},
		PadLeftStickUp: {"PadLeftStickUp", "LS up"}, PadLeftStickDown: {"PadLeftStickDown", "LS down"},
		PadLeftStickLeft: {"PadLeftStickLeft", "LS left"}, PadLeftStickRight: {"PadLeftStickRight", "LS right"},
		PadRightStickUp: {"PadRightStickUp", "RS up"}, PadRightStickDown: {"PadRightStickDown", "RS down"},
		PadRightStickLeft: {"PadRightStickLeft", "RS left"}, PadRightStickRight: {"PadRightStickRight", "RS right"},
	}
	for letter := 'A'; letter <= 'Z'; letter++ {
		all[letter].name = string(letter)
	}
	for n := range Control(10) {
		digit := strconv.Itoa(int(n))
		all['0'+n].name = digit
		all[keyKeypad0+n] = controlName{"Keypad" + digit, "Num " + digit}
	}
	for n := range Control(functionKeys) {
		all[KeyF1+n].name = "F" + strconv.Itoa(int(n)+1)
	}
	for button := Mouse4; button <= Mouse8; button++ {
		number := strconv.Itoa(int(button-MouseLeft) + 1)
		all[button] = controlName{"Mouse" + number, "Mouse " + number}
	}
	return all
}

// Key returns the key that has the given GLFW key code, if there is one.
func Key(code int) (Control, bool) {
	if code < 0 || code > int(keyMenu) || controlNames[code].name == "" {
		return 0, false
	}
	return Control(code), true
}

// ParseControl returns the control that has the given name, in any letter case.
func ParseControl(name string) (Control, error) {
	for c, s := range &controlNames {
		if s.name != "" && strings.EqualFold(s.name, name) {
			return Control(c), nil
		}
	}
	if near := nearestName(name); near != "" {
		return 0, fmt.Errorf("unknown key or button %q (did you mean %q?)", name, near)
	}
	return 0, fmt.Errorf(`unknown key or button %q (names look like "W", "Space", "MouseLeft" and "PadA")`, name)
}

// nearestName guesses what was meant, or returns "". Labels count too, since they are what the player has seen.
func nearestName(typed string) string {
	typed = strings.ToLower(typed)
	best, bestDistance := "", len(typed)/3+2
	for _, s := range &controlNames {
		for _, known := range [...]string{s.name, s.label} {
			if known == "" {
				continue
			}
			distance := levenshtein.ComputeDistance(typed, strings.ToLower(known))
			if distance < min(bestDistance, len(typed)) {
				best, bestDistance = s.name, distance
			}
		}
	}
	return best
}

// String returns the name that [ParseControl] reads.
func (c Control) String() string { return controlNames[c].name }

// Device returns the device that the control is on.
func (c Control) Device() Device {
	if c >= PadA {
		return Gamepad
	}
	return Keyboard
}

// MarshalText writes the control's name.
func (c Control) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a name as [ParseControl] does.
func (c *Control) UnmarshalText(name []byte) error {
	parsed, err := ParseControl(string(name))
	if err != nil {
		return err
	}
	*c = parsed
	return nil
}

func (c Control) isTrigger() bool { return c == PadLT || c == PadRT }
func (c Control) isStick() bool   { return c >= PadLeftStickUp }
