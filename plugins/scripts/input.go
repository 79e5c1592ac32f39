package scripts

import (
	"fmt"
	"slices"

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
	switch {
	case name == "held":
		return in.tester(name, in.held), nil
	case name == "pressed":
		return in.tester(name, in.pressed), nil
	case !slices.Contains(in.Struct.AttrNames(), name):
		return nil, described.Unknown("field", name, in.AttrNames())
	}
	return in.Struct.Attr(name)
}

// tester returns the method that reports whether an action's button is among some.
func (in input) tester(name string, buttons sim.Buttons) starlark.Value {
	return starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
		var action string
		if err := starlark.UnpackPositionalArgs(name, args, keywords, 1, &action); err != nil {
			return nil, err
		}
		button := in.mod.rules.Button(action)
		if button == 0 {
			return nil, fmt.Errorf("%s: %w", name, described.Unknown("action", action, in.mod.rules.Buttons()))
		}
		return starlark.Bool(buttons.Has(button)), nil
	})
}
