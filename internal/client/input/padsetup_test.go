package input

import (
	"strings"
	"testing"
)

// setupRig is a joystick with two axes that rest in the middle, one at -1, one at 1, and a hat.
type setupRig struct {
	*PadSetup
	j Joystick
}

func newSetupRig() *setupRig {
	j := Joystick{GUID: guid, Name: "Odd, pad", Buttons: make([]bool, 6), Axes: []float32{0, 0, -1, 1}, Hats: []uint8{0}}
	r := &setupRig{NewPadSetup(j), j}
	r.frames(1)
	return r
}

func (r *setupRig) frames(n int) {
	for range n {
		r.Update(r.j, 1.0/60)
	}
}

func (r *setupRig) button(i int, down bool) {
	r.j.Buttons[i] = down
	r.frames(1)
}

func (r *setupRig) tap(buttons ...int) {
	for _, i := range buttons {
		r.button(i, true)
		r.button(i, false)
		r.frames(1)
	}
}

func (r *setupRig) move(axis int, path ...float32) {
	for _, r.j.Axes[axis] = range path {
		r.frames(1)
	}
}

func (r *setupRig) hat(path ...uint8) {
	for _, r.j.Hats[0] = range path {
		r.frames(1)
	}
}

// skipTo maps A and B, and then skips with A.
func (r *setupRig) skipTo(c Control) {
	r.tap(0, 1)
	for range PadSteps {
		if r.asked() != c {
			r.tap(0)
		}
	}
}

func TestEachKindOfSourceIsMappedAsSDLSpellsIt(t *testing.T) {
	for _, c := range []struct {
		why   string
		asked Control
		act   func(*setupRig)
		want  string
	}{
		{"a button", PadX, func(r *setupRig) { r.tap(4) }, "x:b4"},
		{"a trigger", PadLT, func(r *setupRig) { r.move(2, 0, 1, 0, -1) }, "lefttrigger:a2"},
		{"a reversed trigger", PadLT, func(r *setupRig) { r.move(3, 0, -1, 0, 1) }, "lefttrigger:a3~"},
		{"a digital trigger", PadLT, func(r *setupRig) { r.tap(5) }, "lefttrigger:b5"},
		{"half of a shared axis", PadRT, func(r *setupRig) { r.move(1, -1, 0) }, "righttrigger:-a1"},
		{"a trigger first read in the middle", PadLT, func(r *setupRig) { r.move(1, -0.9, -0.5, 0, 0.5, 1, 0.5, 0, -1) }, "lefttrigger:a1"},
		{"a trigger that is a button too", PadLT, func(r *setupRig) {
			r.button(5, true)
			r.move(2, 1, -0.8, -1)
			r.button(5, false)
		}, "lefttrigger:a2"},
		{"a stick that springs past the middle", PadLeftStickRight, func(r *setupRig) { r.move(0, 1, 0, -0.7, 0) }, "leftx:a0"},
		{"a reversed stick", PadLeftStickDown, func(r *setupRig) { r.move(1, -1, 0) }, "lefty:a1~"},
		{"a stick pushed at a slant", PadLeftStickDown, func(r *setupRig) {
			r.move(0, 0.65)
			r.move(1, 0.9)
			r.move(0, 0)
			r.move(1, 0)
		}, "lefty:a1"},
		{"a stick that tilts as it is clicked", PadL3, func(r *setupRig) {
			r.move(0, 0.7)
			r.tap(3)
			r.move(0, 0)
		}, "leftstick:b3"},
		{"a hat that rolls to a diagonal", PadDown, func(r *setupRig) { r.hat(4, 6, 2, 0) }, "dpdown:h0.4"},
		{"a D-pad on axes", PadUp, func(r *setupRig) { r.move(1, -1, 0) }, "dpup:-a1"},
		{"a button on a reversed trigger", PadLB, func(r *setupRig) { r.move(3, -1, 1) }, "leftshoulder:-a3"},
		{"a stick after a throttle was moved and left", PadLeftStickRight, func(r *setupRig) {
			r.move(1, 1)
			r.frames(60 * (stuckSeconds + 1))
			r.move(0, 0.9, 0)
		}, "leftx:a0"},
	} {
		r := newSetupRig()
		r.skipTo(c.asked)
		step := r.Step
		c.act(r)
		r.frames(30)
		got, _, _ := strings.Cut(r.Mapping(), "platform:")
		if want := guid + ",Odd  pad,a:b0,b:b1," + c.want + ","; got != want || r.Step != step+1 {
			t.Errorf("%s went on %d steps, and gave %s", c.why, r.Step-step, got)
		}
	}
}

func TestThePadAloneGoesBackSkipsAndAccepts(t *testing.T) {
	r := newSetupRig()
	r.tap(0, 0)
	if r.asked() != PadB || r.Taken != PadA {
		t.Fatalf("A skipped B: %s is asked for, and %s is taken", r.asked(), r.Taken)
	}
	r.tap(1, 2, 1, 3) // X is mapped, taken back and mapped again.
	for range len(PadSteps) - r.Step {
		r.tap(0)
	}
	r.tap(5)
	if !r.Reviewing() || r.Accepted {
		t.Fatalf("at step %d, accepted is %v", r.Step, r.Accepted)
	}
	r.tap(0)
	if !r.Accepted || !strings.Contains(r.Mapping(), ",a:b0,b:b1,x:b3,platform") {
		t.Errorf("accepted is %v, with %s", r.Accepted, r.Mapping())
	}
}

func TestOnlyAFreshHoldOfTheRightButtonCancels(t *testing.T) {
	for _, c := range []struct {
		mapped []int
		held   int
		want   bool
	}{{nil, 3, true}, {[]int{0}, 0, true}, {[]int{0, 1}, 1, true}, {[]int{0, 1}, 3, false}} {
		r := newSetupRig()
		r.tap(c.mapped...)
		r.button(c.held, true)
		r.frames(60 * (cancelSeconds + 1))
		if r.Cancelled != c.want {
			t.Errorf("holding %d after mapping %v: cancelled is %v", c.held, c.mapped, r.Cancelled)
		}
	}

	r := newSetupRig()
	r.j.Buttons[2] = true
	r.PadSetup = NewPadSetup(r.j)
	r.frames(60 * (cancelSeconds + 1))
	r.button(2, false)
	if r.Cancelled || r.Step != 0 {
		t.Error("the hold that opened the setup counted")
	}
}
