package sim

import "testing"

func TestDamageFiltersRunInOrderAndMayChangeOnlyTheDamage(t *testing.T) {
	r := NewRules()
	r.AddDamageFilter(func(_ *World, hit *Hit) bool {
		hit.Damage -= 4
		hit.Target = 0
		return true
	})
	r.AddDamageFilter(func(_ *World, hit *Hit) bool {
		hit.Damage *= 2
		return true
	})
	for damage, want := range map[float32]float32{10: 12, 1: 0} {
		a := arenaWith(t, r, "")
		a.health().Now = 50
		a.Hurt(Hit{Target: a.player, Damage: damage})
		wantAbout(t, "the health lost", 50-a.health().Now, want, 0)
	}
}

func TestACancelledHitReachesNoLaterFilterAndNoListener(t *testing.T) {
	r := NewRules()
	r.AddDamageFilter(func(_ *World, hit *Hit) bool { return !hit.Player })
	seen := 0
	r.AddDamageFilter(func(*World, *Hit) bool {
		seen++
		return true
	})
	a := arenaWith(t, r, "")
	a.outcome(a.strike(leftBlade, 0), Command{})
	if seen > 0 || count[Hit](a) > 0 || a.health().Now != a.health().Max {
		t.Errorf("the second filter ran %d times, and there were %d hits", seen, count[Hit](a))
	}
	a.Hurt(Hit{Target: a.enemy(northward.Flat()), Damage: 1000})
	a.tick(Command{})
	if seen != 1 || count[Kill](a) != 1 {
		t.Errorf("for a robot, it ran %d times, and there were %d kills", seen, count[Kill](a))
	}
}

func TestAFilterThatKillsTheTargetDoesNotKillItTwice(t *testing.T) {
	r := NewRules()
	r.AddDamageFilter(func(w *World, hit *Hit) bool {
		if hit.Head {
			w.Hurt(Hit{Target: hit.Target, Damage: 1000})
		}
		return true
	})
	a := arenaWith(t, r, "")
	a.Hurt(Hit{Target: a.enemy(northward.Flat()), Damage: 1000, Head: true})
	a.tick(Command{})
	if count[Kill](a) != 1 {
		t.Errorf("there were %d kills", count[Kill](a))
	}
}
