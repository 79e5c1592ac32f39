package input

import (
	"regexp"
	"strconv"
)

// Joystick is a device as its driver reports it, before any gamepad mapping.
type Joystick struct {
	ID            int // new each time that it is plugged in
	GUID, Name    string
	Mapped        bool // whether it works as a gamepad
	OtherFirmware bool // whether its mapping is that of another firmware version

	// The state of a mapped device is read only while it is being mapped again.
	Buttons []bool
	Axes    []float32 // -1 to 1
	Hats    []uint8   // a bit for each of up, right, down and left
}

// Is reports whether another frame's joystick is the same device.
func (j Joystick) Is(other Joystick) bool { return j.ID == other.ID }

// On Linux, GLFW lists every readable device that has an absolute axis.
var otherDevices = regexp.MustCompile(`(?i)touch ?(pad|screen)|track ?pad|mouse|keyboard|tablet|stylus|\b(pen|led)\b|(consumer|system) control`)

// NeedsMapping reports whether the device seems to be a gamepad, but does not work as one.
func (j Joystick) NeedsMapping() bool {
	steers := len(j.Axes) >= 2 || len(j.Hats) > 0
	return !j.Mapped && steers && len(j.Buttons) >= 2 && !otherDevices.MatchString(j.Name)
}

type sourceKind int

const (
	noSource sourceKind = iota
	buttonSource
	hatSource
	halfAxisSource // from the middle to one end
	fullAxisSource // from one end to the other
)

// source is the part of a joystick that a mapping gives to one control of a gamepad.
type source struct {
	kind     sourceKind
	index    int
	hatBit   uint8
	negative bool // whether an axis is pushed towards -1
}

func (s source) isAxis() bool { return s.kind == halfAxisSource || s.kind == fullAxisSource }

// level returns how far the source is pushed, from 0 to 1.
func (s source) level(j Joystick) float32 {
	switch {
	case s.kind == buttonSource && j.Buttons[s.index], s.kind == hatSource && j.Hats[s.index]&s.hatBit != 0:
		return 1
	case s.kind == halfAxisSource:
		return max(s.position(j), 0)
	case s.kind == fullAxisSource:
		return (s.position(j) + 1) / 2
	}
	return 0
}

// position returns where an axis is, with 1 at the end that it is pushed towards.
func (s source) position(j Joystick) float32 {
	if s.negative {
		return -j.Axes[s.index]
	}
	return j.Axes[s.index]
}

// overlaps reports whether moving one source also moves the other.
func (s source) overlaps(other source) bool {
	wholeAxis := s.kind == fullAxisSource || other.kind == fullAxisSource
	return s == other || s.isAxis() && other.isAxis() && s.index == other.index && wholeAxis
}

// String formats the source as SDL does.
func (s source) String() string {
	index := strconv.Itoa(s.index)
	switch {
	case s.kind == buttonSource:
		return "b" + index
	case s.kind == hatSource:
		return "h" + index + "." + strconv.Itoa(int(s.hatBit))
	case s.kind == halfAxisSource && s.negative:
		return "-a" + index
	case s.kind == halfAxisSource:
		return "+a" + index
	case s.negative:
		return "a" + index + "~"
	}
	return "a" + index
}
