package scripts

import (
	"errors"
	"reflect"
	"slices"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// contextTypes are the parameters of a Go callback that a script's function does not get, as its bindings use them.
var contextTypes = []reflect.Type{
	reflect.TypeFor[*sim.World](), reflect.TypeFor[*sim.Snapshot](), reflect.TypeFor[sim.State](), reflect.TypeFor[*plugins.Frame](),
}

// worldPhases gives the phase of each type of callback that has a world but does not simulate.
var worldPhases = map[reflect.Type]phase{
	reflect.TypeFor[sim.Modifier]():   querying,
	reflect.TypeFor[sim.Controller](): controlling,
	reflect.TypeFor[plugins.Shoot]():  controlling,
}

// slot stands for a function that a declaration was given, in whichever version of the scripts is the latest.
type slot int

// addSlot keeps a function that the game will call with some number of arguments. Only a declaration may call it.
func (m *mod) addSlot(function starlark.Callable, arguments int) (slot, error) {
	if m.loading == nil {
		return 0, errors.New("a function can be given only at the top level of a script")
	}
	m.loading.slots = append(m.loading.slots, function)
	return slot(len(m.loading.slots) - 1), checkArity(function, arguments)
}

func (m *mod) function(s slot) starlark.Callable { return m.program.slots[s] }

// goFunction wraps a script's function as a callback of the Go API, whose first parameter must be one of contextTypes.
// The script gets the other parameters, and may change those that are pointers. Where it gives no result, that is zero.
func (m *mod) goFunction(t reflect.Type, function starlark.Callable) (reflect.Value, error) {
	if t.NumIn() == 0 || !slices.Contains(contextTypes, t.In(0)) || t.NumOut() > 1 {
		return reflect.Value{}, errors.New("a script cannot supply this function")
	}
	s, err := m.addSlot(function, t.NumIn()-1)
	return reflect.MakeFunc(t, func(in []reflect.Value) []reflect.Value {
		c := contextOf(t, in[0].Interface())
		args := make([]starlark.Value, len(in)-1)
		for i, arg := range in[1:] {
			args[i] = m.argument(arg)
		}
		if t.NumOut() == 0 {
			m.call(c, m.function(s), args...)
			return nil
		}
		result := reflect.New(t.Out(0)).Elem()
		m.callInto(result, c, m.function(s), args...)
		return []reflect.Value{result}
	}), err
}

func contextOf(callback reflect.Type, first any) context {
	switch first := first.(type) {
	case *plugins.Frame:
		return inFrame(first)
	case *sim.World:
		if p, ok := worldPhases[callback]; ok {
			return inWorld(first, p)
		}
		if callback.In(0) == reflect.TypeFor[*sim.World]() {
			return inWorld(first, simulating)
		}
	}
	return inSnapshot(first.(sim.State))
}

// argument converts what the game passes to a script's function.
func (m *mod) argument(v reflect.Value) starlark.Value {
	if v.Kind() == reflect.Pointer {
		return m.convert.Value(v, "")
	}
	return m.convert.Value(v, "it is a copy")
}

// value converts a Go value that a script may only read.
func (m *mod) value(v any) starlark.Value { return m.argument(reflect.ValueOf(v)) }
