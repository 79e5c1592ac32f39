package sim

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/panicguard"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/maps"
)

func constant(factors Factors) Modifier {
	return func(_ *World, _ Entity, f *Factors) { *f = factors }
}

// rulesWith returns rules with a constant modifier for each of some factors.
func rulesWith(list ...Factors) *Rules {
	r := NewRules()
	for i, factors := range list {
		r.AddModifier(strconv.Itoa(i), constant(factors))
	}
	return r
}

func TestSpeedScalesEveryGaitAndTheSidestep(t *testing.T) {
	for _, in := range []Command{{Forward: full}, {Forward: full, Buttons: Sprint}, {Right: full, Duck: full}} {
		plain := newArena(t, "")
		plain.run(1, in)
		for _, factor := range []float32{0, 0.2, 0.5, 2, 4} {
			a := arenaWith(t, rulesWith(Factors{factor, 1, 1}), "")
			a.run(1, in)
			wantAbout(t, fmt.Sprintf("the speed of %+v", in), a.Velocity.Len(), factor*plain.Velocity.Len(), 0.01)
			a.tick(Command{Buttons: SidestepRight})
			wantAbout(t, "the speed of a sidestep", a.Velocity.X, factor*sidestepSpeed, 0.01)
			if spent := a.Winded > 0; spent != (factor > 0) || a.Speed != runSpeed {
				t.Errorf("at times %g, the body is %+v", factor, *a.Body)
			}
		}
	}
}

func TestAJumpsHeightIsMultipliedByJumpAndDividedByGravity(t *testing.T) {
	for _, f := range []Factors{{1, 1, 0}, {1, 1, 0.5}, {1, 1, 3}, {1, 0.25, 1}, {0, 2, 2}} {
		a := arenaWith(t, rulesWith(f), "")
		var top float32
		for range Ticks(3) {
			a.tick(Command{Buttons: Jump})
			top = max(top, a.At.Y)
		}
		wantAbout(t, fmt.Sprintf("the height with %+v", f), top, jumpHeight*f.Jump/f.Gravity, 0.02)
		if !a.Grounded {
			t.Errorf("with %+v the player has not landed", f)
		}
	}
}

func TestOnlyTheProductOfTheFactorsIsLimited(t *testing.T) {
	for want, list := range map[Factors][]Factors{
		{1, 1, 1}:   {},
		{2, 2, 2}:   {{16, 16, 16}, {0.125, 0.125, 0.125}},
		{4, 10, 10}: {{infinity, 1e30, 6}, {1, 1e30, 6}},
		{0, 0, 0}:   {{infinity, -2, 0}, {0, -2, infinity}},
	} {
		a := arenaWith(t, rulesWith(list...), "")
		if got := a.Factors(a.player); got != want {
			t.Errorf("%v give %v, want %v", list, got, want)
		}
	}
}

func TestAnyModifiersGiveTheSameBitsInAnyOrder(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 50 {
		list := make([]Factors, 6)
		for i := range list {
			list[i] = Factors{0.5 + rng.Float32(), 0.5 + rng.Float32(), 0.5 + rng.Float32()}
		}
		shuffled := NewRules()
		for _, i := range rng.Perm(len(list)) {
			shuffled.AddModifier(strconv.Itoa(i), constant(list[i]))
		}
		a := arenaWith(t, rulesWith(list...), "")
		b := arenaWith(t, shuffled, "")
		if a.Factors(a.player) != b.Factors(b.player) {
			t.Fatalf("one order gives %v, and another %v", a.Factors(a.player), b.Factors(b.player))
		}
	}
}

func TestAbsurdFactorsTakeNobodyThroughAThinWallOrAnotherBody(t *testing.T) {
	room := box(-4, 0, 0, 0.02, 5, 8) + box(4, 0, 0, 0.02, 5, 8) + box(0, 0, -4, 8, 5, 0.02) + box(0, 0, 4, 8, 5, 0.02) + box(0, 5, 0, 8, 0.02, 8)
	rng := rand.New(rand.NewPCG(5, 6))
	for _, f := range []Factors{{1e9, 1, 1}, {1e9, 1e9, 1e9}, {infinity, 0, infinity}} {
		a := arenaWith(t, rulesWith(f), room)
		other := hull(Places.Get(a, a.enemy(geom.V(3.1, 0, 0))).At, Stance{})
		for range 400 {
			in := randomCommand(rng)
			for range 5 {
				a.tick(in)
				if max(geom.Abs(a.At.X), geom.Abs(a.At.Z)) > 4 || !(a.At.Y > -0.01 && a.At.Y < 5) || other.Overlaps(hull(a.At, a.Stance)) {
					t.Fatalf("with %+v the player got to %v", f, a.At)
				}
			}
		}
	}
}

func TestABoltLeadsATargetWhoseSpeedChangesInFlight(t *testing.T) {
	const launch = 62 // the tick
	for name, isModified := range map[string]func(*World, Entity) bool{
		"always":            func(*World, Entity) bool { return true },
		"until a tick":      func(w *World, _ Entity) bool { return w.Tick() < launch+20 },
		"in a zone further": func(w *World, e Entity) bool { return Places.Get(w, e).At.X > 8 },
	} {
		for _, factor := range []float32{0, 0.4, 2} {
			r := NewRules()
			r.AddModifier("test", func(w *World, e Entity, f *Factors) {
				if isModified(w, e) {
					f.Speed = factor
				}
			})
			a := arenaWith(t, r, "")
			in := Command{Right: full}
			a.run(1, in)
			before := a.Hash()
			a.extrapolate(a.player, 60)
			if a.Hash() != before {
				t.Fatal("extrapolating changed the world")
			}
			a.fire(in, a.At.Add(geom.V(0, 1.56, -15)), false)
			a.endure(in)
			a.wantTally(t, []any{name, factor}, 1, 0)
		}
	}
}

func TestAPluginThatPanicsOrGivesNaNIsNamedAndLeavesNothingBehind(t *testing.T) {
	for want, breakIt := range map[string]func(*Rules){
		"oops": func(r *Rules) { r.AddModifier("broken", func(*World, Entity, *Factors) { panic("oops") }) },

		`movement modifier "broken" set a factor to NaN`: func(r *Rules) { r.AddModifier("broken", constant(Factors{1, nan, 1})) },

		`the Add of damage filter "broken" returned NaN`: func(r *Rules) { r.AddDamageFilter(DamageFilter{Name: "broken", Add: always(nan)}) },
	} {
		var reports []string
		registry := &panicguard.Registry{OnPanic: func(_ *panicguard.Guard, err error) { reports = append(reports, err.Error()) }}
		r := rulesWith(Factors{0.5, 1, 1})
		privileged.Of(r).AddThrough(registry.Add("haste"), func() {
			r.AddModifier("haste", constant(Factors{3, 1, 1}))
			r.AddDamageFilter(DamageFilter{Name: "haste", Scale: always(3)})
			breakIt(r)
		})
		a := arenaWith(t, r, "")
		a.Hurt(Hit{Target: a.player, Damage: 10})
		a.run(1, Command{Forward: full})
		wantAbout(t, "the speed", a.Velocity.Len(), 0.5*runSpeed, 0.01)
		wantAbout(t, "the health", a.health().Now, 90, 0)
		if len(reports) != 1 || !strings.Contains(reports[0], want) {
			t.Errorf("the reports are %q, want %q", reports, want)
		}
	}
}

func TestAMistakeInAddingAModifierOrAFilterIsAnError(t *testing.T) {
	slow := constant(Factors{0.5, 1, 1})
	for want, add := range map[string]func(*Rules){
		"a movement modifier needs a name":        func(r *Rules) { r.AddModifier("", slow) },
		`movement modifier "mud" is added twice`:  func(r *Rules) { r.AddModifier("mud", slow) },
		`movement modifier "ice" needs a func`:    func(r *Rules) { r.AddModifier("ice", nil) },
		"a damage filter needs a Name":            func(r *Rules) { r.AddDamageFilter(DamageFilter{Scale: always(2)}) },
		`damage filter "mud" is added twice`:      func(r *Rules) { r.AddDamageFilter(DamageFilter{Name: "mud", Add: always(2)}) },
		`damage filter "ice" needs a Cancel, an `: func(r *Rules) { r.AddDamageFilter(DamageFilter{Name: "ice"}) },
	} {
		r := NewRules()
		r.AddModifier("mud", slow)
		r.AddDamageFilter(DamageFilter{Name: "mud", Scale: always(2)})
		add(r)
		if _, err := NewWorld(r, &maps.Map{}, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestModifiersAndFiltersAllocateNothing(t *testing.T) {
	r := rulesWith(Factors{2, 1, 1}, Factors{0.5, 1, 1})
	r.AddDamageFilter(DamageFilter{Name: "all", Cancel: func(*World, Hit) bool { return false }, Add: always(1), Scale: always(2), Absorb: always(1)})
	a := arenaWith(t, r, "")
	hit := Hit{Target: a.player, Damage: 10}
	allocations := testing.AllocsPerRun(10, func() {
		a.Walk(a.player, Input{})
		a.extrapolate(a.player, 5)
		a.isCancelled(hit)
		a.filterDamage(hit)
	})
	if allocations > 0 {
		t.Errorf("there were %g allocations", allocations)
	}
}

func BenchmarkFactors(b *testing.B) {
	for _, count := range []int{0, 1, 10} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			r := NewRules()
			privileged.Of(r).AddThrough(new(panicguard.Registry).Add("plugin"), func() {
				for i := range count {
					r.AddModifier(strconv.Itoa(i), constant(Factors{1, 1, 1}))
				}
			})
			w, err := NewWorld(r, &maps.Map{}, 1)
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				w.Factors(0)
			}
		})
	}
}
