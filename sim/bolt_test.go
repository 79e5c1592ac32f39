package sim

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
)

// fire launches a bolt at the player from a point, during a tick as an enemy does.
func (a *arena) fire(in Command, from geom.Vec3, chest bool) {
	systems := a.rules.systems
	a.rules.AddSystem(func(w *World) {
		w.Launch(Aim{Target: a.player, From: from, Chest: chest, Speed: 17, Damage: 10})
	})
	a.tick(in)
	a.rules.systems = systems
}

// endure plays until the bolts are gone, and returns how long that took.
func (a *arena) endure(in Command) (seconds float32) {
	start := a.Tick()
	for Bolts.Count(a) > 0 {
		a.tick(in)
	}
	return (a.Tick() - start).Seconds()
}

func (a *arena) wantTally(t *testing.T, what any, hits, dodges int32) {
	t.Helper()
	if s := a.score(); s.HitsTaken != hits || s.Dodges != dodges {
		t.Errorf("%+v: %d hits and %d dodges, want %d and %d", what, s.HitsTaken, s.Dodges, hits, dodges)
	}
}

func TestABoltFliesForAtLeastSixTenthsOfASecondFromAnywhere(t *testing.T) {
	for _, distance := range []float32{0.5, 0.8, 1.2, 2, 5, 11, 30, 150} {
		for _, pitch := range []float32{-70, -40, 0, 40, 85} {
			for _, chest := range []bool{false, true} {
				a := newArena(t, box(0, 0, 0, 0.02, 200, 0.02))
				a.At.Y = 200 // on a pole, to be shot at from below too
				a.run(0.1, Command{})
				from := a.eye().Along(geom.Heading(0, pitch*geom.Degree), distance)
				if a.Collision().Shot(a, 0, from, from, 0.2).Entity == a.player {
					continue // it would start inside them
				}
				a.fire(Command{}, from, chest)
				if took := a.endure(Command{}); took < 0.6 || a.score().HitsTaken != 1 {
					t.Errorf("from %g m at %g°, chest %v: %d hits after %.2f s", distance, pitch, chest, a.score().HitsTaken, took)
				}
			}
		}
	}
}

func TestNothingSteadyBeatsABoltOrEarnsADodge(t *testing.T) {
	for _, in := range []Command{
		{Lean: full}, {Lean: -full}, {Duck: full}, {Lean: full, Duck: full},
		{Right: full}, {Right: -full, Buttons: Sprint}, {Right: full, Lean: -full, Duck: full},
		{Forward: -full}, {Forward: full}, {Forward: full, Right: full, Buttons: Sprint},
	} {
		for _, distance := range []float32{2, 4, 6, 8, 15, 30} {
			for _, chest := range []bool{false, true} {
				a := newArena(t, "")
				a.run(1, in)
				a.fire(in, a.At.Add(geom.V(0.7, 1.56, -distance)), chest)
				if took := a.endure(in); took < 0.6 {
					t.Errorf("%+v at %g m: hit after %.2f s", in, distance, took)
				}
				a.wantTally(t, []any{in, distance, chest}, 1, 0)
			}
		}
	}
}

func TestABoltLeadsATargetThatCirclesOrRunsIntoAWall(t *testing.T) {
	a, in := newArena(t, ""), Command{Right: full}
	for tick := range Ticks(4) {
		in.Yaw += 0.6 * TickSeconds
		if tick == Ticks(2) {
			a.fire(in, geom.V(0, 1.5, -10), false)
		} else {
			a.tick(in)
		}
	}
	a.wantTally(t, "circling", 1, 0)

	a, in = newArena(t, box(3, 0, 0, 1, 3, 1)), Command{Right: full}
	a.fire(in, geom.V(0, 1.5, -15), false)
	a.endure(in)
	a.wantTally(t, "stopped by a wall", 1, 0)
}

func TestChangingStanceAfterTheLockIsADodgeThatHeals(t *testing.T) {
	for _, c := range [][2]Command{{{}, {Lean: full}}, {{}, {Lean: -full}}, {{}, {Duck: full}}, {{Lean: full}, {Lean: -full}}} {
		for _, distance := range []float32{1.2, 5, 25} {
			for _, chest := range []bool{false, true} {
				a := newArena(t, "")
				a.health().Now = 50
				a.run(0.5, c[0])
				a.fire(c[0], geom.V(0, 1.56, -distance), chest)
				a.run(0.4, c[0])
				a.endure(c[1])
				a.wantTally(t, []any{c, distance, chest}, 0, 1)
				wantAbout(t, "health", a.health().Now, 50+dodgeReward, 0)
			}
		}
	}
}

func TestAMissThatTheStanceDidNotCauseIsNoDodge(t *testing.T) {
	for name, c := range map[string]struct {
		toml string
		Command
	}{
		"running aside":           {"", Command{Right: full}},
		"running aside, leaning":  {"", Command{Right: full, Lean: full}},
		"leaning behind a pillar": {box(0, 0, -2, 3, 3, 1), Command{Lean: full}},
	} {
		a := newArena(t, c.toml)
		a.fire(Command{}, geom.V(0, 1.56, -10), false)
		a.endure(c.Command)
		a.wantTally(t, name, 0, 0)
	}
}

func TestLeaningBackIntoABoltIsAHitAndNoDodge(t *testing.T) {
	a := newArena(t, "")
	a.fire(Command{}, geom.V(0, 1.56, -10), false)
	a.run(0.4, Command{Lean: full})
	a.endure(Command{})
	a.wantTally(t, "leaning back", 1, 0)
}

func TestAThinWallShieldsAPlayerWhoLeansAgainstIt(t *testing.T) {
	for _, chest := range []bool{false, true} {
		a, in := newArena(t, box(0.42, 0, 0, 0.02, 3, 9)), Command{Lean: full}
		a.run(0.2, in)
		a.fire(in, geom.V(10, 1.56, 0), chest)
		a.endure(in)
		a.wantTally(t, chest, 0, 0)
	}
}

func TestABoltPassesThroughOtherEnemies(t *testing.T) {
	a := newArena(t, "")
	between := a.enemy(geom.V(0, 0, -5))
	a.fire(Command{}, geom.V(0, 1.56, -10), false)
	a.endure(Command{})
	wantAbout(t, "the enemy's health", Healths.Get(a, between).Now, 10, 0)
	wantAbout(t, "the player's", a.health().Now, 90, 0)
}

func TestNoBoltIsLaunchedAtNobodyOrWithoutSpeed(t *testing.T) {
	a := newArena(t, "")
	if a.Launch(Aim{Speed: 17}) != 0 || a.Launch(Aim{Target: a.player}) != 0 || Bolts.Count(a) > 0 {
		t.Error("a bolt was launched")
	}
}
