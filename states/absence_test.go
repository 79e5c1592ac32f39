package states

import (
	"errors"
	"strings"
	"testing"
)

func (r *rig) expectState(name, when string) {
	r.t.Helper()
	if r.state() != name {
		r.t.Fatalf("%s, the state is %s and not %s", when, r.state(), name)
	}
}

func TestLosingTheFaceForThreeSecondsPausesOnceUntilItHasComeBack(t *testing.T) {
	withHead(t, "", func(s *headRig) {
		for range 2 {
			s.absent = true
			s.run(2.8)
			s.expectState("play", "just under three seconds after the loss")
			s.run(0.4)
			s.expectState("menu", "just over three seconds after the loss")
			s.run(30)
			s.expectText("your face was out of view")

			s.tap("Enter")
			s.absent = false
			s.run(0.2) // A false detection is as brief.
			s.absent = true
			s.run(10)
			s.expectState("play", "playing on with keys")
			s.absent = false
			s.run(1)
		}
	})
}

func TestASourceThatFailsPausesAtOnce(t *testing.T) {
	withHead(t, "", func(s *headRig) {
		s.fault = errors.New("unplugged")
		s.run(0.1)
		s.expectState("menu", "after the failure")
		s.expectText("the head tracker was lost")
		s.tap("Enter")
		s.run(5)
		s.expectState("play", "playing on with keys")
		s.warnings = nil
	})
}

func TestAFaceThatIsLostInTheMenuNeitherClosesItNorPausesAgain(t *testing.T) {
	withHead(t, "", func(s *headRig) {
		s.tap("Escape")
		s.absent = true
		s.run(5)
		s.expectState("menu", "after the loss")
		s.tap("Enter")
		s.run(5)
		s.expectState("play", "playing on with keys")
	})
}

func TestTipsAndPromptsNameTheHeadOnlyWhileItIsInUse(t *testing.T) {
	withHead(t, "", func(s *headRig) {
		expect := func(tip, roll string) {
			t.Helper()
			if !strings.Contains(s.game.solo().advice(), tip) || s.Prompt("sidestep") != roll || s.Prompt("reload") != "R" {
				t.Errorf("the tip is %q, and the prompts are %q and %q", s.game.solo().advice(), s.Prompt("sidestep"), s.Prompt("reload"))
			}
		}
		expect("move your head aside", "Head flick")
		s.absent = true
		s.run(1)
		expect("move your head aside", "Head flick")
		s.run(3)
		expect("lean with Q or E", s.Input.Prompt("sidestep"))
	})
}
