package sandbox

import (
	"fmt"
	"math"
	"strconv"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// addPythonFunctions declares the two functions of Python that Starlark lacks and that scripts most often expect.
func (m *Machine) addPythonFunctions() {
	m.builtins["round"] = starlark.NewBuiltin("round", m.round)
	m.builtins["sum"] = starlark.NewBuiltin("sum", m.sum)
}

// round returns the nearest integer, or with ndigits the nearest float of so many decimals. A tie goes to the even one.
func (m *Machine) round(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	const (
		maxDigits  = 15
		wholeAbove = 1 << 53 // No larger float has a fraction.
		steps      = 50
	)
	var number starlark.Value
	var digits int
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "number", &number, "ndigits?", &digits); err != nil {
		return nil, err
	}
	if err := m.Charge(steps, 0); err != nil {
		return nil, err
	}
	x, isFloat := number.(starlark.Float)
	switch {
	case digits < 0 || digits > maxDigits:
		return nil, fmt.Errorf("round: ndigits must be from 0 to %d", maxDigits)
	case is[starlark.Int](number):
		return number, nil
	case !isFloat:
		return nil, fmt.Errorf("round: got %s, want number", number.Type())
	case len(args)+len(kwargs) == 1:
		whole, err := starlark.NumberToInt(starlark.Float(math.RoundToEven(float64(x))))
		if err != nil {
			return nil, err
		}
		return whole, m.chargeInt(whole)
	case math.Abs(float64(x)) > wholeAbove:
		return x, nil
	}
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(float64(x), 'f', digits, 64), 64)
	return starlark.Float(rounded), err
}

// sum adds each element to start, at the price of as many additions.
func (m *Machine) sum(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	const stepsEach = 5
	var elements starlark.Iterable
	var total starlark.Value = starlark.MakeInt(0)
	err := starlark.UnpackArgs(b.Name(), args, kwargs, "iterable", &elements, "start?", &total)
	if err != nil {
		return nil, err
	}
	for element := range starlark.Elements(elements) {
		if err := m.Charge(stepsEach, 0); err != nil {
			return nil, err
		}
		total, err = m.operate(syntax.PLUS, total, element)
		if err != nil {
			return nil, fmt.Errorf("sum: %w", err)
		}
	}
	return total, nil
}
