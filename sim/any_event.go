package sim

import (
	"fmt"
	"reflect"

	"github.com/flinch-game/flinch/internal/base/raw"
)

// AnyEvent is an [Event] whose type is made at run time. Declare it with [Rules.DeclareAny], and emit it by value.
// Listeners, clients and replays all get it as an AnyEvent, and tell one kind from another by its name.
// [World.Emit] panics if the name is that of a typed event, or if Fields is not of the declared type.
type AnyEvent struct {
	Name   string
	Fields any // a struct of the declared type, and not a pointer to one
}

// EventName returns e.Name.
func (e AnyEvent) EventName() string { return e.Name }

// DeclareAny is [Declare] for the [AnyEvent] of a name, whose Fields are a struct of type t. Several events may share
// one type.
func (r *Rules) DeclareAny(name string, t reflect.Type) {
	if t == nil || t.Kind() != reflect.Struct {
		r.fail(fmt.Errorf("event %q must be a struct", name))
		return
	}
	r.declare(raw.Kind{Name: name, Type: t, Dynamic: true})
}

// mustMatchDeclaration panics if an event is not what its name was declared as. It would otherwise work in a solo
// game, and never reach a client.
func (r *Rules) mustMatchDeclaration(e AnyEvent) {
	i := r.eventIndex(e.Name)
	switch {
	case i < 0:
	case !r.events[i].Dynamic:
		panic(fmt.Sprintf("event %q is a %s, and cannot be emitted as an AnyEvent", e.Name, r.events[i].Type))
	case r.events[i].Type != reflect.TypeOf(e.Fields):
		panic(fmt.Sprintf("event %q is declared with the fields %s, and was emitted with %T", e.Name, r.events[i].Type, e.Fields))
	}
}

// Events returns the struct type of every event that has been declared so far, by name. For an [AnyEvent], it is the
// type of its Fields.
func (r *Rules) Events() map[string]reflect.Type {
	types := make(map[string]reflect.Type, len(r.events))
	for _, k := range r.events {
		types[k.Name] = k.Type
	}
	return types
}
