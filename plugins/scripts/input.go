package scripts

import (
	"cmp"
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/plugins/described"
	"github.com/flinch-game/flinch/plugins/scripts/internal/bridge"
	"github.com/flinch-game/flinch/sim"
)

// input is what a controller is given: the fields of [sim.Input], and methods that test its buttons by name.
type input struct {
	*bridge.Struct
	mod           *mod
	held, pressed sim.Buttons
}

func (m *mod) input(in sim.Input) starlark.Value {
	return input{Struct: m.value(in).(*bridge.Struct), mod: m, held: in.Buttons, pressed: in.Pressed}
}

func (in input) AttrNames() []string { return append(in.Struct.AttrNames(), "held", "pressed") }

func (in input) Attr(name string) (starlark.Value, error) {
	switch name {
	case "held":
		return in.tester(name, in.held), nil
	case "pressed":
		return in.tester(name, in.pressed), nil
	}
	value, err := in.Struct.Attr(name)
	if err != nil { // The methods are suggested too.
		return nil, described.Unknown("field", name, in.AttrNames())
	}
	return value, nil
}

// tester returns the method that reports whether an action's button is among some.
func (in input) tester(name string, buttons sim.Buttons) starlark.Value {
	return starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
		var action string
		if err := starlark.UnpackPositionalArgs(name, args, keywords, 1, &action); err != nil {
			return nil, err
		}
		button, err := in.mod.button(action)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return starlark.Bool(buttons.Has(button)), nil
	})
}

// actionPrefix begins the full name of each of the mod's actions, so that two mods can both have a "dash". It is not that
// of [mod.qualified], since a key of the settings file has no dot or hyphen.
func (m *mod) actionPrefix() string { return "mod_" + strings.ReplaceAll(m.Name, "-", "_") + "_" }

// button returns the button of one of the mod's actions, or else of any action by its full name.
func (m *mod) button(action string) (sim.Buttons, error) {
	prefix := m.actionPrefix()
	if button := cmp.Or(m.rules.Button(prefix+action), m.rules.Button(action)); button != 0 {
		return button, nil
	}
	var known []string
	for _, name := range m.rules.Buttons() {
		known = append(known, strings.TrimPrefix(name, prefix))
	}
	return 0, described.Unknown("action", action, known)
}
