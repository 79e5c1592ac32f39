package enemies

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	facing = "yaw = 180\n"
	holds  = "hold = true\n"
	wall   = "[[box]]\nat = [0, 0, -5]\nsize = [8, 4, 1]\n"
)

func entity(class string, x, y, z float32) string {
	return fmt.Sprintf("[[entity]]\nclass = '%s'\nat = [%g, %g, %g]\n", class, x, y, z)
}

// rifleman stays where it is put until it is alerted.
func rifleman(x, y, z float32) string { return entity("rifleman", x, y, z) + "patrol = 0\n" }

// fight is a match whose player outlasts any test, and which notes when robots attack.
type fight struct {
	*plugintest.Match
	plugin            plugins.Plugin
	facade            plugins.Enemies
	robot             sim.Entity // the last on the map
	windUps, launches []sim.Tick
}

func newFight(t testing.TB, toml string, kinds ...plugins.EnemyKind) *fight {
	t.Helper()
	f := &fight{plugin: Plugin()}
	f.Match = plugintest.New(t, toml, f.plugin, plugins.Plugin{
		Name: "witness", Uses: []plugins.Need{plugins.Use(&f.facade)},
		Simulate: func(r *sim.Rules) error {
			sim.On(r, func(w *sim.World, _ sim.WindUp) { f.windUps = append(f.windUps, w.Tick()) })
			sim.On(r, func(w *sim.World, _ sim.Launch) { f.launches = append(f.launches, w.Tick()) })
			for _, kind := range kinds {
				if err := f.facade.AddEnemy(kind); err != nil {
					return err
				}
			}
			return nil
		},
	})
	sim.Healths.Set(f.World, f.Player, sim.Health{Now: 1e6, Max: 1e6})
	for e := range sim.Enemies.All(f) {
		f.robot = e
	}
	return f
}

func TestARobotWindsUpBeforeEachBoltAndHitsAPlayerWhoStands(t *testing.T) {
	f := newFight(t, rifleman(0, 0, -10)+facing)
	f.Run(15)
	warnings, hits := plugintest.Events[sim.WindUp](f.Match), len(plugintest.Events[sim.Hit](f.Match))
	if len(f.launches) < 3 || hits < len(f.launches)-1 || f.windUps[0] < sim.Ticks(gracePeriod) {
		t.Fatalf("wind-ups at %v, launches at %v, and %d hits", f.windUps, f.launches, hits)
	}
	for i, launch := range f.launches {
		if warned := launch - f.windUps[i]; warned != warnings[i].Ticks || warned.Seconds() < 0.3 {
			t.Errorf("bolt %d came %d ticks after a warning of %d", i, warned, warnings[i].Ticks)
		}
	}
}

func TestRobotsTakeTurnsToFire(t *testing.T) {
	f := newFight(t, rifleman(-4, 0, -10)+facing+rifleman(0, 0, -10)+facing+rifleman(4, 0, -10)+facing)
	f.Run(20)
	shooters := map[sim.Entity]bool{}
	for _, e := range plugintest.Events[sim.WindUp](f.Match) {
		shooters[e.Enemy] = true
	}
	if len(shooters) != 3 {
		t.Errorf("%d of 3 robots fired", len(shooters))
	}
	for i := 1; i < len(f.launches); i++ {
		if f.launches[i]-f.launches[i-1] < sim.Ticks(difficultyScales[sim.Normal].gap) {
			t.Fatalf("bolts left at ticks %v", f.launches)
		}
	}
}

func TestARobotWakesOnlyToWhatItSeesHearsOrFeels(t *testing.T) {
	quiet := func(*fight) {}
	shoot := func(f *fight) { f.Emit(sim.Fire{Player: f.Player}) }
	hurt := func(f *fight) { f.Hurt(sim.Hit{Target: f.robot, By: f.Player, Damage: 1}) }
	for name, c := range map[string]struct {
		toml   string
		player func(*fight)
		wakes  bool
	}{
		"facing away":               {rifleman(0, 0, -10), quiet, false},
		"far off":                   {rifleman(0, 0, -45) + facing, quiet, false},
		"behind a wall":             {wall + rifleman(0, 0, -10) + facing, quiet, false},
		"out of earshot":            {rifleman(0, 0, -25), shoot, false},
		"hit from behind":           {rifleman(0, 0, -40), hurt, true},
		"hearing, and coming round": {wall + rifleman(0, 0, -10), shoot, true},
	} {
		f := newFight(t, c.toml)
		c.player(f)
		f.Run(12)
		if len(f.launches) > 0 != c.wakes {
			t.Errorf("%s: fired %d bolts", name, len(f.launches))
		}
	}
}

func TestARobotClosesInUnlessItHoldsItsPostOrWouldFallFar(t *testing.T) {
	const tower = "[[box]]\nat = [0, 0, -28]\nsize = [4, 6, 4]\n"
	for toml, closes := range map[string]bool{
		rifleman(0, 0, -28) + facing: true, rifleman(0, 0, -28) + facing + holds: false, tower + rifleman(0, 6, -28) + facing: false,
	} {
		f := newFight(t, toml)
		f.Run(20)
		if at := sim.Places.Get(f, f.robot).At; at.Len() < 24 != closes {
			t.Errorf("%q: ended at %v", toml, at)
		}
	}
}

func TestKillingARobotInItsWindUpStopsTheBoltAndWins(t *testing.T) {
	f := newFight(t, rifleman(0, 0, -10)+facing)
	f.Run(gracePeriod + 0.3)
	f.Hurt(sim.Hit{Target: f.robot, By: f.Player, Damage: 1e6})
	f.Run(3)
	if len(f.windUps) != 1 || len(f.launches) != 0 || f.World.Match().Outcome != sim.Won {
		t.Errorf("wind-ups at %v, launches at %v, and %+v", f.windUps, f.launches, f.World.Match())
	}
}

func TestRobotsLeaveADeadPlayerAlone(t *testing.T) {
	f := newFight(t, rifleman(0, 0, -10)+facing)
	f.Run(gracePeriod + 0.3)
	f.Hurt(sim.Hit{Target: f.Player, Damage: 1e6})
	f.Run(5)
	if len(f.launches) > 0 {
		t.Errorf("bolts left at ticks %v", f.launches)
	}
}

func TestOneSeedGivesOneFight(t *testing.T) {
	hash := func() uint64 {
		f := newFight(t, wall+rifleman(-9, 0, -10)+facing+rifleman(9, 0, -10)+facing)
		f.Run(10)
		return f.Hash()
	}
	if first, second := hash(), hash(); first != second {
		t.Errorf("got %x and then %x", first, second)
	}
}

func TestOnlyKnownKindsCanBeSpawned(t *testing.T) {
	f := newFight(t, "")
	at := sim.Place{At: geom.V(0, 0, -9)}
	known, unknown := f.facade.SpawnEnemy(f.World, "Rifleman", at), f.facade.SpawnEnemy(f.World, "dragon", at)
	if !sim.Living(f, known) || *sim.Places.Get(f, known) != at || unknown != 0 || sim.Enemies.Count(f) != 1 {
		t.Errorf("got entities %d and %d", known, unknown)
	}
}

func TestAKindThatCannotWorkIsRefused(t *testing.T) {
	for want, kind := range map[string]plugins.EnemyKind{
		"needs a name":              {},
		`"ghost" needs health`:      {Name: "ghost", Range: 1, WindUp: 1, BoltSpeed: 1},
		`unknown variable "mood"`:   {Name: "poet", Health: 1, Range: 1, WindUp: 1, BoltSpeed: 1, Rules: riflemanWith(t, "allies", "mood").Rules},
		`"rifleman" is added twice`: {Name: "Rifleman", Health: 1, Range: 1, WindUp: 1, BoltSpeed: 1},
	} {
		if err := newFight(t, "").facade.AddEnemy(kind); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestABadHoldIsReportedWithItsLine(t *testing.T) {
	rules := sim.NewRules()
	if err := Plugin().Simulate(rules); err != nil {
		t.Fatal(err)
	}
	e := maps.Entity{Class: "rifleman", Keys: map[string]string{"hold": "maybe"}, Where: "m:4"}
	_, err := sim.NewWorld(rules, &maps.Map{Entities: []maps.Entity{e}}, 1)
	if fmt.Sprint(err) != `m:4: "hold" must be true or false` {
		t.Errorf("got %v", err)
	}
}

func TestAWindUpGlowsAndADeadRobotLeavesWreckageForAWhile(t *testing.T) {
	f, s := newFight(t, rifleman(0, 0, -10)+facing), &scene.Scene{}
	frame := &plugins.Frame{Client: &plugins.Client{Scene: s}, Before: &f.Snapshot, Now: &f.Snapshot, Collision: f.Collision(), Fresh: true}
	if err := f.plugin.Present(frame.Client); err != nil {
		t.Fatal(err)
	}
	seen := 0
	look := func(when string, seconds float32, objects int, glows bool) {
		f.Run(seconds)
		events := plugintest.Events[sim.Event](f.Match)
		frame.Events = events[seen:]
		frame.Seconds = seconds
		seen = len(events)
		s.Begin(960, 600)
		f.plugin.Draw(frame)
		frame.Fresh = false
		if len(s.Objects) != objects || len(s.Glows) > 0 != glows {
			t.Errorf("%s: %d objects and %d glows", when, len(s.Objects), len(s.Glows))
		}
	}
	const irisBlades = 4
	look("at first", 0.1, 1, false)
	look("winding up", gracePeriod+0.2, 1+irisBlades+1, true)
	f.Hurt(sim.Hit{Target: f.robot, Damage: 1e6})
	look("just dead", 0.1, 2, false)
	look("long dead", wreckLife, 0, false)
}

func TestARobotGoesForTheNearestPlayerAndThenForWhoeverIsLeft(t *testing.T) {
	f := newFight(t, rifleman(0, 0, -15)+facing)
	near := f.Join()
	sim.Places.Get(f, near).At = geom.V(1, 0, -6)
	m := f.facade.(*system).brains.Get(f, f.robot)
	f.Run(0.5)
	if m.Target != near {
		t.Errorf("it goes for %d", m.Target)
	}
	f.Despawn(near)
	f.Run(1)
	if m.Target != f.Player {
		t.Errorf("it then goes for %d", m.Target)
	}
}
