package waves

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/attacks"
	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

const court = `entity = [{class = "gate", at = [-4, 0, -12], yaw = 180}, {class = "gate", at = [4, 0, -12], yaw = 180}, {class = "gate", at = [0, 0, 2]}]`

func all() []plugins.Plugin { return []plugins.Plugin{Plugin(), enemies.Plugin(), attacks.Plugin()} }

func immortal(m *plugintest.Match) {
	sim.Healths.Set(m.World, m.Player, sim.Health{Now: 1e5, Max: 1e6})
}

func killAll(m *plugintest.Match) {
	for e := range sim.Enemies.All(m) {
		m.Hurt(sim.Hit{Target: e, By: m.Player, Damage: 1e6})
	}
}

// inWave returns a match in which a wave has just begun.
func inWave(t *testing.T, toml string, number int32) *plugintest.Match {
	m := plugintest.New(t, toml, all()...)
	immortal(m)
	m.SetStage(number - 1)
	m.Run(firstIntermission)
	return m
}

func TestEachWaveIsLargerAndFollowsAnIntermissionAndNoneWins(t *testing.T) {
	m := inWave(t, court, 1)
	var kills []int32
	for len(kills) < 3 && m.Tick() < sim.Ticks(90) {
		health := sim.Healths.Get(m, m.Player).Now
		killAll(m)
		m.Run(0.2)
		if len(plugintest.Events[wave](m))/2 > len(kills) {
			kills = append(kills, sim.Players.Get(m, m.Player).Score.Kills)
			if sim.Healths.Get(m, m.Player).Now <= health {
				t.Error("the breather gave no health")
			}
		}
	}
	if !slices.Equal(kills, []int32{3, 7, 12}) || m.Match().Outcome != sim.Undecided || m.Match().Stage() != 3 {
		t.Errorf("kills after each wave: %v; %+v", kills, m.Match())
	}
}

func TestClearingTheLastWaveWins(t *testing.T) {
	m := inWave(t, `entity = [{class = "gate", at = [-4, 0, -12], last_wave = 2}, {class = "gate", at = [4, 0, -12]}]`, 1)
	for m.Match().Outcome == sim.Undecided && m.Tick() < sim.Ticks(60) {
		killAll(m)
		m.Run(0.2)
	}
	if got, kills := m.Match(), sim.Players.Get(m, m.Player).Score.Kills; got.Outcome != sim.Won || got.Stage() != 2 || got.Endless() || kills != 7 {
		t.Errorf("%d kills, and %+v", kills, got)
	}
}

func TestALateWaveAttacksMoreOftenWithNoMoreThanTheMostRobots(t *testing.T) {
	steps := func(number int32) int {
		m := inWave(t, court, number)
		m.Run(40)
		if sim.Enemies.Count(m) > maxAtOnce {
			t.Errorf("%d robots in wave %d", sim.Enemies.Count(m), number)
		}
		return len(plugintest.Events[sim.Launch](m)) + len(plugintest.Events[sim.StrikeLaunch](m))
	}
	if early, late := steps(3), steps(15); early == 0 || 3*late < 4*early {
		t.Errorf("%d bolts and strikes in wave 3, and %d in wave 15", early, late)
	}
}

func TestOnlyTheRobotsOfLateWavesHitHarder(t *testing.T) {
	for number, want := range map[int32]float32{lateWave: 10, lateWave + 10: 20} {
		m := inWave(t, court, number)
		m.Hurt(sim.Hit{Target: m.Player, By: await(m), Damage: 10})
		m.Hurt(sim.Hit{Target: m.Player, Damage: 10})
		m.Run(0)
		if hits := plugintest.Events[sim.Hit](m); len(hits) != 2 || hits[0].Damage != want || hits[1].Damage != 10 {
			t.Errorf("wave %d: got %+v", number, hits)
		}
	}
}

func TestARobotIsAnnouncedAndNeverArrivesBesideAPlayer(t *testing.T) {
	m := inWave(t, court, 1)
	m.Run(0.1)
	opened := plugintest.Events[arrival](m)
	if len(opened) != 1 || opened[0].Enemy != 0 {
		t.Fatalf("got %+v", opened)
	}
	feet := opened[0].At.Add(geom.V(0, 0, 1))
	sim.Places.Get(m, m.Player).At = feet
	m.Run(6)
	for _, a := range plugintest.Events[arrival](m) {
		if a.Enemy != 0 && a.At.Dist(feet) < minDistance {
			t.Errorf("one arrived at %v", a.At)
		}
	}
	if sim.Enemies.Count(m) == 0 {
		t.Error("none arrived")
	}
}

func TestARobotThatIsShutInIsSentAgain(t *testing.T) {
	m := inWave(t, court+"\nbox = [{at = [0, 0, 30], size = [400, 9, 1]}]", 1)
	stuck := await(m)
	sim.Places.Get(m, stuck).At = geom.V(0, 0, 33)
	for range lostAfter + 6 {
		for e := range sim.Enemies.All(m) {
			if e != stuck {
				m.Hurt(sim.Hit{Target: e, By: m.Player, Damage: 1e6})
			}
		}
		m.Run(1)
	}
	if kills := sim.Players.Get(m, m.Player).Score.Kills; kills != 3 || len(plugintest.Events[wave](m)) < 2 {
		t.Errorf("%d kills, and %+v", kills, plugintest.Events[wave](m))
	}
}

// await plays until the first robot has arrived.
func await(m *plugintest.Match) sim.Entity {
	m.Run(warningSeconds + 0.1)
	arrivals := plugintest.Events[arrival](m)
	return arrivals[slices.IndexFunc(arrivals, func(a arrival) bool { return a.Enemy != 0 })].Enemy
}

func TestAStreakIsShownAndEarnsSuppliesAndThenLightning(t *testing.T) {
	m := inWave(t, court, 1)
	robot, screen := await(m), m.Show()
	dodge := func(times int) {
		for range times {
			m.Emit(sim.Dodge{Player: m.Player})
			m.Run(0)
		}
	}
	health := sim.Healths.Get(m, m.Player).Now
	dodge(supplyEvery)
	if sim.Healths.Get(m, m.Player).Now <= health || !m.Exists(robot) || !slices.Contains(screen.Texts(), "5 IN A ROW") {
		t.Errorf("after five, it reads %q", screen.Texts())
	}
	dodge(supplyEvery)
	if m.Exists(robot) || !slices.Contains(screen.Texts(), "10") {
		t.Errorf("after ten, it reads %q", screen.Texts())
	}
	m.Hurt(sim.Hit{Target: m.Player, Damage: 1})
	m.Run(0)
	if !slices.Contains(screen.Texts(), "STREAK LOST") {
		t.Errorf("after a hit, it reads %q", screen.Texts())
	}
}

func TestTougherKindsJoinInLaterAndThoseThatCannotWalkNever(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	drawn := func(number int32) (names []string) {
		for range 200 {
			kinds := []plugins.EnemyKind{
				{Name: "ogre", Health: 500, Speed: 1}, {Name: "turret", Health: 5}, {Name: "imp", Health: 10, Speed: 1}, {Name: "elf", Health: 50, Speed: 1},
			}
			name, _ := planFor(number, 1).choose(kinds, len(kinds), rng)
			names = append(names, name)
		}
		slices.Sort(names)
		return slices.Compact(names)
	}
	if first, late := drawn(1), drawn(9); !slices.Equal(first, []string{"elf", "imp"}) || !slices.Equal(late, []string{"elf", "imp", "ogre"}) {
		t.Errorf("got %v, and later %v", first, late)
	}
}

func TestEachWaveBringsSomethingByNameAndLeadsWithIt(t *testing.T) {
	for number, want := range map[int32]struct{ news, attack string }{
		2: {"New robot: warden   New attack: wall", "wall"},
		5: {"New attack: wall narrow", "wall_narrow"},
		8: {"New attack: slalom", "slalom"},
	} {
		m := plugintest.New(t, court, all()...)
		immortal(m)
		m.SetStage(number - 1)
		screen := m.Show()
		m.Run(firstIntermission + 0.1)
		if !slices.Contains(screen.Texts(), want.news) {
			t.Errorf("wave %d reads %q", number, screen.Texts())
		}
		leader := await(m)
		m.Run(10)
		led := func(e sim.WindUp) bool { return e.Enemy == leader && e.Attack == want.attack }
		if windUps := plugintest.Events[sim.WindUp](m); !slices.ContainsFunc(windUps, led) {
			t.Errorf("wave %d brought %+v", number, windUps)
		}
	}
}

func TestTheBuiltInKindsHaveNewsUntilTheLateWaves(t *testing.T) {
	var facade plugins.Enemies
	plugintest.New(t, "", enemies.Plugin(), plugins.Plugin{Name: "user", Uses: []plugins.Need{plugins.Use(&facade)}})
	for number := int32(1); number <= lateWave+wavesPerAttack; number++ {
		p := planFor(number, 1)
		if news := p.news(facade.EnemyKinds(), true); (news != "") != (number <= lateWave) || (p.haste > 1) != (number > lateWave) {
			t.Errorf("wave %d brings %q, with a haste of %g", number, news, p.haste)
		}
	}
}

func TestAModsKindWaitsForItsFirstWaveUnlessItIsTheOnlyOne(t *testing.T) {
	imp := plugins.EnemyKind{Name: "imp", Health: 10, Speed: 1}
	ogre := plugins.EnemyKind{Name: "ogre", Health: 5, Speed: 1, FirstWave: 7, Attacks: []string{"club"}}
	both := []plugins.EnemyKind{imp, ogre}
	if early, due := planFor(6, 1).entrants(both), planFor(7, 1).news(both, false); len(early) != 1 || due != "New robot: ogre" {
		t.Errorf("wave 6 has %+v, and wave 7 brings %q", early, due)
	}
	if alone := planFor(1, 1).entrants(both[1:]); len(alone) != 1 {
		t.Errorf("alone, wave 1 has %+v", alone)
	}
}

func TestATeamLosesOnlyWhenAllAreDown(t *testing.T) {
	m := plugintest.New(t, court, all()...)
	m.SetMode(sim.Coop, 0)
	guest := m.Connect()
	screen := guest.Show()
	guest.Run(firstIntermission + 0.5)
	if !slices.Contains(screen.Texts(), "WAVE 1") {
		t.Errorf("the guest reads %q", screen.Texts())
	}
	for _, down := range []struct {
		player sim.Entity
		want   sim.Outcome
	}{{m.Player, sim.Undecided}, {guest.Player, sim.Lost}} {
		m.Hurt(sim.Hit{Target: down.player, Damage: 1000})
		m.Run(0)
		if m.Match().Outcome != down.want {
			t.Errorf("got %+v, want %v", m.Match(), down.want)
		}
	}
}

func TestThereAreNoWavesWithoutEnemiesOrInADeathmatch(t *testing.T) {
	lonely, duel := plugintest.New(t, court, Plugin()), plugintest.New(t, court, all()...)
	duel.SetMode(sim.Deathmatch, 0)
	for _, m := range []*plugintest.Match{lonely, duel} {
		m.Run(2 * firstIntermission)
		if m.Match().Stage() != 0 || m.Match().Outcome != sim.Undecided {
			t.Errorf("got %+v", m.Match())
		}
	}
}

func TestWavesAreDeterministicAndSurviveASnapshot(t *testing.T) {
	plugintest.Check(t, court, all, func(m *plugintest.Match) {
		m.Run(firstIntermission + 4)
		killAll(m)
		m.Run(2)
	})
}

func TestTheScreensAreToldThatAStageIsAWave(t *testing.T) {
	r := sim.NewRules()
	if err := Plugin().Simulate(r); err != nil || r.StageName != "wave" {
		t.Errorf("a stage is a %q, with error %v", r.StageName, err)
	}
}
