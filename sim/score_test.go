package sim

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
)

// dodgeBy has the player dodge some attacks by a margin, and returns the points that this earns.
func (a *arena) dodgeBy(margin float32, attacks int) int32 {
	before := a.score().Points
	for range attacks {
		a.dodge(Dodge{Player: a.player, Margin: margin})
	}
	return a.score().Points - before
}

func TestAGrazeRaisesTheMultiplierAndAHitDropsIt(t *testing.T) {
	a := newArena(t, "")
	if got := a.dodgeBy(0.3, 2); got != 50 || a.score().Multiplier() != 1 {
		t.Errorf("two wide dodges earned %d, and left %+v", got, a.score())
	}
	if got := a.dodgeBy(0.04, 2); got != 200+300 || a.score().Multiplier() != 3 {
		t.Errorf("two grazes earned %d, and left %+v", got, a.score())
	}
	a.Award(a.player, 10)
	a.Hurt(Hit{Target: a.enemy(geom.V(0, 0, -5)), By: a.player, Damage: 10})
	if got := a.score().Points; got != 550+30+300 {
		t.Errorf("an award and a kill at three times left %d points", got)
	}
	a.dodgeBy(0.09, 20)
	if s := a.score(); s.Multiplier() != MaxMultiplier || s.BestMargin != 0.04 {
		t.Errorf("many grazes left %+v", s)
	}
	a.Hurt(Hit{Target: a.player, Damage: 1})
	if got := a.score().Multiplier(); got != 1 {
		t.Errorf("a hit left the multiplier at %d", got)
	}
}

func TestWideDodgesRaiseTheMultiplierSlowlyAndOnlyPartOfTheWay(t *testing.T) {
	a := newArena(t, "")
	for _, step := range [][2]int{{4, 1}, {1, 2}, {5, 3}, {100, 3}} {
		a.dodgeBy(0.3, step[0])
		if s := a.score(); int(s.Multiplier()) != step[1] {
			t.Errorf("after %d dodges it is %d", s.Dodges, s.Multiplier())
		}
	}
}

// paidDodges has the player dodge 500 attacks, and returns how many of them earn points.
func (a *arena) paidDodges() (paid int) {
	for range 500 {
		if a.dodgeBy(0.3, 1) > 0 {
			paid++
		}
	}
	return paid
}

func TestDodgesEarnPointsOnlyWhileThePlayerFightsBack(t *testing.T) {
	a := newArena(t, "")
	if got := a.paidDodges(); got != dodgeAllowance {
		t.Errorf("%d dodges paid", got)
	}
	a.Hurt(Hit{Target: a.enemy(geom.V(0, 0, -5)), By: a.player, Damage: 10})
	if got := a.paidDodges(); got != dodgesPerKill {
		t.Errorf("after a kill, %d dodges paid", got)
	}
	giant := a.SpawnBody(Place{At: geom.V(0, 0, -9)}, Body{Stature: 1}, 1000)
	a.Hurt(Hit{Target: giant, By: a.player, Damage: 4 * damagePerDodge})
	if got := a.paidDodges(); got != 4 {
		t.Errorf("after some damage, %d dodges paid", got)
	}
}

func TestEveryDodgeOfAScriptedMatchEarnsPoints(t *testing.T) {
	a := newArena(t, "")
	a.SetScripted()
	if got := a.paidDodges(); got != 500 {
		t.Errorf("%d of 500 dodges paid", got)
	}
}

func TestPointsStayInRangeAndStopWithTheMatch(t *testing.T) {
	a := newArena(t, "")
	a.dodgeBy(0.01, 7)
	a.Award(a.player, 1<<31-1)
	if got := a.score().Points; got != maxPoints {
		t.Errorf("a huge award left %d points", got)
	}
	a.Award(a.player, -1<<31)
	a.Hurt(Hit{Target: a.player, Damage: 1000})
	a.tick(Command{})
	a.Award(a.player, 5)
	if got := a.score().Points; got != 0 {
		t.Errorf("a huge penalty, and an award after the end, left %d points", got)
	}
}
