package states

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/lesson"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

var flinch = move{seconds: 0.4, right: 0.6}

// expectOutcome fails unless the player has dodged and been hit so often, without moving their feet.
func (s *headRig) expectOutcome(what string, dodges, hits int) {
	s.t.Helper()
	if d, h := len(eventsOf[sim.Dodge](s.rig)), len(eventsOf[sim.Hit](s.rig)); d != dodges || h != hits || s.distanceMoved() > 0.01 {
		s.t.Errorf("%s: %d dodges and %d hits, and the player moved %.1f m", what, d, h, s.distanceMoved())
	}
}

// fire launches a bolt at the player's chest, which is the harder to get out of the way.
func (s *headRig) fire(from geom.Vec3, width float32) {
	s.orders = append(s.orders, sim.Aim{Target: s.Match.Player, From: from, Chest: width == 0, Speed: 13, Damage: 1, Width: width})
}

var ahead = geom.V(0, 1.5, -13) // a second's flight

func TestAFlinchAtAnyMomentOfABoltsFlightIsADodge(t *testing.T) {
	for _, m := range []move{flinch, {seconds: 0.4, right: -0.4}, {seconds: 0.2, right: 0.45}, {seconds: 0.15, right: -0.7}, {seconds: 0.6, right: 1}} {
		for _, delay := range []float64{-0.2, -0.1, 0, 0.25, 0.5, 0.65} {
			if delay < -m.seconds/2 {
				continue
			}
			withHead(t, "", func(s *headRig) {
				s.plan(0.5+delay, m)
				s.run(0.5)
				s.fire(ahead, 0)
				s.run(2.5)
				s.expectOutcome(fmt.Sprintf("%v widths in %v s, %v s after the launch", m.right, m.seconds, delay), 1, 0)
				if s.stance() != (sim.Stance{}) {
					t.Errorf("the player is left in %+v", s.stance())
				}
			})
		}
	}
}

func TestAFlinchAcrossTheLaunchDodgesABoltFromAnAngle(t *testing.T) {
	for _, from := range []geom.Vec3{geom.V(-8, 1.5, -10), geom.V(9, 1.5, -9)} {
		for _, delay := range []float64{-0.3, -0.25, -0.2, -0.15, -0.1, -0.05, 0.2} {
			withHead(t, "", func(s *headRig) {
				s.plan(0.5+delay, move{seconds: 0.4, right: 0.4})
				s.run(0.5)
				s.fire(from, 0)
				s.run(2.5)
				s.expectOutcome(fmt.Sprintf("from %v, %v s after the launch", from, delay), 1, 0)
			})
		}
	}
}

func TestAFlinchTooEarlyOrTooLateIsHitButNeverSidesteps(t *testing.T) {
	for _, delay := range []float64{-0.7, 0.7, 0.9} { // The bolt flies for 0.7 s.
		withHead(t, rifleman, func(s *headRig) {
			s.plan(float64(awaitEvent[sim.WindUp](s.rig).Ticks.Seconds())+delay, flinch)
			awaitEvent[sim.Hit](s.rig)
			s.run(0.9)
			s.expectOutcome(fmt.Sprintf("%v s after the launch", delay), 0, 1)
		})
	}
}

func TestFidgetingAndASlowSwayAreNoFlinch(t *testing.T) {
	for _, m := range []move{{seconds: 0.3, right: 0.22}, {seconds: 1.8, right: 0.33}} {
		withHead(t, "", func(s *headRig) {
			s.plan(0, m)
			s.fire(ahead, 0)
			s.run(2.5)
			s.expectOutcome(fmt.Sprintf("%v widths in %v s", m.right, m.seconds), 0, 1)
		})
	}
}

func TestRockingFromSideToSideIsNoFlinch(t *testing.T) {
	for _, m := range []move{{seconds: 0.75, right: 0.3}, {seconds: 1, right: 0.32}} {
		withHead(t, "", func(s *headRig) {
			const bolts = 3
			s.Settings.SlowMotion = false
			s.fire(ahead, 4) // Under fire, the first swing does not sidestep.
			for i := range 12 {
				s.plan(float64(i)*m.seconds, m)
				m.right = -m.right
			}
			s.run(1.5)
			for range bolts {
				s.runUntil("the head to be upright", func() bool { return s.stance().Lean == 0 })
				s.fire(ahead, 0)
				s.run(1.3)
			}
			s.expectOutcome(fmt.Sprintf("%v widths in %v s", m.right, m.seconds), 0, 1+bolts)
		})
	}
}

func TestAFlinchThatIsOverAtTheLaunchIsNoDodge(t *testing.T) {
	for width, m := range map[float32]move{0: {seconds: 0.2, right: 0.45}, 4: {seconds: 0.2, down: 0.4}} {
		withHead(t, "", func(s *headRig) {
			s.fire(ahead, 0) // Under fire, the move does not sidestep.
			s.run(1.3)
			s.plan(0, m)
			s.run(0.4)
			s.fire(ahead, width)
			s.run(2)
			s.expectOutcome(fmt.Sprintf("%+v", m), 0, 2)
		})
	}
}

func TestAPlayerWhoLeansOneWayAfterAFlinchIsNotHeldOnTheOther(t *testing.T) {
	for _, launch := range []float32{0, 0.15, 0.3, 0.4} {
		for _, lean := range []float64{-0.35, -1} {
			withHead(t, "", func(s *headRig) {
				s.Settings.SlowMotion = false
				s.plan(0, move{seconds: 0.2, right: 0.45})
				s.plan(0.2, move{seconds: 1.2, right: lean})
				s.run(launch)
				s.fire(ahead, 0)
				s.run(0.9 - launch)
				if s.stance().Lean >= 0 {
					t.Errorf("with the head at %v and a launch after %v s, the player leans %v", lean, launch, s.stance().Lean)
				}
			})
		}
	}
}

func TestAFlinchForEachOfSeveralBoltsDodgesThemAll(t *testing.T) {
	const bolts = 8
	for _, gap := range []float32{0.5, 0.75, 1, 1.15, 1.5} {
		for _, turn := range []float64{1, -1} {
			withHead(t, "", func(s *headRig) {
				s.Settings.SlowMotion = false
				m := flinch
				for range bolts {
					s.fire(ahead, 0)
					s.plan(0.25, m)
					m.right *= turn
					s.run(gap)
				}
				s.run(2)
				s.expectOutcome(fmt.Sprintf("%v s apart, to alternate sides %v", gap, turn < 0), bolts, 0)
			})
		}
	}
}

func TestOneFlinchDoesNotDodgeAWholeVolley(t *testing.T) {
	withHead(t, "", func(s *headRig) {
		s.Settings.SlowMotion = false
		s.plan(0.25, flinch)
		for range 6 {
			s.fire(ahead, 0)
			s.run(0.8)
		}
		s.run(1)
		// The second is aimed at the held lean, which the player never chose to keep.
		s.expectOutcome("six bolts", 2, 4)
	})
}

func TestAQuickDuckDodgesARowAndAFlinchAsideDoesNot(t *testing.T) {
	for dodges, m := range []move{flinch, {seconds: 0.4, down: 0.4}} {
		withHead(t, "", func(s *headRig) {
			s.fire(ahead, 4)
			s.plan(0.25, m)
			s.run(2.5)
			s.expectOutcome(fmt.Sprintf("%+v", m), dodges, 1-dodges)
		})
	}
}

func TestAPlayerWhoOnlyFlinchesDodgesEveryBoltOfSeveralRobots(t *testing.T) {
	const flanks = "[[entity]]\nclass = 'rifleman'\nat = [-5, 0, -16]\nyaw = 180\nhold = true\n" +
		"[[entity]]\nclass = 'heavy'\nat = [4, 0, -12]\nyaw = 180\nhold = true\n"
	withHead(t, rifleman+flanks, func(s *headRig) {
		const bolts = 12
		s.Difficulty = "hard"
		s.game.solo().retry()
		s.tap("Space")
		for range bolts {
			if awaitEvent[sim.Launch](s.rig).Wide {
				s.plan(0.25, move{seconds: 0.4, down: 0.4})
			} else {
				s.plan(0.25, flinch)
			}
		}
		s.runUntil("the last bolt to arrive", func() bool { return len(eventsOf[sim.Dodge](s.rig))+len(eventsOf[sim.Hit](s.rig)) >= bolts })
		s.expectOutcome("three robots", bolts, 0)
	})
}

func TestAFlinchIsADodgeWithTheFlickSettingOnOrOff(t *testing.T) {
	for _, flick := range []bool{true, false} {
		withHead(t, rifleman, func(s *headRig) {
			file := filepath.Join(t.TempDir(), "settings.toml")
			s.must(os.WriteFile(file, fmt.Appendf(nil, "version = 1\n[plugins.headtrack]\nsource = 'seat'\nflick = %v\n", flick), 0o600))
			s.must(s.Settings.Load(file))
			awaitEvent[sim.Launch](s.rig)
			s.plan(0.1, flinch)
			s.run(1.5)
			s.expectOutcome(fmt.Sprintf("flick = %v", flick), 1, 0)
		})
	}
}

func TestAFlickSidestepsAgainOnceTheAttackIsOver(t *testing.T) {
	withHead(t, "", func(s *headRig) {
		s.fire(ahead, 0)
		s.run(2)
		s.plan(0, flinch)
		s.run(1.5)
		if s.distanceMoved() < 1 {
			t.Errorf("the player moved %.1f m", s.distanceMoved())
		}
	})
}

func TestFlinchesPassTheLessonsDrillAndAnEarlyOneIsCalledEarly(t *testing.T) {
	const course = "[[entity]]\nclass = 'lesson'\nat = [0, 0, -10]\nyaw = 180\n"
	var hints []string
	reader := plugins.Plugin{Name: "reader", Widgets: []plugins.Widget{{Draw: func(f *plugins.Frame, _ scene.Rect) {
		for _, mark := range f.Scene.Canvas.Marks {
			if strings.HasPrefix(mark.Text, "Too ") || strings.Contains(mark.Text, "luck") || strings.HasPrefix(mark.Text, "Good start") {
				hints = append(hints, mark.Text)
			}
		}
	}}}}
	withHead(t, course, func(s *headRig) {
		s.plan(2, move{seconds: 1.5, right: -1})
		s.plan(4.5, move{seconds: 1.5, right: 1})
		awaitEvent[sim.WindUp](s.rig)
		s.plan(0, flinch)
		awaitEvent[sim.Hit](s.rig)
		for range 3 {
			awaitEvent[sim.Launch](s.rig)
			s.plan(0.2, flinch)
			awaitEvent[sim.Dodge](s.rig)
		}
		s.run(2.5)
		s.expectOutcome("the drill", 3, 1)
		s.expectText("Duck your head")
		hints = slices.Compact(hints)
		if len(hints) != 1 || !strings.HasPrefix(hints[0], "Too early") {
			t.Errorf("the hints were %q", hints)
		}
	}, lesson.Plugin(), reader)
}
