package lesson

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/weapons"
	"github.com/flinch-game/flinch/sim"
)

const rooftop = `entity = [{class = "lesson", at = [0, 0, -10], yaw = 180}, {class = "lesson_target", at = [3, 0, -20], yaw = 180}]`

func all() []plugins.Plugin { return []plugins.Plugin{Plugin(), enemies.Plugin(), weapons.Plugin()} }

func hold(m *plugintest.Match, stance sim.Stance, seconds float32) {
	m.Input.Lean, m.Input.Duck = sim.AxisOf(stance.Lean), sim.AxisOf(stance.Duck)
	m.Run(seconds)
	m.Input.Lean, m.Input.Duck = 0, 0
}

// await plays until the next event of a type, and returns it.
func await[E sim.Event](t *testing.T, m *plugintest.Match) E {
	t.Helper()
	before := len(plugintest.Events[E](m))
	for range sim.Ticks(60) {
		m.Run(0)
		if len(plugintest.Events[E](m)) > before {
			break
		}
	}
	found := plugintest.Events[E](m)
	if len(found) == before {
		t.Fatalf("no %T came", *new(E))
	}
	return found[before]
}

func warmUp(m *plugintest.Match) {
	m.Run(openingSeconds)
	hold(m, sim.Stance{Lean: -1}, pauseSeconds+0.2)
	hold(m, sim.Stance{Lean: 1}, pauseSeconds+0.2)
}

func robot(m *plugintest.Match) sim.Entity {
	for e := range sim.Enemies.All(m) {
		return e
	}
	return 0
}

// excel plays as a good pupil does, until the match is decided.
func excel(m *plugintest.Match) {
	warmUp(m)
	for seen := 0; m.Match().Outcome == sim.Undecided && m.Tick() < sim.Ticks(120); m.Run(0.1) {
		passed, launches := plugintest.Events[progress](m), plugintest.Events[sim.Launch](m)
		m.Input.Forward = 0
		switch latest := passed[len(passed)-1].Step; {
		case len(launches) > seen && launches[seen].Wide:
			hold(m, sim.Stance{Duck: 1}, 1.5)
		case len(launches) > seen:
			hold(m, sim.Stance{Lean: 1}, 1.5)
		case robot(m) != 0 && sim.Healths.Get(m, robot(m)).Max < shieldedHealth:
			m.LookAt(sim.Figures.Get(m, robot(m)).Heart())
			m.Hold("fire", 0.1)
		case robot(m) == 0 && latest != "walk":
			m.LookAt(geom.V(0, 1, -10))
			m.Input.Forward = sim.AxisOf(1)
			if latest != "shoot" && latest != "duck" {
				m.Input.Forward = 0
				hold(m, sim.Stance{Duck: 1}, 0.2)
			}
		}
		seen = len(launches)
	}
}

func stepsDone(m *plugintest.Match) (names []string) {
	for _, p := range plugintest.Events[progress](m) {
		if p.Done {
			names = append(names, p.Step)
		}
	}
	return names
}

func TestAGoodPupilWinsWithinAMinute(t *testing.T) {
	m := plugintest.New(t, rooftop, all()...)
	excel(m)
	if len(stepsDone(m)) != int(over) || m.Match().Outcome != sim.Won || m.Match().Ended > sim.Ticks(60) {
		t.Errorf("did %v, and then %+v", stepsDone(m), m.Match())
	}
}

func TestTheLessonIsDeterministicAndSurvivesASnapshot(t *testing.T) {
	plugintest.Check(t, rooftop, all, func(m *plugintest.Match) {
		warmUp(m)
		m.Run(5)
	})
}

func TestWithoutEnemiesTheStepsThatNeedThemAreLeftOut(t *testing.T) {
	m := plugintest.New(t, rooftop, Plugin())
	excel(m)
	if !slices.Equal(stepsDone(m), []string{"lean_left", "lean_right", "duck", "walk"}) || m.Match().Outcome != sim.Won {
		t.Errorf("did %v, and then %+v", stepsDone(m), m.Match())
	}
}

func TestAPupilWhoCanDoNothingIsLedToTheEndAlive(t *testing.T) {
	m := plugintest.New(t, rooftop, Plugin(), enemies.Plugin())
	m.Run(30)
	m.Hurt(sim.Hit{Target: m.Player, Damage: 1000})
	m.Run(220)
	if m.Match().Outcome != sim.Won || len(stepsDone(m)) > 0 || len(plugintest.Events[sim.Death](m)) != 1 {
		t.Errorf("did %v, and then %+v", stepsDone(m), m.Match())
	}
}

func TestATeacherCannotBeShotAndAHitSaysWhatWentWrong(t *testing.T) {
	m := plugintest.New(t, rooftop, Plugin(), enemies.Plugin())
	warmUp(m)
	screen := m.Show()
	expect := func(hint string) {
		t.Helper()
		if !slices.Contains(screen.Texts(), hint) {
			t.Errorf("want %q among %q", hint, screen.Texts())
		}
	}
	m.Hurt(sim.Hit{Target: robot(m), By: m.Player, Damage: 5000})
	m.Run(0)
	expect(shieldedHint)

	await[sim.Hit](t, m)
	expect(tooLate)

	m.Input.Lean = sim.AxisOf(1)
	await[sim.Hit](t, m)
	expect(tooEarly)

	m.Input.Lean = 0
	await[sim.Launch](t, m)
	hold(m, sim.Stance{Lean: 0.2}, 1.2)
	expect(tooLittle)

	await[sim.Launch](t, m)
	expect("Lean now!")
	hold(m, sim.Stance{Lean: 1}, 0.2)
	await[sim.Hit](t, m)
	expect(backTooSoon)

	m.Input.Yaw = 3
	await[sim.Hit](t, m)
	expect(lookedAway)
}

type tracker struct {
	plugins.HeadTracking
	lost bool
}

func (t *tracker) Head() plugins.Head { return plugins.Head{Tracked: !t.lost} }

func (t *tracker) plugin() plugins.Plugin {
	return plugins.Plugin{Name: "head", Provides: []plugins.Offer{plugins.Provide[plugins.HeadTracking](t)}}
}

func TestAHitIsNotBlamedOnAPupilWhoseFaceWasLost(t *testing.T) {
	var camera tracker
	m := plugintest.New(t, rooftop, Plugin(), enemies.Plugin(), camera.plugin())
	warmUp(m)
	screen := m.Show()
	await[sim.WindUp](t, m)
	camera.lost = true
	await[sim.Hit](t, m)
	if !slices.Contains(screen.Texts(), faceLost) {
		t.Errorf("it reads %q", screen.Texts())
	}
	await[sim.Launch](t, m)
	if slices.Contains(screen.Texts(), faceLost) {
		t.Error("the hint stands while the next bolt flies")
	}
}

func TestPromptsSuitTheDevice(t *testing.T) {
	head := new(tracker).plugin()
	for want, list := range map[string][]plugins.Plugin{"lean_left": {Plugin()}, "Lean your head to the left": {Plugin(), head}} {
		m := plugintest.New(t, rooftop, list...)
		m.Run(openingSeconds)
		screen := m.Show()
		m.Run(0)
		if !slices.Contains(screen.Texts(), want) {
			t.Errorf("want %q among %q", want, screen.Texts())
		}
	}
}

func TestInATeamAStepWaitsForEveryoneAndTheTeacherTakesThemInTurn(t *testing.T) {
	m := plugintest.New(t, rooftop, Plugin(), enemies.Plugin())
	m.SetMode(sim.Coop, 0)
	guest := m.Connect()
	m.Run(openingSeconds)
	hold(m, sim.Stance{Lean: -1}, 2)
	if len(stepsDone(m)) > 0 {
		t.Fatal("it did not wait")
	}
	hold(guest, sim.Stance{Lean: -1}, 2)
	guest.Input.Lean = sim.AxisOf(1)
	hold(m, sim.Stance{Lean: 1}, 2)
	guest.Input.Lean = 0
	screen := guest.Show()
	await[sim.Launch](t, m)
	hold(m, sim.Stance{Lean: 1}, 1.5)
	if hit := await[sim.Hit](t, guest); hit.Target != guest.Player || !slices.Contains(screen.Texts(), tooLate) {
		t.Errorf("got %+v, and the guest reads %q", hit, screen.Texts())
	}
}

func TestOnAnyMapTheFirstRowsSayToDuckButNotToARider(t *testing.T) {
	for _, riding := range []bool{false, true} {
		m := plugintest.New(t, `entity = [{class = "heavy", at = [0, 0, -10], yaw = 180}]`, Plugin(), enemies.Plugin())
		if riding {
			sim.Rides.Set(m.World, m.Player, sim.Ride{Vehicle: m.Dummy(geom.V(5, 0, 5), 100)})
		}
		screen := m.Show()
		await[sim.Launch](t, m)
		if slices.Contains(screen.Texts(), "Duck now!") == riding {
			t.Errorf("riding: %v, and it reads %q", riding, screen.Texts())
		}
	}
}
