package sim

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

type note struct{ Pitch int32 }

func TestAListenerForEventHearsEveryKind(t *testing.T) {
	r := NewRules()
	r.DeclareAny("ring", reflect.TypeFor[note]())
	var heard []Event
	On(r, func(_ *World, e Event) { heard = append(heard, e) })
	a := arenaWith(t, r, "")
	ring := AnyEvent{"ring", note{3}}
	a.Emit(ring)
	a.Emit(Reshape{})
	if want := []Event{Join{a.player}, ring, Reshape{}}; !slices.Equal(heard, want) {
		t.Errorf("heard %v, want %v", heard, want)
	}
	if types := r.Events(); types["ring"] != reflect.TypeFor[note]() || types["hit"] != reflect.TypeFor[Hit]() {
		t.Errorf("the events are %v", types)
	}
}

func TestEmitRefusesAnAnyEventThatDiffersFromItsDeclaration(t *testing.T) {
	r := NewRules()
	r.DeclareAny("ring", reflect.TypeFor[note]())
	a := arenaWith(t, r, "")
	for want, event := range map[string]AnyEvent{
		"emitted with *sim.note":   {"ring", &note{}},
		"emitted with <nil>":       {Name: "ring"},
		`event "hit" is a sim.Hit`: {"hit", Hit{}},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %s, want %s", got, want)
				}
			}()
			a.Emit(event)
		}()
	}
}
