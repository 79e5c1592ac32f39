package rides_test

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

func TestARiderIsCarriedSmoothlyWhateverTheirFeetDo(t *testing.T) {
	const maxAcceleration = 6 // metres a second squared
	still := ride(t, winding)
	m := ride(t, winding)
	m.Input = sim.Command{Forward: -127, Right: 127}
	for m.Tick() < 24*beat {
		was := sim.Places.Get(m, m.Player).At
		velocity := sim.Bodies.Get(m, m.Player).Velocity
		m.Input.Buttons ^= sim.Jump | sim.SidestepLeft
		m.Run(0)
		still.Run(0)
		at := sim.Places.Get(m, m.Player).At
		switch {
		case at != sim.Places.Get(still, still.Player).At:
			t.Fatalf("at tick %d their feet have moved them to %v", m.Tick(), at)
		case at.Dist(was.Along(velocity, sim.TickSeconds)) > 1e-4:
			t.Fatalf("at tick %d they went from %v to %v with a velocity of %v", m.Tick(), was, at, velocity)
		case sim.Bodies.Get(m, m.Player).Velocity.Dist(velocity) > maxAcceleration*sim.TickSeconds:
			t.Fatalf("the ride jerks at tick %d", m.Tick())
		case m.Tick() >= 14*beat && m.Tick() <= 17*beat && at != geom.V(-1, 0, -18):
			t.Fatalf("at tick %d of the stop they are at %v", m.Tick(), at)
		}
	}
}

func TestTheViewTurnsWithThePathAndKeepsThePlayersOwnAim(t *testing.T) {
	m := ride(t, `{ class = "ride_start", at = [0, 0, 0], face = 170 }, { class = "ride_point", beat = 6, at = [0, 0, 5], face = -130 }`)
	m.Show()
	m.Run(0)
	m.Input.Yaw += 10 * geom.Degree
	runTo(m, 6, func() {
		if front := sim.Rails.Get(m, m.Player).Front; geom.Abs(front) < 129*geom.Degree {
			t.Fatalf("the front turns the long way round, through %.0f°", front/geom.Degree)
		}
	})
	if got := geom.WrapAngle(m.Input.Yaw) / geom.Degree; geom.Abs(got+120) > 0.1 {
		t.Errorf("they aim at %.1f°, and not 10° to the left of the front", got)
	}
}

func TestAttacksArriveOnTheirBeatsAndBoltsLeadAroundBends(t *testing.T) {
	m := ride(t, winding, `{ class = "ride_attacker", beat = 7, at = [0, 0, -34], attacks = "bolt blade . bolt | zigzag . . bolt | . bolt . wall", damage = 1 }`)
	got := hitTicks(m, 21)
	want := []sim.Tick{7, 8, 10, 11, 12, 13, 14, 16, 18}
	const boltsEarlyBy = 2 // ticks, since a bolt touches the head before it reaches its middle
	if !slices.EqualFunc(got, want, func(tick, on sim.Tick) bool { return tick <= on*beat && tick >= on*beat-boltsEarlyBy }) {
		t.Errorf("they were hit in ticks %v, and not on beats %v", got, want)
	}
}

func TestKillingEveryRobotAtOnceLeavesTheAttacksAsTheyWere(t *testing.T) {
	const robot = `{ class = "ride_attacker", beat = 6, at = [0, 0, -12], attacks = "zigzag . . beam . laser wall . blade . zigzag . .", damage = 1 }`
	spared := hitTicks(ride(t, standing, robot), 22)
	for _, every := range []sim.Tick{1, 50, 130, 170} {
		m := ride(t, standing, robot)
		got := hitTicks(m, 22, func() {
			if m.Tick()%every == 0 {
				killAll(m)
			}
		})
		kills := sim.Players.Get(m, m.Player).Score.Kills
		if len(spared) != 10 || !slices.Equal(got, spared) || kills < 2 || m.Match().Outcome != sim.Undecided {
			t.Errorf("with %d kills, one in %d ticks, attacks arrive at %v and not at %v", kills, every, got, spared)
		}
	}
}

func TestRobotsComeAndGoFromFarAboveOrFromUnderARoofsFloor(t *testing.T) {
	const robot = `{ class = "ride_attacker", beat = 6, at = [0, 0, -12], attacks = "bolt . ." }`
	for roof, isHidden := range map[string]func(float32) bool{
		"": func(y float32) bool { return y > 60 },
		"box = [{ at = [0, 5, -12], size = [8, 1, 8] }]": func(y float32) bool { return y < -2.5 },
	} {
		m := plugintest.New(t, mapOf(standing, robot)+roof, list()...)
		var heights []float32
		runTo(m, 12, func() {
			for e := range sim.Bodies.All(m) {
				if e != m.Player {
					heights = append(heights, sim.Places.Get(m, e).At.Y)
				}
			}
		})
		if len(heights) != int(10*beat) || !isHidden(heights[0]) || !isHidden(heights[len(heights)-1]) || heights[2*beat] != 0 {
			t.Errorf("with %q it was there for %d ticks, from a height of %g to one of %g", roof, len(heights), heights[0], heights[len(heights)-1])
		}
	}
}

func TestARideIsWonAtTheEndOfItsPathAndStopsWhenItIsLost(t *testing.T) {
	m := ride(t, straight)
	runTo(m, 21)
	if match := m.Match(); match.Outcome != sim.Won || match.Ended != 20*beat {
		t.Errorf("got %+v", match)
	}

	m = ride(t, straight, `{ class = "ride_attacker", beat = 6, at = [0, 0, -20], attacks = "wall", damage = 100 }`)
	runTo(m, 7)
	fell := sim.Places.Get(m, m.Player).At
	runTo(m, 21)
	if at := sim.Places.Get(m, m.Player).At; m.Match().Outcome != sim.Lost || at != fell {
		t.Errorf("got %+v, and they went on from %v to %v", m.Match(), fell, at)
	}
}

func TestABarricadeCoversOnlyADuckedRiderAndOnlyAtItsStop(t *testing.T) {
	const robot = `{ class = "ride_attacker", beat = 6, at = [0, 0, -12], attacks = "wall . bolt . . . . . . . . . . . . wall" }`
	for duck, want := range map[sim.Axis]int{0: 3, 127: 1} {
		m := ride(t, covered, robot)
		m.Input.Duck = duck
		if got := hitTicks(m, 23); len(got) != want || got[want-1] != 21*beat {
			t.Errorf("with a duck of %d they were hit in ticks %v", duck, got)
		}
	}
}

func TestARiderReloadsByDuckingAndIsNeverStuck(t *testing.T) {
	const firing = 2.7 // seconds, in which the carbine runs dry
	for name, c := range map[string]struct {
		answer   sim.Command
		min, max float32 // seconds until it fires again
	}{
		"a duck":                       {sim.Command{Duck: 127}, 0.4, 0.6},
		"a lean, with leans only":      {sim.Command{Lean: -127, Buttons: sim.LeansOnly}, 0.4, 0.6},
		"a lean, by someone who ducks": {sim.Command{Lean: -127}, 4.5, 5.5},
	} {
		m := ride(t, standing)
		m.Hold("fire", firing)
		shots := len(plugintest.Events[sim.Fire](m))
		dry := m.Tick()
		m.Input = c.answer
		for len(plugintest.Events[sim.Fire](m)) == shots && m.Tick() < 20*beat {
			m.Hold("fire", 0)
		}
		if waited := (m.Tick() - dry).Seconds(); waited < c.min || waited > c.max {
			t.Errorf("after %s, the gun fired again in %g s", name, waited)
		}
	}
}

func TestSpareAmmunitionNeverRunsOut(t *testing.T) {
	const carried = 18 + 216 // rounds
	m := ride(t, `{ class = "ride_start", at = [0, 0, 0] }, { class = "ride_point", beat = 200, at = [0, 0, -9] }`)
	m.Input.Duck = 127
	m.Hold("fire", 70)
	if shots := len(plugintest.Events[sim.Fire](m)); shots <= carried {
		t.Errorf("they fired only %d shots", shots)
	}
}

func TestGlassBurstsBeforeTheRiderWithAnAttackOrWithout(t *testing.T) {
	const pane = `{ class = "pane", at = [0, 0, -15], width = 4, height = 3 }`
	for attacks, c := range map[string]struct{ nearest, furthest float32 }{"wall . . wall": {2, 4}, ".": {0.5, 1.5}} {
		m := ride(t, straight, pane, `{ class = "ride_attacker", beat = 6, at = [0, 0, -26], attacks = "`+attacks+`" }`)
		for len(plugintest.Events[plugins.Shatter](m)) == 0 && m.Tick() < 20*beat {
			m.Run(0)
		}
		if gap := sim.Places.Get(m, m.Player).At.Z + 15; gap < c.nearest || gap > c.furthest {
			t.Errorf("with %q it burst %g m ahead", attacks, gap)
		}
	}
}

func TestCoopRidersHaveSeatsAndAttacksOfTheirOwn(t *testing.T) {
	const riders = 5
	m := ride(t, straight, `{ class = "ride_attacker", beat = 6, at = [0, 0, -24], attacks = "row . bolt . wall", damage = 1 }`)
	m.SetMode(sim.Coop, 0)
	m.Run(1)
	for range riders - 1 {
		m.Join()
	}
	runTo(m, 12)
	var places []geom.Vec3
	for e, p := range sim.Players.All(m) {
		at := sim.Places.Get(m, e).At
		crowded := slices.ContainsFunc(places, func(other geom.Vec3) bool { return other.Dist(at) < 1.3 })
		if crowded || at.Dist(sim.Places.Get(m, m.Player).At) > 3 || p.Score.HitsTaken != 3 {
			t.Errorf("the rider at %v was hit %d times, and the others are at %v", at, p.Score.HitsTaken, places)
		}
		places = append(places, at)
	}
}

func TestOuterSeatsCloseInToPassANarrowPlace(t *testing.T) {
	m := plugintest.New(t, mapOf(straight)+"box = [{ at = [2, 0, -15], size = [2, 3, 2] }]", list()...)
	m.SetMode(sim.Coop, 0)
	friend := m.Join()
	runTo(m, 20, func() {
		if at := sim.Places.Get(m, friend).At; geom.Abs(at.Z+15) < 1 && at.X > 0.4 || at.Z < -25 && at.X < 1.3 {
			t.Fatalf("the second rider is at %v", at)
		}
	})
}

func TestARideIsDeterministicAndSurvivesSnapshots(t *testing.T) {
	level := mapOf(
		`{ class = "ride_start", at = [0, 0, 0] }, { class = "ride_point", beat = 5, at = [0, 0, -5], hold = 4, cover = true }, { class = "ride_point", beat = 14, at = [0, 0, -9] }`,
		`{ class = "ride_attacker", beat = 6, at = [0, 0, -15], attacks = "wall/blade zigzag . . beam/bolt . ." }`,
	)
	plugintest.Check(t, level, list, func(m *plugintest.Match) {
		m.Hold("fire", 3.5)
		m.Input.Duck = 127
		m.Hold("fire", 5)
	})
}

func TestPromptsNameTheControlsAndTheHUDShowsTheWay(t *testing.T) {
	m := ride(t, `{ class = "ride_start", at = [0, 0, 0], title = "Quay" }, { class = "ride_point", beat = 30, at = [0, 0, -1] }`,
		`{ class = "ride_attacker", beat = 6, at = [0, 0, -12], attacks = "blade_high . . .", teach = "duck" }`)
	screen := m.Show()
	expect := func(shown bool, texts ...string) {
		t.Helper()
		for _, text := range texts {
			if slices.Contains(screen.Texts(), text) != shown {
				t.Errorf("at tick %d, %q should show: %t; got %q", m.Tick(), text, shown, screen.Texts())
			}
		}
	}
	runTo(m, 4)
	expect(true, "QUAY", "Duck under it", "duck")
	m.Input.Duck = 127
	runTo(m, 7)
	expect(true, "Good!")
	m.Input.Duck = 0
	runTo(m, 11)
	expect(false, "Duck under it", "Good!", "Duck to reload:  duck")
	m.Hold("fire", 3)
	expect(true, "Duck to reload:  duck")
}

func TestACoopRiderWhoDiesIsCarriedOnAndComesBackInTheirSeatFacingTheFront(t *testing.T) {
	m := ride(t, winding)
	m.SetMode(sim.Coop, 0)
	friend := m.Join()
	m.Hurt(sim.Hit{Target: friend, Damage: 1e4})
	runTo(m, 10)
	fallen := sim.Places.Get(m, friend).At
	m.Respawn(friend)
	place := *sim.Places.Get(m, friend)
	if place.At != fallen || fallen.Dist(sim.Places.Get(m, m.Player).At) > 1.5 || place.Yaw != sim.Rails.Get(m, m.Player).Front {
		t.Errorf("they lay at %v, and came back at %+v", fallen, place)
	}
}
