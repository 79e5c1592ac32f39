package sim

import "testing"

func TestDamageIsAddedToBeforeItIsScaledAndNeverHeals(t *testing.T) {
	r := NewRules()
	r.AddDamageFilter(DamageFilter{Name: "double", Scale: func(*World, Hit) float32 { return 2 }})
	r.AddDamageFilter(DamageFilter{Name: "less", Add: func(*World, Hit) float32 { return -4 }})
	for damage, want := range map[float32]float32{10: 12, 1: 0} {
		a := arenaWith(t, r, "")
		a.health().Now = 50
		a.Hurt(Hit{Target: a.player, Damage: damage})
		wantAbout(t, "the health lost", 50-a.health().Now, want, 0)
	}
}

func TestACancelledHitReachesNoLaterFilterAndNoListener(t *testing.T) {
	r := NewRules()
	r.AddDamageFilter(DamageFilter{Name: "first", Cancel: func(_ *World, hit Hit) bool { return hit.Player }})
	seen := 0
	r.AddDamageFilter(DamageFilter{Name: "second", Cancel: func(*World, Hit) bool {
		seen++
		return false
	}})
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
	r.AddDamageFilter(DamageFilter{Name: "execute", Cancel: func(w *World, hit Hit) bool {
		if hit.Head {
			w.Hurt(Hit{Target: hit.Target, Damage: 1000})
		}
		return false
	}})
	a := arenaWith(t, r, "")
	a.Hurt(Hit{Target: a.enemy(northward.Flat()), Damage: 1000, Head: true})
	a.tick(Command{})
	if count[Kill](a) != 1 {
		t.Errorf("there were %d kills", count[Kill](a))
	}
}
