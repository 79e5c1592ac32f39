package sim

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
)

func (a *arena) wantOutcome(t *testing.T, when string, want Outcome) {
	t.Helper()
	a.tick(Command{})
	if a.Match().Outcome != want {
		t.Errorf("%s: the outcome is %d, want %d", when, a.Match().Outcome, want)
	}
}

func TestKillingEveryEnemyWinsForGood(t *testing.T) {
	a := newArena(t, "")
	first, second := a.enemy(geom.V(0, 0, -3)), a.enemy(geom.V(0, 0, -6))
	a.Hurt(Hit{Target: first, By: a.player, Damage: 10})
	a.wantOutcome(t, "with one left", Undecided)
	a.Hurt(Hit{Target: second, By: a.player, Damage: 10})
	a.wantOutcome(t, "with none", Won)
	ended := a.Tick()
	a.Hurt(Hit{Target: a.player, Damage: 999})
	a.wantOutcome(t, "after a late death", Won)
	if a.Match().Ended != ended || a.score().Kills != 2 || a.Exists(first) {
		t.Errorf("got %+v and %+v", a.Match(), a.score())
	}
}

func TestAMatchWithoutEnemiesIsFreeRoamingUntilOneAppears(t *testing.T) {
	a := newArena(t, "")
	a.Hurt(Hit{Target: a.SpawnBody(Place{}, Body{}, 1), Damage: 1})
	a.wantOutcome(t, "after breaking a prop", Undecided)
	a.Hurt(Hit{Target: a.enemy(geom.V(0, 0, -3)), Damage: 10})
	a.wantOutcome(t, "after an enemy came and went within a tick", Won)
}

func TestTheMatchIsLostWhenTheLastPlayerDies(t *testing.T) {
	a := newArena(t, "")
	other := a.Join()
	a.Hurt(Hit{Target: a.player, Damage: 999})
	a.Hurt(Hit{Target: a.player, Damage: 999})
	a.wantOutcome(t, "with one alive", Undecided)
	a.Hurt(Hit{Target: other, Damage: 999})
	a.wantOutcome(t, "with none", Lost)
	if count[Death](a) != 2 || !a.Exists(a.player) || a.Heal(a.player, 10) {
		t.Errorf("%d deaths, and the first player has %+v", count[Death](a), a.health())
	}
}

func TestFallingOffTheMapKills(t *testing.T) {
	a := newArena(t, "")
	a.At.X = 199
	a.run(3, Command{Right: full})
	a.wantOutcome(t, "after the fall", Lost)
}

func TestTheRulesCanHaveAnotherJudge(t *testing.T) {
	r := NewRules()
	r.AddJudge(func(*World, Outcome) Outcome { return Won })
	arenaWith(t, r, "").wantOutcome(t, "by decree", Won)
}

func TestHealingStopsAtFullHealth(t *testing.T) {
	a := newArena(t, "")
	a.Hurt(Hit{Target: a.player, Damage: 10})
	if !a.Heal(a.player, 40) || a.Heal(a.player, 40) || a.health().Now != playerHealth {
		t.Errorf("got %+v", a.health())
	}
}

func TestAShotLandsOnceHoweverManyPelletsHit(t *testing.T) {
	a := newArena(t, "")
	target := a.enemy(geom.V(0, 0, -3))
	wantAbout(t, "the accuracy before any shot", a.score().Accuracy(), 0, 0)
	for _, pellets := range []int{0, 3} {
		a.Emit(Fire{Player: a.player})
		for range pellets {
			a.Hurt(Hit{Target: target, By: a.player, Damage: 1})
		}
	}
	wantAbout(t, "the accuracy", a.score().Accuracy(), 0.5, 0)
}

func TestAHitEndsAStreakOfDodgesAndTheLongestIsKept(t *testing.T) {
	a := newArena(t, "")
	a.Emit(Dodge{Player: a.player})
	a.Emit(Dodge{Player: a.player})
	a.Hurt(Hit{Target: a.player, Damage: 1})
	a.Emit(Dodge{Player: a.player})
	if s := a.score(); s.Streak != 1 || s.LongestStreak != 2 || s.Dodges != 3 {
		t.Errorf("got %+v", s)
	}
}
