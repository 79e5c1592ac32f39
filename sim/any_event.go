package sim

import (
	"fmt"
	"reflect"

	"github.com/flinch-game/flinch/internal/base/raw"
)

// AnyEvent is an [Event] whose type is made at run time. Declare it with [Rules.DeclareAny], and emit it by value.
// Listeners, clients and replays all get it as an AnyEvent, and tell one kind from another by its name.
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

// Events returns the struct type of every event that has been declared so far, by name. For an [AnyEvent], it is the
// type of its Fields.
func (r *Rules) Events() map[string]reflect.Type {
	types := make(map[string]reflect.Type, len(r.events))
	for _, k := range r.events {
		types[k.Name] = k.Type
	}
	return types
}
