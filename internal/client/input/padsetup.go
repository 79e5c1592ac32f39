package input

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
)

// PadStep is one control that a [PadSetup] asks for.
type PadStep struct {
	Control Control // for a stick's axis, the direction that is asked for
	output  string  // SDL's name for it
}

// PadSteps are in the order in which they are asked for. A and B come first, as they then control the setup itself.
var PadSteps = [...]PadStep{
	{PadA, "a"}, {PadB, "b"}, {PadX, "x"}, {PadY, "y"},
	{PadLB, "leftshoulder"}, {PadRB, "rightshoulder"}, {PadLT, "lefttrigger"}, {PadRT, "righttrigger"},
	{PadLeftStickRight, "leftx"}, {PadLeftStickDown, "lefty"}, {PadL3, "leftstick"},
	{PadRightStickRight, "rightx"}, {PadRightStickDown, "righty"}, {PadR3, "rightstick"},
	{PadUp, "dpup"}, {PadDown, "dpdown"}, {PadLeft, "dpleft"}, {PadRight, "dpright"},
	{PadBack, "back"}, {PadStart, "start"},
}

const (
	stepA = 0
	stepB = 1

	cancelSeconds = 2 // for which a button is held to cancel
)

// PadSetup makes a gamepad mapping for a joystick, by asking for each control in turn. Once A and B are known, A skips a
// control and B goes back one. After the last control comes a review, in which A accepts the mapping.
type PadSetup struct {
	Step      int     // an index of PadSteps, or its length during the review
	Taken     Control // what the last press is already mapped to, if it was refused for that
	Accepted  bool
	Cancelled bool

	joystick Joystick
	sources  [len(PadSteps)]source
	presses  pressDetector
}

// NewPadSetup begins with a joystick whose axes are at rest. A button that is held is ignored until it is released.
func NewPadSetup(j Joystick) *PadSetup {
	return &PadSetup{joystick: j, presses: newPressDetector(j)}
}

// Update reads one frame of the joystick's state.
func (s *PadSetup) Update(j Joystick, seconds float32) {
	s.joystick = j
	pressed := s.presses.update(j, s.asked(), s.rank, seconds)
	if s.Cancelling() >= 1 {
		s.Cancelled = true
	}
	if pressed.kind == noSource {
		return
	}
	s.Taken = 0
	switch owner := s.ownerOf(pressed); {
	case owner == stepA && s.CanSkip():
		s.Next()
	case owner == stepB:
		s.Previous()
	case s.Reviewing():
	case owner >= 0:
		s.Taken = PadSteps[owner].Control
	case s.rank(pressed) > 0:
		s.bind(pressed)
	}
}

// asked returns the control of this step, or the zero Control during the review.
func (s *PadSetup) asked() Control {
	if s.Reviewing() {
		return 0
	}
	return PadSteps[s.Step].Control
}

// ownerOf returns the step to which a source is already mapped, or -1.
func (s *PadSetup) ownerOf(pressed source) int {
	return slices.IndexFunc(s.sources[:], pressed.overlaps)
}

// rank says how well a source suits this step, or is 0 if it cannot serve. One movement may trigger several sources: many
// triggers report a button too, and a stick tilts as it is clicked.
func (s *PadSetup) rank(pressed source) int {
	analogue := s.asked().isStick() || s.asked().isTrigger()
	switch owner := s.ownerOf(pressed); {
	case owner == stepA, owner == stepB: // They control the setup, whatever else moves with them.
		return 3
	case owner >= 0, s.asked().isStick() && !pressed.isAxis():
		return 0
	case pressed.isAxis() == analogue:
		return 2
	}
	return 1
}

func (s *PadSetup) bind(pressed source) {
	switch {
	case s.asked().isStick():
		pressed.kind = fullAxisSource
	case pressed.isAxis() && !s.asked().isTrigger():
		pressed.kind = halfAxisSource // GLFW ignores the inversion of a full axis that is mapped to a button.
	}
	s.sources[s.Step] = pressed
	s.moveTo(s.Step + 1)
}

func (s *PadSetup) moveTo(step int) {
	s.Step = step
	s.Taken = 0
	clear(s.sources[step:])
	s.presses.reset()
}

// Reviewing reports whether every control has been asked for.
func (s *PadSetup) Reviewing() bool { return s.Step == len(PadSteps) }

// CanSkip is false for A and B, which the menus need.
func (s *PadSetup) CanSkip() bool { return s.Step > stepB }

// Next skips the control if it can, or accepts the mapping during the review.
func (s *PadSetup) Next() {
	if s.Reviewing() {
		s.Accepted = true
	} else if s.CanSkip() {
		s.moveTo(s.Step + 1)
	}
}

// Previous asks for the last control again.
func (s *PadSetup) Previous() { s.moveTo(max(s.Step-1, 0)) }

// Holding reports whether something is pressed that will act once it is released.
func (s *PadSetup) Holding() bool {
	return !s.Reviewing() && s.presses.held.kind != noSource && s.rank(s.presses.held) > 0
}

// Cancelling rises from 0 to 1 while B is held, or any button until B is known.
func (s *PadSetup) Cancelling() float32 {
	held := s.presses.held
	if s.ownerOf(held) == stepB && s.CanSkip() || held.kind == buttonSource && !s.CanSkip() {
		return s.presses.heldSeconds / cancelSeconds
	}
	return 0
}

// Read returns whether a control has been mapped, and where it is: from 0 to 1, or from -1 for a stick's axis.
func (s *PadSetup) Read(c Control) (value float32, mapped bool) {
	step := slices.IndexFunc(PadSteps[:], func(step PadStep) bool { return step.Control == c })
	switch {
	case step < 0 || s.sources[step].kind == noSource:
		return 0, false
	case c.isStick():
		return s.sources[step].position(s.joystick), true
	}
	return s.sources[step].level(s.joystick), true
}

// Mapping returns a line of gamecontrollerdb.txt.
func (s *PadSetup) Mapping() string {
	name := cleanPadName(strings.ReplaceAll(s.joystick.Name, ",", " "))
	fields := []string{s.joystick.GUID, cmp.Or(name, "Gamepad")}
	for step, bound := range &s.sources {
		if bound.kind != noSource {
			fields = append(fields, PadSteps[step].output+":"+bound.String())
		}
	}
	if platform := platformNames[runtime.GOOS]; platform != "" {
		fields = append(fields, "platform:"+platform)
	}
	return strings.Join(fields, ",") + ","
}
