package states

import (
	"testing"

	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// stroke moves the head out by some face widths, holds it there, brings it back and rests.
func (s *headRig) stroke(right, down float64, hold float32) {
	s.glide(right, down, 0.15)
	s.run(hold)
	s.glide(0, 0, 0.15)
	s.run(0.7)
}

// glide moves the head's posture to a place, in face widths.
func (s *headRig) glide(right, down, seconds float64) {
	for left := seconds / frameSeconds; left > 0; left-- {
		s.right += (right - s.right) / max(left, 1)
		s.down += (down - s.down) / max(left, 1)
		s.run(0)
	}
}

func (s *headRig) nod(times int) {
	for range times {
		s.stroke(0, 0.3, 0.1)
	}
}

func (s *headRig) choose() { s.stroke(0.5, 0.05, 1.3) }
func (s *headRig) goBack() { s.stroke(-0.5, 0.05, 1.3) }

// takeOver opens the menu with a key, and hands it to the head.
func (s *headRig) takeOver() {
	s.tap("Escape")
	s.run(1.2)
	s.expectText("Nod twice")
	s.nod(2)
}

func TestTheHeadMovesTheFocusChangesAValueConfirmsAndGoesBack(t *testing.T) {
	withHead(t, "", func(s *headRig) {
		s.takeOver()
		if s.Input.Device() != input.Head || !s.Navigation().ByHead {
			t.Fatalf("the device is %v", s.Input.Device())
		}
		s.nod(2)
		s.stroke(0, -0.25, 0.1)
		s.choose()
		s.nod(1)
		s.choose()
		s.stroke(-0.5, 0, 0.1)
		s.stroke(-0.5, 0, 0.1)
		s.stroke(0.5, 0, 0.1)
		if s.Settings.GameSpeed != 0.9 {
			t.Errorf("the game speed is %v", s.Settings.GameSpeed)
		}
		for range 3 {
			s.expectState("menu", "on the way back")
			s.goBack()
		}
		s.expectState("play", "after going back three times")
		s.expectText("Pause")
		s.stroke(0, -0.3, 1.8)
		s.expectState("menu", "after the head was held up")
	})
}

func TestTheHeadDoesNothingInAMenuUntilItIsAskedToOrOnceAHandIsUsed(t *testing.T) {
	withHead(t, "", func(s *headRig) {
		s.tap("Escape")
		s.run(2)
		s.choose()
		s.nod(1)
		s.goBack()
		s.expectState("menu", "before the head has taken over")
		s.nod(2)
		s.pointAt("Resume")
		s.run(3)
		s.choose()
		s.expectState("menu", "after the mouse has moved")
		s.tap("Enter")
		s.run(2)
		s.stroke(0, -0.3, 2)
		s.expectState("play", "with the head raised soon after a key")
	})
}

func TestDodgingAsAMenuAppearsDoesNothingThere(t *testing.T) {
	withHead(t, "", func(s *headRig) {
		s.takeOver()
		s.choose()
		s.glide(0.6, 0, 0.2)
		s.Hold("menu")
		s.run(3)
		for range 2 {
			s.stroke(-0.6, 0, 1.5)
			s.glide(0.6, 0.4, 0.2)
		}
		s.expectState("menu", "after the dodges")
		s.glide(0, 0, 0.2)
		s.run(3)
		s.expectState("menu", "after sitting upright again")
		s.choose()
		s.expectState("play", "after choosing the first entry")
	})
}

func TestTheHeadKeepsTheMenusThroughAMatchAndPlaysAgainFromItsResults(t *testing.T) {
	withHead(t, rifleman, func(s *headRig) {
		s.takeOver()
		s.choose()
		s.runUntil("the results", func() bool { return s.state() == "dead" })
		s.choose()
		s.expectState("dead", "after a lean that began as the results appeared")
		s.run(1)
		s.choose()
		s.expectState("play", "after a hold from rest")
	})
}

func TestADestructiveAnswerTakesANodAndAHoldOfTwiceTheLength(t *testing.T) {
	withHead(t, "", func(s *headRig) {
		s.run(minSecondsAtStake)
		playing := s.Match
		s.takeOver()
		s.nod(3)
		s.stroke(0.5, 0, 4.5)
		s.expectText("Are you sure?")
		s.nod(1)
		s.choose()
		s.expectText("Are you sure?")
		s.stroke(0.5, 0, 2.5)
		if s.Match == playing {
			t.Error("the match was not restarted")
		}
	})
}

func TestAPlayerWhoShiftsInTheirSeatNodsTwiceToGoOnFromThere(t *testing.T) {
	withHead(t, "", func(s *headRig) {
		s.takeOver()
		s.glide(0.5, 0.3, 3)
		s.run(8)
		s.expectText("Nod twice")
		for range 2 {
			s.plan(0, move{seconds: 0.5, down: 0.3})
			s.run(1)
		}
		s.glide(1, 0.3, 0.2)
		s.run(1.3)
		s.expectState("play", "after a hold from the new place")
	})
}

// recorder is a plugin's screen that notes its controls.
type recorder struct {
	shell plugins.Shell
	got   string
}

func (*recorder) Name() string       { return "recorder" }
func (*recorder) Draw(*scene.Canvas) {}

func (r *recorder) Update(float32) {
	n := r.shell.Navigation()
	for i, down := range [...]bool{n.Up, n.Down, n.Left, n.Right, n.Confirm, n.Back} {
		if down {
			r.got += "UDLRCB"[i : i+1]
		}
	}
}

func TestAPluginsScreenIsSteeredWithWhateverMovementsThePlayerHas(t *testing.T) {
	for movements, want := range map[string]string{settings.LeansAndDucks: "DULRCB", settings.LeansOnly: "UDCB", settings.DucksOnly: "DUCB"} {
		screen := &recorder{}
		owner := plugins.Plugin{Name: "owner", Present: func(c *plugins.Client) error {
			screen.shell = c
			return nil
		}}
		withHead(t, "", func(s *headRig) {
			s.Settings.Movements = movements
			s.game.Push(screen)
			s.run(1.2)
			s.nod(2)
			if movements == settings.LeansOnly {
				s.stroke(0.5, 0, 0.1)
				s.stroke(0.5, 0, 0.1)
			}
			for _, hold := range []float32{0.1, 1.3} {
				s.stroke(0, 0.3, hold)
				s.stroke(0, -0.3, hold)
				if hold < 1 {
					s.stroke(-0.5, 0, hold)
					s.stroke(0.5, 0, hold)
				}
			}
			s.choose()
			s.goBack()
			if screen.got != want {
				t.Errorf("with %s the screen got %s, and not %s", movements, screen.got, want)
			}
		}, owner)
	}
}
