package scripts

import (
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/scripts/internal/bridge"
)

func expectationBindings() []binding {
	return []binding{
		bind(about{name: "expect_equal", when: simulating, required: 2,
			doc: "Fails the test unless two values are equal. Two numbers or two vecs may be as far apart as `within`.",
		}, expectEqual, equalArgs{Within: 0.0001}),
		bind(about{name: "expect_true", when: simulating, required: 1,
			doc: "Fails the test unless a value is true. `about` is any value, to be shown with the failure.",
		}, func(m *mod, a struct{ Value, About starlark.Value }) (none, error) {
			switch {
			case bool(a.Value.Truth()):
				return nil, nil
			case a.About != nil:
				return nil, fmt.Errorf("got %s, want a true value: %s", m.brief(a.Value), m.brief(a.About))
			}
			return nil, fmt.Errorf("got %s, want a true value", m.brief(a.Value))
		}),
		bind(about{name: "expect_in", when: simulating, required: 2, steps: 1000,
			doc: "Fails the test unless `item in collection`, as for a text in `hud_texts()`.",
		}, expectIn),
	}
}

type equalArgs struct {
	Got, Want starlark.Value
	Within    float64
}

func expectEqual(m *mod, a equalArgs) (none, error) {
	if err := m.machine.ChargeValue(starlark.Tuple{a.Got, a.Want}); err != nil {
		return nil, err
	}
	equal, err := starlark.Equal(asList(a.Got), asList(a.Want))
	if err == nil && !equal && gapBetween(a.Got, a.Want) > a.Within {
		err = fmt.Errorf("got %s, want %s", m.brief(a.Got), m.brief(a.Want))
	}
	return nil, err
}

// asList copies an array of a component or an event, so that it can equal a list. Any other value stays as it is.
func asList(v starlark.Value) starlark.Value {
	if array, ok := v.(starlark.Iterable); ok && v.Type() == "array" {
		return starlark.NewList(slices.Collect(starlark.Elements(array)))
	}
	return v
}

// gapBetween returns the distance between two numbers or two vecs. For any other values it is infinite.
func gapBetween(a, b starlark.Value) float64 {
	x, isNumber := starlark.AsFloat(a)
	y, isOtherNumber := starlark.AsFloat(b)
	if isNumber && isOtherNumber && !math.IsNaN(x-y) {
		return math.Abs(x - y)
	}
	v, isVec := a.(bridge.Vec)
	w, isOtherVec := b.(bridge.Vec)
	if gap := float64(geom.Vec3(v).Dist(geom.Vec3(w))); isVec && isOtherVec && !math.IsNaN(gap) {
		return gap
	}
	return math.Inf(1)
}

func expectIn(m *mod, a struct{ Item, Collection starlark.Value }) (none, error) {
	if err := m.machine.ChargeValue(starlark.Tuple{a.Item, a.Collection}); err != nil {
		return nil, err
	}
	found, err := starlark.Binary(syntax.IN, a.Item, asList(a.Collection))
	if err == nil && !found.Truth() {
		err = fmt.Errorf("%s is not in %s", m.brief(a.Item), m.brief(a.Collection))
	}
	return nil, err
}

// brief returns the start of a value as a script would write it.
func (m *mod) brief(v starlark.Value) string {
	if m.machine.ChargeValue(v) != nil {
		return "a " + v.Type() + " that is too large to show"
	}
	return fmt.Sprintf("%.500s", v.String())
}
