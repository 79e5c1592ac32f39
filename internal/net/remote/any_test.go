package remote

import (
	"reflect"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/sim"
)

func TestRunTimeComponentsAndEventsArePredictedAndArriveOnce(t *testing.T) {
	counter := reflect.StructOf([]reflect.StructField{
		{Name: "Count", Type: reflect.TypeFor[int32](), Tag: `net:"own"`},
		{Name: "Secret", Type: reflect.TypeFor[int32](), Tag: `net:"-"`},
	})
	var counters, marks sim.AnyComponent // of the rules that were made last, which are the client's
	r, s := newModifierRig(t, func(r *sim.Rules) error {
		own := r.RegisterAny("counter", counter)
		marked := r.RegisterAny("mark", reflect.StructOf(nil))
		counters, marks = own, marked
		r.DeclareAny("press", counter)
		r.DeclareAny("echo", counter)
		r.AddController(func(w *sim.World, player sim.Entity, in sim.Input) {
			if in.Pressed.Has(r.Button("use")) {
				value := own.Add(w, player)
				value.Field(0).SetInt(value.Field(0).Int() + 1)
				w.Emit(sim.AnyEvent{Name: "press", Fields: value.Interface()})
			}
		})
		sim.On(r, func(w *sim.World, e sim.AnyEvent) {
			if e.Name == "press" {
				for player := range own.All(w) {
					own.Get(w, player).Field(1).SetInt(9)
				}
				marked.Add(w, w.Spawn())
				w.Emit(sim.AnyEvent{Name: "echo", Fields: e.Fields})
			}
		})
		return nil
	})
	heard := func(name string) (counts []int64) {
		for _, event := range s.events {
			if e, ok := event.(sim.AnyEvent); ok && e.Name == name {
				counts = append(counts, reflect.ValueOf(e.Fields).Field(0).Int())
			}
		}
		return counts
	}
	r.run(second / 2)
	var want []int64
	for n := range int64(5) {
		want = append(want, n+1)
		s.play = func(int) sim.Command { return sim.Command{Buttons: s.button("use")} }
		r.run(2) // far less than a round trip
		if got := counters.Get(s.Now, s.Player); !got.IsValid() || got.Field(0).Int() != n+1 || !slices.Equal(heard("press"), want) {
			t.Fatalf("press %d was not predicted: the counter is %v, and the events are %v", n+1, got, heard("press"))
		}
		s.play = idle
		r.run(second / 2)
	}
	r.run(second / 2)
	if !slices.Equal(heard("press"), want) || !slices.Equal(heard("echo"), want) {
		t.Errorf("heard the presses %v and the echoes %v, want %v", heard("press"), heard("echo"), want)
	}
	if got := counters.Get(s.Now, s.Player); got.Field(0).Int() != 5 || got.Field(1).Int() != 0 || marks.Count(s.Now) != 5 {
		t.Errorf("the client has the counter %v and %d marks", got, marks.Count(s.Now))
	}
}
