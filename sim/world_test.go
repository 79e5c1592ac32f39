package sim

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
)

func TestAStaleHandleNeverReachesTheEntityThatTookItsPlace(t *testing.T) {
	w := newArena(t, "").World
	old := w.Spawn()
	Places.Set(w, old, Place{})
	w.Despawn(old)
	heir := w.Spawn()
	Healths.Set(w, heir, Health{Now: 1})
	w.Despawn(old)
	Healths.Remove(w, old)
	if w.Exists(old) || w.Exists(0) || Healths.Get(w, old) != nil || Healths.Set(w, old, Health{}) != nil {
		t.Error("the stale handle still works")
	}
	if !Living(w, heir) || Places.Get(w, heir) != nil {
		t.Error("the new entity was touched by the old")
	}
}

func TestComponentsStayPutAndAreVisitedInOrderWhileOthersComeAndGo(t *testing.T) {
	r := NewRules()
	numbers := Register[int](r, "number")
	w := arenaWith(t, r, "").World
	first := numbers.Set(w, w.Spawn(), 0)
	for n := range 299 {
		numbers.Set(w, w.Spawn(), n+1)
	}
	*first = -100
	var kept []int
	for e, n := range numbers.All(w) {
		if *n%100 != 0 {
			w.Despawn(e)
		} else {
			kept = append(kept, *n)
		}
	}
	if !slices.Equal(kept, []int{-100, 100, 200}) || numbers.Count(w) != 3 {
		t.Errorf("kept %v, and counts %d", kept, numbers.Count(w))
	}
}

func TestMistakesInTheRulesAreNamedAndStopAWorld(t *testing.T) {
	for want, mistake := range map[string]func(*Rules){
		`component "place" is registered twice`: func(r *Rules) { Register[int](r, "place") },
		`component "tag": field Text: a string`: func(r *Rules) { Register[struct{ Text [2]string }](r, "tag") },
		`class "player" is added twice`:         func(r *Rules) { r.AddClass(Class{Name: "Player"}) },
		`"b57": a command has room for only 64`: func(r *Rules) {
			for i := range 70 {
				r.AddButton(fmt.Sprint("b", i))
			}
		},
	} {
		r := NewRules()
		mistake(r)
		if _, err := NewWorld(r, &maps.Map{}, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnUnknownClassOrKeyIsReportedWithItsLine(t *testing.T) {
	for want, e := range map[string]maps.Entity{
		`m:7: unknown entity class "playr" (did you mean "player"?)`: {Class: "playr"},
		`m:7: unknown key "yw" (did you mean "yaw"?)`:                {Class: "player", Keys: map[string]string{"yw": "9"}},
	} {
		e.Where = "m:7"
		if _, err := NewWorld(NewRules(), &maps.Map{Entities: []maps.Entity{e}}, 1); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAControllerSeesAPressOnceAndOnlyFromTheLiving(t *testing.T) {
	r := NewRules()
	pressed := 0
	held := 0
	wave := r.AddButton("wave")
	r.AddController(func(_ *World, _ Entity, in Input) {
		if in.Pressed.Has(wave) {
			pressed++
		}
		if in.Buttons.Has(wave) {
			held++
		}
	})
	a := arenaWith(t, r, "")
	a.run(1, Command{Buttons: r.AddButton("wave")})
	a.Hurt(Hit{Target: a.player, Damage: 999})
	a.run(1, Command{Buttons: wave, Forward: full})
	if pressed != 1 || held != TicksPerSecond || a.At.Z != 0 {
		t.Errorf("%d presses, held for %d ticks, ended at %v", pressed, held, a.At)
	}
}

func TestCollidersStopOnlyWhatTheirMaskSaysUntilTheyAreRemoved(t *testing.T) {
	a := newArena(t, box(0, 0, -2, 9, 3, 1)+"solid = false\n"+box(0, 0, -4, 9, 3, 1)+"material = 'barrier'\n"+box(0, 0, -8, 9, 3, 1))
	reach := func(mask Mask) float32 {
		return -a.Collision().Sweep(geom.Sweep{From: geom.V(0, 1, 0), To: geom.V(0, 1, -20)}, mask).At.Z
	}
	pane, shape := a.Spawn(), newArena(t, box(0, 0, -6, 9, 3, 1)).collision.colliders[0].Shape
	a.AddCollider(Collider{Shape: shape, Stops: Shots, Owner: pane})
	for mask, want := range map[Mask]float32{Movement: 3.5, Shots: 5.5, Sight: 7.5, Sound: 7.5} {
		wantAbout(t, fmt.Sprint("the reach of mask ", mask), reach(mask), want, 0.01)
	}
	a.RemoveColliders(pane)
	a.RemoveColliders(0) // the map's brushes are not up for removal
	wantAbout(t, "a shot's reach without the pane", reach(Shots), 7.5, 0.01)
	a.tick(Command{})
	if count[Reshape](a) != 2 {
		t.Errorf("%d reshapes, want one for each change", count[Reshape](a))
	}
}

// skirmish is a match in which bolts come from random places.
func skirmish(t *testing.T, seed uint64) *World {
	t.Helper()
	r := NewRules()
	r.AddSystem(func(w *World) {
		for e := range Players.All(w) {
			if w.Tick()%20 == 0 {
				w.Launch(Aim{Target: e, From: geom.V(20*w.Random().Float32(), 2, -9), Speed: 17, Damage: 1})
			}
		}
	})
	m, err := maps.Parse("skirmish", []byte(box(0, -1, 0, 400, 1, 400)+ramp(0, 0, -4, 4, 1, 4)+"[[entity]]\nclass = 'player'\nat = [0, 0, 0]"))
	if err != nil {
		t.Fatal(err)
	}
	w, err := NewWorld(r, m, seed)
	if err != nil {
		t.Fatal(err)
	}
	w.Join()
	return w
}

// play returns the hash after three seconds of random commands.
func play(w *World, commands uint64) uint64 {
	rng := rand.New(rand.NewPCG(commands, 0))
	for range Ticks(3) {
		for e := range Players.All(w) {
			w.Command(e, randomCommand(rng))
		}
		w.Step()
	}
	return w.Hash()
}

func TestOneSeedAndTheSameCommandsGiveOneHash(t *testing.T) {
	hash := play(skirmish(t, 1), 1)
	if again := play(skirmish(t, 1), 1); again != hash {
		t.Errorf("got %x and then %x", hash, again)
	}
	if play(skirmish(t, 2), 1) == hash || play(skirmish(t, 1), 2) == hash {
		t.Error("another seed, or other commands, give the same hash")
	}
}

func TestARestoredWorldPlaysOnAsItDidBefore(t *testing.T) {
	w, saved := skirmish(t, 1), &Snapshot{}
	then := play(w, 1)
	w.Save(saved)
	later := play(w, 2)
	for range 3 * pageSize {
		Places.Set(w, w.Spawn(), Place{})
	}
	if saved.Hash() != then {
		t.Error("the snapshot changed with the world")
	}
	w.Restore(saved)
	if w.Hash() != then || play(w, 2) != later {
		t.Error("the restored world differs")
	}
}

func TestWorldsThatWillSpawnDifferentEntitiesHashDifferently(t *testing.T) {
	hash := func(first, second int) uint64 {
		w := newArena(t, "").World
		pair := [...]Entity{w.Spawn(), w.Spawn()}
		w.Despawn(pair[first])
		w.Despawn(pair[second])
		return w.Hash()
	}
	if hash(0, 1) == hash(1, 0) {
		t.Error("the hash overlooks which index is reused next")
	}
}

func TestRestoringForgetsTheEventsThatItUndoes(t *testing.T) {
	a, saved := newArena(t, ""), &Snapshot{}
	a.Save(saved)
	a.Hurt(Hit{Target: a.player, Damage: 999})
	a.Restore(saved)
	if events := a.Step(); len(events) > 0 {
		t.Errorf("got %+v", events)
	}
}

func TestSteppingAndSavingAllocateNothingOnceWarm(t *testing.T) {
	a, saved := newArena(t, ramp(0, 0, -4, 4, 1, 4)), &Snapshot{}
	a.enemy(geom.V(0, 0, -9))
	if n := testing.AllocsPerRun(100, func() { a.tick(Command{Forward: full, Lean: full}); a.Save(saved) }); n > 0 {
		t.Errorf("%g allocations a tick", n)
	}
}
