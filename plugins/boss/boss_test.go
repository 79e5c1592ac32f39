package boss

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/attacks"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/weapons"
	"github.com/flinch-game/flinch/sim"
)

const roof = "[[entity]]\nclass = 'boss_spawn'\nat = [0, 0, -11]\nyaw = 180\n"

func list() []plugins.Plugin { return []plugins.Plugin{attacks.Plugin(), weapons.Plugin(), Plugin()} }

// fight returns a match in which the boss has just risen.
func fight(t *testing.T) *plugintest.Match {
	t.Helper()
	m := plugintest.New(t, roof, list()...)
	awaitWeakPoint(t, m)
	return m
}

func await(t *testing.T, m *plugintest.Match, what string, happened func() bool) {
	t.Helper()
	for deadline := m.Tick() + sim.Ticks(20); !happened(); m.Run(0) {
		if m.Tick() > deadline {
			t.Fatalf("there was no %s", what)
		}
	}
}

func awaitWeakPoint(t *testing.T, m *plugintest.Match) (point sim.Entity) {
	t.Helper()
	m.Input.Pitch = 0.25
	await(t, m, "weak point", func() bool {
		for e := range sim.Enemies.All(m) {
			point = e
		}
		return sim.Figures.Get(m, point) != nil
	})
	return point
}

func hurt(m *plugintest.Match, point sim.Entity, damage float32) {
	m.Hurt(sim.Hit{Target: point, By: m.Player, Damage: damage})
}

// destroy breaks a weak point's glass, opens it and destroys it.
func destroy(m *plugintest.Match, point sim.Entity) {
	hurt(m, point, 1e6)
	m.Emit(sim.Dodge{Player: m.Player, Shooter: point})
	hurt(m, point, 1e6)
}

func states(m *plugintest.Match) (names []string) {
	for _, change := range plugintest.Events[stateChange](m) {
		names = append(names, change.State)
	}
	return names
}

func TestAWeakPointIsHarmedOnlyOnceItsGlassIsBrokenAndAnAttackIsDodged(t *testing.T) {
	m := fight(t)
	point := awaitWeakPoint(t, m)
	health := sim.Healths.Get(m, point)
	hurt(m, point, 1e6)
	hurt(m, point, 10)
	m.Run(0)
	if shatters := plugintest.Events[plugins.Shatter](m); health.Now != health.Max || len(shatters) != 1 {
		t.Fatalf("before a dodge it has %+v, and there were %d shatters", health, len(shatters))
	}

	m.Input.Lean = sim.AxisOf(1) // The first attack is from the left.
	await(t, m, "dodge", func() bool { return len(plugintest.Events[sim.Dodge](m)) > 0 })
	hurt(m, point, 10)
	if health.Now != health.Max-10 {
		t.Errorf("after a dodge it has %+v", health)
	}

	m.Input.Lean = 0
	m.Run(3)
	hurt(m, point, 10)
	if health.Now != health.Max-10 {
		t.Errorf("it stayed open, and has %+v", health)
	}
}

func TestShotsReachEveryWeakPointAndTheMatchIsWonOnlyAfterTheFall(t *testing.T) {
	m := fight(t)
	for range socketCount {
		point := awaitWeakPoint(t, m)
		for _, eye := range []geom.Vec3{{Y: 1.6}, {X: -8, Y: 1, Z: -3}, {X: 8, Y: 1.6, Z: 5}} {
			if got := m.Collision().Shot(m, m.Player, eye, sim.Figures.Get(m, point).Heart(), 0); got.Entity != point {
				t.Errorf("a shot from %v at weak point %d met %+v", eye, point, got)
			}
		}
		destroy(m, point)
		m.Run(0)
	}
	m.Run(deathSeconds - 1)
	if m.Match().Outcome != sim.Undecided {
		t.Error("the match was decided before the boss fell")
	}
	m.Run(1.1)
	want := []string{"rising", "fighting", "reeling", "reeling", "roaring", "fighting", "reeling", "roaring", "fighting", "dying", "dead"}
	if got := states(m); m.Match().Outcome != sim.Won || !slices.Equal(got, want) || m.Match().Endless() {
		t.Errorf("the match is %+v, after %v", m.Match(), got)
	}
}

func TestTheBossAttacksOnlyAPlayerWhoLooksAtIt(t *testing.T) {
	m := plugintest.New(t, roof, list()...)
	m.Input.Yaw = 2
	m.Run(riseSeconds + 5)
	if windUps := plugintest.Events[sim.WindUp](m); len(windUps) > 0 {
		t.Fatalf("it attacked from behind: %+v", windUps)
	}
	m.LookAt(sim.Figures.Get(m, awaitWeakPoint(t, m)).Heart())
	await(t, m, "attack", func() bool { return len(plugintest.Events[sim.StrikeLaunch](m)) > 0 })
}

func TestDodgingGivesAmmunitionToAPlayerWhoHasNone(t *testing.T) {
	m := fight(t)
	point := awaitWeakPoint(t, m)
	shots := func() int { return len(plugintest.Events[sim.Fire](m)) }
	m.Input.Yaw = 2
	m.Hold("fire", 60)
	dry := shots()
	m.Hold("fire", 3)
	if shots() != dry {
		t.Fatal("the gun never ran dry")
	}
	m.Emit(sim.Dodge{Player: m.Player, Shooter: point})
	m.Hold("fire", 3)
	if shots() == dry {
		t.Error("the gun is still dry")
	}
}

func TestASwipeFromTheLeftIsWoundUpByTheArmOnTheLeft(t *testing.T) {
	m := fight(t)
	await(t, m, "swipe", func() bool { return len(plugintest.Events[sim.StrikeLaunch](m)) == 1 })
	for _, strike := range sim.Strikes.All(m) {
		if left := (sim.Stance{Lean: -1}).Offset(); strike.Clearance(left) > 0 {
			t.Fatalf("the first strike is %+v, which is not on the left", strike.Outline)
		}
		outline := strike.Outline
		g := gestureFor(&plugins.Attack{Fixed: true, Steps: []plugins.AttackStep{{Strike: &outline}}}, 0)
		if hands := gestures[g].ready.hands; hands[0].at.Y < hands[1].at.Y+5 {
			t.Errorf("its wind-up has the hands at %+v", hands)
		}
	}
}

func TestTheWholeFightSurvivesSnapshots(t *testing.T) {
	plugintest.Check(t, roof, list, func(m *plugintest.Match) {
		for range socketCount {
			point := awaitWeakPoint(t, m)
			m.Run(4)
			destroy(m, point)
		}
		m.Run(deathSeconds + 0.1)
	})
}

func TestInCoopItAttacksEveryoneAndIsTougherAndAClientSeesTheFight(t *testing.T) {
	server := plugintest.New(t, roof, list()...)
	server.SetMode(sim.Coop, 0)
	client := server.Connect()
	client.Input.Pitch = 0.25
	point := awaitWeakPoint(t, server)
	screen := client.Show()
	await(t, client, "strike at each", func() bool { return len(plugintest.Events[sim.StrikeLaunch](server)) == 2 })
	if !slices.Contains(screen.Texts(), "BREAK THE GLASS") {
		t.Errorf("the client sees %q", screen.Texts())
	}

	hurt(server, point, 1e6)
	client.Input.Lean = sim.AxisOf(1)
	await(t, client, "opening on the client", func() bool { return slices.Contains(screen.Texts(), "OPEN: FIRE") })
	hurt(server, point, 170)
	if health := sim.Healths.Get(server, point); geom.Abs(health.Max-health.Now-100) > 0.01 {
		t.Errorf("it has %+v", health)
	}
}

func TestADeathmatchHasNoBoss(t *testing.T) {
	m := plugintest.New(t, roof, list()...)
	m.SetMode(sim.Deathmatch, 0)
	m.Run(riseSeconds + 1)
	if got := states(m); len(got) > 0 || sim.Enemies.Count(m) > 0 {
		t.Errorf("it went through %v", got)
	}
}

func TestBrokenGlassFliesAsShardsThatThenGo(t *testing.T) {
	m := fight(t)
	point := awaitWeakPoint(t, m)
	m.Input.Yaw = 2
	screen := m.Show()
	m.Run(0.1)
	whole := len(screen.Scene.Objects)
	hurt(m, point, 1e6)
	m.Run(0.1)
	flying := len(screen.Scene.Objects)
	m.Run(shardSeconds)
	if after := len(screen.Scene.Objects); flying < whole+20 || after != whole-1 {
		t.Errorf("there are %d objects, then %d, and then %d", whole, flying, after)
	}
}
