package input

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

const frameSeconds = 1.0 / 60

// rig is a mapper with the usual bindings, and the devices that feed it.
type rig struct {
	*Mapper
	in Raw
}

func newRig() *rig {
	actions := []*Action{
		{Name: "forward", Keys: []Control{'W'}, Pad: []Control{PadLeftStickUp}},
		{Name: "right", Keys: []Control{'D'}, Pad: []Control{PadLeftStickRight}},
		{Name: "jump", Keys: []Control{keySpace}, Pad: []Control{PadA}},
		{Name: "fire", Keys: []Control{MouseLeft}, Pad: []Control{PadRT}},
		{Name: "duck", Keys: []Control{'C'}, Pad: []Control{PadB}, Toggle: true},
		{Name: "look_left", Keys: []Control{keyLeft}, Pad: []Control{PadRightStickLeft}},
		{Name: "look_right", Keys: []Control{keyRight}, Pad: []Control{PadRightStickRight}},
		{Name: "look_up", Keys: []Control{keyUp}, Pad: []Control{PadRightStickUp}},
		{Name: "look_down", Keys: []Control{keyDown}, Pad: []Control{PadRightStickDown}},
	}
	return &rig{Mapper: NewMapper(actions, &Tuning{MouseSensitivity: 1, StickSensitivity: 1, DeadZone: 0.2, AimAssist: 1})}
}

func (r *rig) frame() {
	r.Update(&r.in, frameSeconds)
	r.in.NextFrame()
}

// tap presses and releases a control within one frame.
func (r *rig) tap(c Control) {
	r.in.Press(c)
	r.in.Release(c)
	r.frame()
}

func (r *rig) expect(t *testing.T, action string, value float32, pressed bool) {
	t.Helper()
	if !near(r.Value(action), value) || r.Pressed(action) != pressed {
		t.Errorf("%s has value %v, pressed %v; want %v, %v", action, r.Value(action), r.Pressed(action), value, pressed)
	}
}

func near(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }

func TestAHeldKeyIsPressedOnceAndHeldUntilReleased(t *testing.T) {
	r := newRig()
	r.in.Press(keySpace)
	r.frame()
	r.expect(t, "jump", 1, true)
	r.expect(t, "undeclared", 0, false)
	r.frame()
	r.expect(t, "jump", 1, false)
	r.in.Release(keySpace)
	r.frame()
	r.expect(t, "jump", 0, false)
}

func TestATapShorterThanAFrameCountsForOneFrame(t *testing.T) {
	r := newRig()
	r.tap(MouseLeft)
	r.expect(t, "fire", 1, true)
	r.frame()
	r.expect(t, "fire", 0, false)
}

func TestAToggleStaysOnUntilPressedAgainOrCleared(t *testing.T) {
	for name, end := range map[string]func(*rig){
		"pressed again":   func(r *rig) { r.tap(PadB) },
		"cleared by name": func(r *rig) { r.Untoggle("duck") },
		"all cleared":     func(r *rig) { r.Untoggle() },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig()
			r.tap('C')
			r.frame()
			r.expect(t, "duck", 1, false)
			end(r)
			r.frame()
			r.expect(t, "duck", 0, false)
		})
	}
}

func TestBindingsCanBeEditedInPlace(t *testing.T) {
	r := newRig()
	r.actions[0].Keys = []Control{'I'}
	r.tap('W')
	r.expect(t, "forward", 0, false)
	r.tap('I')
	r.expect(t, "forward", 1, true)
}

func TestTheDeadZoneIsRoundAndKeepsTheDirection(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, y := rapid.Float32Range(0, 1).Draw(t, "x"), rapid.Float32Range(0, 1).Draw(t, "y")
		r := newRig()
		r.in.Set(PadLeftStickRight, x)
		r.in.Set(PadLeftStickUp, y)
		r.frame()
		right := r.Value("right")
		forward := r.Value("forward")
		tilt := length(right, forward)
		if (tilt > 0) != (length(x, y) > r.tuning.DeadZone) || tilt > 1.0001 || !near(right*y, forward*x) {
			t.Fatalf("the stick read %v, %v", right, forward)
		}
	})
}

func TestATriggerIsAnalogueAndDoesNotChatter(t *testing.T) {
	r := newRig()
	for _, step := range []struct {
		level, value float32
		pressed      bool
	}{{0.05, 0, false}, {0.55, 0.5, true}, {0.46, 0.4, false}, {0.55, 0.5, false}, {0, 0, false}, {1, 1, true}} {
		r.in.Set(PadRT, step.level)
		r.frame()
		r.expect(t, "fire", step.value, step.pressed)
	}
}

func TestTheButtonThatClosesAMenuDoesNothingElse(t *testing.T) {
	for c, action := range map[Control]string{keySpace: "jump", PadA: "jump", MouseLeft: "fire", PadRT: "fire", PadB: "duck"} {
		r := newRig()
		r.in.Press(c)
		r.frame()
		r.Swallow()
		r.Swallow() // Two states may change in one frame.
		for range 2 {
			r.expect(t, action, 0, false)
			if _, captured := r.Captured(); captured || r.Nav() != (Nav{}) {
				t.Errorf("swallowed %v was captured (%v) or navigates: %+v", c, captured, r.Nav())
			}
			r.frame()
		}
		r.in.Release(c)
		r.in.Press(c)
		r.frame()
		r.expect(t, action, 1, true)
	}
}

func TestASwallowedStickStillWalksButDoesNotScrollTheMenu(t *testing.T) {
	r := newRig()
	r.in.Press(PadLeftStickUp)
	r.frame()
	r.Swallow()
	for range 60 {
		r.frame()
		if r.Value("forward") != 1 || r.Nav().Up {
			t.Fatalf("forward is %v and the menu got %+v", r.Value("forward"), r.Nav())
		}
	}
}

func TestRebindingCapturesTheMainDirectionOfAStick(t *testing.T) {
	r := newRig()
	r.in.Set(PadLeftStickUp, 0.55)
	r.in.Set(PadLeftStickRight, 0.8)
	r.frame()
	if c, _ := r.Captured(); c != PadLeftStickRight {
		t.Errorf("captured %q", c)
	}
	r.frame()
	if c, ok := r.Captured(); ok {
		t.Errorf("captured %v while it was only held", c)
	}
}

func TestPromptsFollowTheDeviceInUse(t *testing.T) {
	r := newRig()
	for _, step := range []struct {
		what string
		do   func()
		want string
	}{
		{"a drifting stick", func() { r.in.Set(PadLeftStickUp, 0.3) }, "Left click"},
		{"a pad button", func() { r.in.Press(PadX) }, "RT"},
		{"a knock on the desk", func() { r.in.MouseX = 1 }, "RT"},
		{"the mouse", func() { r.in.MouseX = 20 }, "Left click"},
		{"a pushed stick", func() { r.in.Set(PadLeftStickUp, 0.9) }, "RT"},
		{"losing the pad", func() { r.in.PadLost = true; r.frame() }, "Left click"},
		{"plugging a pad in", func() { r.in.Pads = 1 }, "RT"},
		{"unplugging it untouched", func() { r.in.Pads = 0 }, "Left click"},
	} {
		step.do()
		r.frame()
		if got := r.Prompt("fire"); got != step.want {
			t.Errorf("after %s the prompt is %q, want %q", step.what, got, step.want)
		}
	}
	if got := r.Prompt("undeclared"); got != "" {
		t.Errorf("an unbound action prompts %q", got)
	}
}

func TestAHeldMenuDirectionRepeatsAfterAPause(t *testing.T) {
	r := newRig()
	r.in.Press(PadDown)
	var steps []int
	for frame := range 60 {
		r.frame()
		if r.Nav().Down {
			steps = append(steps, frame)
		}
	}
	if len(steps) != 7 || steps[0] != 0 || steps[1] < 23 {
		t.Errorf("the menu stepped on frames %v", steps)
	}
}

func TestEveryWheelStepInAFrameScrolls(t *testing.T) {
	r := newRig()
	r.in.Press(WheelDown)
	r.in.Release(WheelDown)
	r.tap(WheelDown)
	if got := r.Nav().Scroll; got != -2 {
		t.Errorf("scrolled by %d", got)
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	r := newRig()
	r.in.Press(PadRightStickLeft)
	if allocs := testing.AllocsPerRun(100, func() {
		r.tap('C')
		r.Value("forward")
		r.Look(Target{Yaw: 0.01, Radius: 0.05})
	}); allocs != 0 {
		t.Errorf("%v allocations a frame", allocs)
	}
}
