package sim

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unsafe"
)

// padded has seven bytes of padding after Lit, and four after Heat.
type padded struct {
	Lit  bool
	By   Entity
	Heat float32
}

func paddedType() reflect.Type {
	return reflect.StructOf(slices.Collect(reflect.TypeFor[padded]().Fields()))
}

func TestARunTimeComponentHashesAndRestoresAsATypedOneDoes(t *testing.T) {
	typedRules, anyRules := NewRules(), NewRules()
	fires := Register[padded](typedRules, "fire")
	marks := Register[struct{}](typedRules, "mark")
	anyFires := anyRules.RegisterAny("fire", paddedType())
	anyMarks := anyRules.RegisterAny("mark", reflect.StructOf(nil))
	typed, dynamic := arenaWith(t, typedRules, "").World, arenaWith(t, anyRules, "").World

	var typedSaved, dynamicSaved Snapshot
	typed.Save(&typedSaved)
	dynamic.Save(&dynamicSaved)
	rng := rand.New(rand.NewPCG(1, 2))
	entities := []Entity{0}
	for step := range 3000 {
		e := entities[rng.IntN(len(entities))]
		switch n := rng.IntN(100); {
		case n < 25:
			entities = append(entities, typed.Spawn())
			dynamic.Spawn()
		case n < 50 && typed.Exists(e):
			fire := padded{true, e, rng.Float32()}
			fires.Set(typed, e, fire)
			anyFires.Add(dynamic, e).Set(reflect.ValueOf(fire))
		case n < 60:
			if fires.Get(typed, e) == nil {
				fires.Set(typed, e, padded{})
			}
			anyFires.Add(dynamic, e)
		case n < 75:
			marks.Set(typed, e, struct{}{})
			anyMarks.Add(dynamic, e)
		case n < 90:
			fires.Remove(typed, e)
			anyFires.Remove(dynamic, e)
		case n < 95:
			typed.Despawn(e)
			dynamic.Despawn(e)
		case n < 99:
			typed.Save(&typedSaved)
			dynamic.Save(&dynamicSaved)
		default:
			typed.Restore(&typedSaved)
			dynamic.Restore(&dynamicSaved)
		}
		if typed.Hash() != dynamic.Hash() || anyMarks.Get(dynamic, e).IsValid() != (marks.Get(typed, e) != nil) {
			t.Fatalf("the worlds differ after step %d", step)
		}
	}
	want := slices.Collect(typedRules.Components()[fires].All(typed))
	if got := slices.Collect(anyFires.All(dynamic)); !slices.Equal(got, want) || len(got) != anyFires.Count(dynamic) || len(got) < pageSize {
		t.Errorf("visited %v of %d, want %v", got, anyFires.Count(dynamic), want)
	}
}

func TestThePaddingOfARunTimeComponentIsNotHashed(t *testing.T) {
	r := NewRules()
	fires := r.RegisterAny("fire", paddedType())
	a := arenaWith(t, r, "")
	fire := fires.Add(a.World, a.player)
	before := a.Hash()
	*(*byte)(unsafe.Add(fire.Addr().UnsafePointer(), 1)) = 0xff
	if a.Hash() != before {
		t.Error("padding changed the hash")
	}
	fire.Field(0).SetBool(true)
	if a.Hash() == before {
		t.Error("a field did not change the hash")
	}
}

func TestComponentsReachTypedAndRunTimeKindsWithoutAllocating(t *testing.T) {
	r := NewRules()
	fires := r.RegisterAny("fire", paddedType())
	Players.Enumerate(r, func() []string { return []string{"none", "red"} }, "Team")
	a := arenaWith(t, r, "")
	all := r.Components()
	healths := all[Healths]
	if all[len(all)-1] != fires || healths.Name() != "health" || healths.Type() != reflect.TypeFor[Health]() {
		t.Fatalf("the components are %v", all)
	}
	if names := all[Players].Enumeration("Team"); len(names) != 2 || healths.Enumeration("Now") != nil {
		t.Errorf("the teams are %v", names)
	}
	healths.Add(a.World, a.player).FieldByName("Now").SetFloat(7)
	if h := Healths.Get(a, a.player); h.Now != 7 || h.Max != 100 {
		t.Errorf("the health is %+v", *h)
	}
	if healths.Get(a, a.Spawn()).IsValid() || healths.Add(a.World, 0).IsValid() {
		t.Error("got a component that is not there")
	}
	fires.Add(a.World, a.player)
	var saved Snapshot
	allocations := testing.AllocsPerRun(10, func() {
		for e := range fires.All(a.World) {
			fires.Get(a.World, e).Field(2).SetFloat(healths.Get(a.World, e).Field(0).Float())
		}
		a.Save(&saved)
	})
	if heat := fires.Get(&saved, a.player).Field(2).Float(); allocations > 0 || heat != 7 {
		t.Errorf("%v allocations, and a heat of %v", allocations, heat)
	}
}

func TestAFaultyRunTimeTypeIsRefusedByName(t *testing.T) {
	empty := reflect.StructOf(nil)
	for want, add := range map[string]func(*Rules){
		`component "a" must be a struct`:         func(r *Rules) { r.RegisterAny("a", nil) },
		`component "b" must be a struct`:         func(r *Rules) { r.RegisterAny("b", reflect.TypeFor[int]()) },
		`component "c": field Text: a string`:    func(r *Rules) { r.RegisterAny("c", reflect.TypeFor[struct{ Text string }]()) },
		`component "health" is registered twice`: func(r *Rules) { r.RegisterAny("health", empty) },
		`event "d" must be a struct`:             func(r *Rules) { r.DeclareAny("d", nil) },
		`two events are named "hit"`:             func(r *Rules) { r.DeclareAny("hit", reflect.TypeFor[Hit]()) },
		`with Rules.DeclareAny`:                  Declare[AnyEvent],
	} {
		r := NewRules()
		add(r)
		if r.err == nil || !strings.Contains(r.err.Error(), want) {
			t.Errorf("got %v, want %s", r.err, want)
		}
	}
}

func BenchmarkUpdating200Components(b *testing.B) {
	r := NewRules()
	typed := Register[padded](r, "typed")
	dynamic := r.RegisterAny("dynamic", paddedType())
	w := &World{}
	w.initTables(r)
	for range 200 {
		e := w.Spawn()
		typed.Set(w, e, padded{})
		dynamic.Add(w, e)
	}
	b.Run("typed", func(b *testing.B) {
		for b.Loop() {
			for _, fire := range typed.All(w) {
				fire.Heat = 1
			}
		}
	})
	b.Run("dynamic", func(b *testing.B) {
		for b.Loop() {
			for e := range dynamic.All(w) {
				dynamic.Get(w, e).Field(2).SetFloat(1)
			}
		}
	})
}
