package input

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

const (
	maxDeadZone     = 0.5
	stickFullTilt   = 0.95 // worn sticks never quite reach 1
	triggerDeadZone = 0.1
	minMouseMotion  = 3 // counts in a frame that are more than a knock on the desk
)

// Action is something that a player can do, and the controls that do it.
type Action struct {
	Name      string
	Keys, Pad []Control
	Toggle    bool // a press turns it on and the next turns it off, instead of its being held
}

// Tuning is how the player likes the devices to respond.
type Tuning struct {
	MouseSensitivity float32 // a multiplier, 1 by default
	StickSensitivity float32 // a multiplier, 1 by default
	DeadZone         float32 // the radius within which a stick is at rest, 0 to 0.5
	AimAssist        float32 // 0 to 1
	InvertLook       bool
}

// Mapper reads the devices through the player's bindings. Its answers describe the frame of the last Update.
type Mapper struct {
	// InMenu keeps the toggles as they are, since the same controls then mean something else.
	InMenu bool
	// Typing keeps the keys that type from doing anything else.
	Typing bool
	// Silent are keys that type nothing, and so still act while Typing, as the one that closes the console does.
	Silent []Control
	// Muted leaves menu controls and typing, and has every action but those of Unmuted read as released.
	Muted   bool
	Unmuted []string

	actions []*Action
	tuning  *Tuning

	raw       Raw
	seconds   float32
	device    Device
	swallowed [controlCount]bool
	latched   map[string]bool // toggles that are on
	// These are the actions that are held through Hold, in the last frame, this one and the next.
	wasHeld, held, toHold []string

	keyTurnSeconds float32 // how long keys have been turning the view
	nav            Nav
	repeatIn       [directionCount]float32 // seconds until a held menu direction repeats
	swallowHead    bool                    // whether Swallow has been called since the head was last read
}

// NewMapper returns a mapper that reads the actions and the tuning afresh each frame, so they can be edited in place.
func NewMapper(actions []*Action, tuning *Tuning) *Mapper {
	return &Mapper{actions: actions, tuning: tuning, latched: make(map[string]bool)}
}

// TakeOver goes on from the last frame of another mapper, so that the device in use stays the same.
func (m *Mapper) TakeOver(old *Mapper) {
	m.raw = old.raw
	m.device = old.device
	m.Typing = old.Typing
}

// Update reads one frame of input, which lasted the given time.
func (m *Mapper) Update(raw *Raw, seconds float32) {
	if m.raw.PadLost { // This is a frame late, so that whoever handles the loss can still ask what was in use.
		m.device = Keyboard
	}
	if raw.Pads > m.raw.Pads { // Whoever has a pad and has touched nothing yet must be told its buttons.
		m.device = Gamepad
	} else if raw.Pads == 0 && m.raw.Pads > 0 && !raw.PadLost {
		m.device = Keyboard
	}
	m.raw = *raw
	m.seconds = seconds
	if m.Typing {
		m.raw.muteLetters(m.Silent)
	}
	m.wasHeld, m.held, m.toHold = m.held, m.toHold, m.wasHeld[:0]
	if raw.pointsOrTypes() {
		m.device = Keyboard
	}
	for c := range controlCount {
		if m.justPressed(c) {
			m.device = c.Device()
		}
		if m.justPressed(c) || !m.engaged(c) {
			m.swallowed[c] = false
		}
	}
	m.flipToggles()
	m.updateKeyTurn()
	m.updateNav()
}

// Value returns how far an action is held, from 0 to 1. Sticks and triggers give the values between.
// A tap shorter than a frame reads 1 for that frame, and a toggle reads 1 until it is pressed again.
func (m *Mapper) Value(action string) float32 {
	a := m.find(action)
	switch {
	case m.isMuted(action):
		return 0
	case slices.Contains(m.held, action):
		return 1
	case !a.Toggle:
		return max(m.strongest(a.Keys), m.strongest(a.Pad))
	case m.latched[action]:
		return 1
	default:
		return 0
	}
}

// Pressed reports whether one of an action's controls went down this frame.
func (m *Mapper) Pressed(action string) bool {
	if m.isMuted(action) {
		return false
	}
	return m.pressed(m.find(action)) || slices.Contains(m.held, action) && !slices.Contains(m.wasHeld, action)
}

func (m *Mapper) isMuted(action string) bool { return m.Muted && !slices.Contains(m.Unmuted, action) }

// Hold holds an action through the next frame, whatever its controls do. It flips no toggle.
func (m *Mapper) Hold(action string) { m.toHold = append(m.toHold, action) }

// Untoggle turns off the named toggles, or all of them if none is named.
func (m *Mapper) Untoggle(actions ...string) {
	if len(actions) == 0 {
		clear(m.latched)
	}
	for _, action := range actions {
		delete(m.latched, action)
	}
}

// Swallow ignores everything that is held now until it is released, and takes back this frame's presses, so that the
// button that closes a menu does not also fire, jump or flip a toggle. Sticks keep working for Value and Look.
func (m *Mapper) Swallow() {
	m.flipToggles() // A second flip undoes the one in Update.
	clear(m.raw.presses[:])
	m.wasHeld = append(m.wasHeld, m.held...)
	for c := range controlCount {
		m.swallowed[c] = m.engaged(c)
	}
	m.nav = Nav{PointerX: m.raw.PointerX, PointerY: m.raw.PointerY, ByHead: m.nav.ByHead}
	m.swallowHead = true
}

// Captured returns a control that went down this frame, for rebinding.
func (m *Mapper) Captured() (Control, bool) {
	for c := range controlCount {
		if m.justPressed(c) && m.dominant(c) {
			return c, true
		}
	}
	return 0, false
}

// Device returns the device that was used or plugged in last. A drifting stick does not count as use.
func (m *Mapper) Device() Device { return m.device }

// find returns an action with no controls for a name that nobody declared, as when its plugin is left out.
func (m *Mapper) find(name string) Action {
	for _, a := range m.actions {
		if a.Name == name {
			return *a
		}
	}
	return Action{}
}

func (m *Mapper) flipToggles() {
	for _, a := range m.actions {
		switch {
		case !a.Toggle:
			delete(m.latched, a.Name)
		case m.pressed(*a) && !m.InMenu:
			m.latched[a.Name] = !m.latched[a.Name]
		}
	}
}

func (m *Mapper) pressed(a Action) bool {
	return m.anyJustPressed(a.Keys...) || m.anyJustPressed(a.Pad...)
}

func (m *Mapper) justPressed(c Control) bool { return m.raw.presses[c] > 0 }

func (m *Mapper) anyJustPressed(controls ...Control) bool {
	for _, c := range controls {
		if m.justPressed(c) {
			return true
		}
	}
	return false
}

// engaged reports whether the player has yet to let go of a control.
func (m *Mapper) engaged(c Control) bool {
	return m.raw.held[c] || c.isTrigger() && m.raw.levels[c] > triggerDeadZone
}

func (m *Mapper) strongest(controls []Control) float32 {
	var peak float32
	for _, c := range controls {
		peak = max(peak, m.level(c))
	}
	return peak
}

func (m *Mapper) level(c Control) float32 {
	level := m.raw.levels[c]
	switch {
	case m.justPressed(c) && !m.raw.held[c]:
		return 1
	case c.isStick():
		// The dead zone is a circle, so that it shortens the push and never bends it towards an axis.
		tilt := length(m.stick(c))
		if tilt == 0 {
			return 0
		}
		return min(level/tilt, 1) * geom.InverseLerp(geom.Clamp(m.tuning.DeadZone, 0, maxDeadZone), stickFullTilt, tilt)
	case m.swallowed[c]:
		return 0
	case c.isTrigger():
		return geom.InverseLerp(triggerDeadZone, 1, level)
	default:
		return level
	}
}

// stick returns the position of the stick that c is a direction of.
func (m *Mapper) stick(c Control) (right, up float32) {
	l := &m.raw.levels
	if c >= PadRightStickUp {
		return l[PadRightStickRight] - l[PadRightStickLeft], l[PadRightStickUp] - l[PadRightStickDown]
	}
	return l[PadLeftStickRight] - l[PadLeftStickLeft], l[PadLeftStickUp] - l[PadLeftStickDown]
}

// dominant is false only for the weaker direction of a stick that is pushed diagonally.
func (m *Mapper) dominant(c Control) bool {
	if !c.isStick() {
		return true
	}
	right, up := m.stick(c)
	return m.raw.levels[c] >= max(right, -right, up, -up)
}

func length(x, y float32) float32 { return float32(math.Sqrt(float64(x*x + y*y))) }
