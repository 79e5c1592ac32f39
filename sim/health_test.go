package sim

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/flinch-game/flinch/geom"
)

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

var (
	nan      = float32(math.NaN())
	infinity = float32(math.Inf(1))
)

func always(value float32) func(*World, Hit) float32 {
	return func(*World, Hit) float32 { return value }
}

// armour returns a filter that absorbs damage until its points are spent.
func armour(name string, points *float32) DamageFilter {
	return DamageFilter{Name: name, Absorb: func(_ *World, hit Hit) float32 {
		absorbed := min(*points, hit.Damage)
		*points -= absorbed
		return absorbed
	}}
}

func TestAnyFiltersGiveTheSameBitsInAnyOrder(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		var fresh, left [5]float32
		var filters []DamageFilter
		want := 100 * rng.Float32()
		hit := Hit{Damage: want}
		var factor, absorbed float32 = 1, 0
		for i := range fresh {
			fresh[i] = 20 * rng.Float32()
			f := armour(strconv.Itoa(i), &left[i])
			f.Add = always(10*rng.Float32() - 2)
			f.Scale = always(0.5 + rng.Float32())
			filters = append(filters, f)
			want += f.Add(nil, hit)
			factor *= f.Scale(nil, hit)
			absorbed += fresh[i]
		}
		play := func() (health float32, armours [5]float32) {
			left = fresh
			rng.Shuffle(len(filters), func(i, j int) { filters[i], filters[j] = filters[j], filters[i] })
			r := NewRules()
			for _, f := range filters {
				r.AddDamageFilter(f)
			}
			a := arenaWith(t, r, "")
			a.health().Now = 1000
			hit.Target = a.player
			a.Hurt(hit)
			return a.health().Now, left
		}
		health, armours := play()
		wantAbout(t, "the health lost", 1000-health, max(0, want*factor-absorbed), 0.001)
		if again, armoursAgain := play(); again != health || armoursAgain != armours {
			t.Fatalf("one order leaves %v and %v, and another %v and %v", health, armours, again, armoursAgain)
		}
	}
}

func TestArmourIsNotSpentOnAHitThatDoesNoHarm(t *testing.T) {
	for name, spare := range map[string]func(*arena, *Hit){
		"a later filter's Cancel": func(_ *arena, hit *Hit) { hit.Head = true },
		"a later filter's Scale":  func(_ *arena, hit *Hit) { hit.Splash = true },
		"Protect":                 func(a *arena, _ *Hit) { a.Protect(a.player, a.Tick()+1) },
		"spawn protection":        func(a *arena, _ *Hit) { Players.Get(a, a.player).exposed = a.Tick() + 1 },
	} {
		r := NewRules()
		points := float32(20)
		r.AddDamageFilter(armour("armour", &points))
		r.AddDamageFilter(DamageFilter{
			Name:   "immunity",
			Cancel: func(_ *World, hit Hit) bool { return hit.Head },
			Add:    always(5),
			Scale: func(_ *World, hit Hit) float32 {
				if hit.Splash {
					return 0
				}
				return 1
			},
		})
		a := arenaWith(t, r, "")
		hit := Hit{Target: a.player, By: a.enemy(geom.V(5, 0, 0)), Damage: 30}
		spare(a, &hit)
		a.Hurt(hit)
		if points != 20 || a.health().Now != 100 {
			t.Errorf("with %s, %g armour and %g health are left", name, points, a.health().Now)
		}
	}
}

func TestNoAmountCorruptsHealthOrTheEventLog(t *testing.T) {
	for _, c := range []struct {
		damage, add, scale, absorb float32
		health                     float32
	}{
		{nan, 0, 1, 0, 50}, {-10, 0, 1, 0, 50}, {-infinity, 0, 1, 0, 50}, {infinity, 0, 1, 0, 0},
		{infinity, infinity, 0, 0, 50}, {0, 0, infinity, 0, 50}, {infinity, -infinity, 1, 0, 50}, {10, 0, infinity, 0, 0},
		{10, -20, -1, 0, 50}, {10, 0, -1, 0, 50}, {10, 0, 1, -5, 40}, {10, 0, 1, 25, 50}, {infinity, 0, 2, infinity, 50},
	} {
		r := NewRules()
		r.AddDamageFilter(DamageFilter{Name: "odd", Add: always(c.add), Scale: always(c.scale), Absorb: always(c.absorb)})
		a := arenaWith(t, r, "")
		a.health().Now = 50
		a.Heal(a.player, nan)
		a.Heal(a.player, -5)
		a.Hurt(Hit{Target: a.player, Damage: c.damage})
		a.tick(Command{})
		if _, err := json.Marshal(a.events); err != nil || a.health().Now != c.health {
			t.Errorf("%+v leaves %g health, and events that give the error %v", c, a.health().Now, err)
		}
	}
}

func TestNoFilterSavesAnyoneWhoFallsOutOfTheMap(t *testing.T) {
	r := NewRules()
	r.AddDamageFilter(DamageFilter{Name: "shield", Cancel: func(*World, Hit) bool { return true }, Absorb: always(1000)})
	a := arenaWith(t, r, "")
	a.enemy(geom.V(0, -100, 0))
	a.At.Y = -100
	a.run(0.1, Command{})
	if count[Death](a) != 1 || count[Kill](a) != 1 || count[Hit](a) != 2 {
		t.Errorf("the events were %+v", a.events)
	}
}
