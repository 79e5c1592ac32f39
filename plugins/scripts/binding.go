package scripts

import (
	"errors"
	"fmt"
	"reflect"

	starlarkmath "go.starlark.net/lib/math"
	"go.starlark.net/starlark"
)

const (
	maxDeclarations = 1024
	maxCallsAtLoad  = 1024 // of each binding that hands the game a function
	maxOwnBudgets   = 16   // controllers, and likewise modifiers, since each has a budget of its own
	defaultSteps    = 10   // that a call of a binding costs
)

// topic is a section of the reference.
type topic struct {
	title    string
	bindings []binding
}

func topics() []topic {
	return []topic{
		{"Running code", runningBindings()},
		{"Declarations", declarationBindings()},
		{"Entities", entityBindings()},
		{"The match", matchBindings()},
		{"Weapons", weaponBindings()},
		{"Attacks", attackBindings()},
		{"Enemies", enemyBindings()},
		{"Maps", classBindings()},
		{"Modes", modeBindings()},
		{"The player's view", viewBindings()},
		{"The HUD", hudBindings()},
		{"Drawing in the world", sceneBindings()},
		{"Sound", soundBindings()},
		{"The console", consoleBindings()},
		{"Vectors and numbers", vectorBindings()},
	}
}

// about describes a function that scripts can call.
type about struct {
	name     string
	doc      string // for the reference, in whole sentences
	when     phase
	required int   // how many of the first parameters must be given
	declares bool  // whether it adds to the rules or the plugin, so that a change in its arguments needs a restart
	steps    int64 // what it costs of the budget, if more than defaultSteps; a step is about 20 ns
	limit    int   // how often the top levels may call it, if less than maxCallsAtLoad
}

// binding is a function that scripts can call.
type binding struct {
	about
	defaults reflect.Value // a struct with a field for each parameter
	result   reflect.Type
	run      func(m *mod, args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error)
}

// none is the result of a binding that has none.
type none = *struct{}

// bind makes a binding of a Go function. The fields of A are its parameters, in order, so A may be a struct of the Go API,
// or embed one. The optional last argument holds the defaults.
func bind[A, R any](a about, run func(m *mod, args A) (R, error), defaults ...A) binding {
	var initial A
	if len(defaults) > 0 {
		initial = defaults[0]
	}
	return binding{
		about: a, defaults: reflect.ValueOf(initial), result: reflect.TypeFor[R](),
		run: func(m *mod, args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
			given := initial
			if err := m.convert.SetArguments(reflect.ValueOf(&given).Elem(), a.required, args, keywords); err != nil {
				return nil, err
			}
			result, err := run(m, given)
			if err != nil {
				return nil, err
			}
			return m.convert.Value(reflect.ValueOf(&result).Elem(), "it is a copy"), nil
		},
	}
}

// builtins returns the names that a mod's scripts begin with.
func (m *mod) builtins() starlark.StringDict {
	names := starlark.StringDict{"math": starlarkmath.Module, "nobody": m.entity(0)}
	for _, t := range topics() {
		for _, b := range t.bindings {
			names[b.name] = m.builtin(b)
		}
	}
	return names
}

func (m *mod) builtin(b binding) *starlark.Builtin {
	return starlark.NewBuiltin(b.name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
		if m.phase&b.when == 0 {
			return nil, fmt.Errorf("%s %s", b.name, refusal(b.when, m.phase))
		}
		if err := m.machine.Charge(max(b.steps, defaultSteps), 0); err != nil {
			return nil, err
		}
		if err := m.countCall(b.about); err != nil {
			return nil, err
		}
		result, err := b.run(m, args, keywords)
		if err == nil && b.declares {
			err = m.declare(b.name, args, keywords)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", b.name, err)
		}
		return result, nil
	})
}

// countCall limits the calls of a binding that belongs at the top level, since the game pays for each in every tick.
func (m *mod) countCall(a about) error {
	if a.when != loading || a.declares && a.limit == 0 {
		return nil
	}
	m.loading.calls[a.name]++
	switch count := m.loading.calls[a.name]; {
	case a.limit > 0 && count > a.limit:
		return fmt.Errorf("a mod may have %d %ss at most", a.limit, a.name)
	case count > maxCallsAtLoad:
		return fmt.Errorf("a mod may call %s %d times at most", a.name, maxCallsAtLoad)
	}
	return nil
}

// declare notes a call that has added to the rules or the plugin.
func (m *mod) declare(name string, args starlark.Tuple, keywords []starlark.Tuple) error {
	p := m.loading
	if len(p.declarations) == maxDeclarations {
		return fmt.Errorf("a mod may declare %d things at most", maxDeclarations)
	}
	for _, printed := range append([]starlark.Tuple{args}, keywords...) {
		if err := m.machine.ChargeValue(printed); err != nil {
			return err
		}
	}
	p.declarations = append(p.declarations, fmt.Sprint(name, args, keywords))
	return nil
}

// refusal says why something that is allowed in some phases cannot be done in another.
func refusal(allowed, now phase) string {
	switch {
	case allowed == loading:
		return "belongs at the top level of a script, and not in a function that the game calls"
	case allowed == presenting:
		return "works only on a player's machine: in a widget, or a function given to on_frame or on_seen. Emit an event, and answer it there"
	case now == loading:
		return "needs a match, and there is none at the top level. Call it in a function that is given to on, on_tick or the like"
	case now == controlling:
		return "cannot be predicted, so a controller cannot use it. Emit an event, and answer it with on"
	case now == presenting:
		return "would change the match, which a function that draws or plays sounds must not"
	}
	return "would change the match, which a function that only answers a question must not"
}

var errNoCollision = errors.New("the map cannot be traced from this function, which is given only the state of the match")
