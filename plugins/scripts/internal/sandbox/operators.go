package sandbox

import (
	"math"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// operators are those that have a hook.
var operators = []syntax.Token{
	syntax.PLUS, syntax.MINUS, syntax.STAR, syntax.SLASHSLASH, syntax.PERCENT,
	syntax.AMP, syntax.PIPE, syntax.CIRCUMFLEX, syntax.LTLT, syntax.GTGT,
	syntax.PLUS_EQ, syntax.MINUS_EQ, syntax.STAR_EQ, syntax.SLASH_EQ, syntax.SLASHSLASH_EQ, syntax.PERCENT_EQ,
	syntax.AMP_EQ, syntax.PIPE_EQ, syntax.CIRCUMFLEX_EQ, syntax.LTLT_EQ, syntax.GTGT_EQ,
	syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE, syntax.IN, syntax.NOT_IN,
}

// operate pays for a binary operation, and carries it out.
func (m *Machine) operate(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	switch op {
	case syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE:
		holds, err := m.compare(op, x, y)
		return starlark.Bool(holds), err
	case syntax.IN, syntax.NOT_IN:
		found, err := m.contains(y, x)
		if op == syntax.IN || err != nil {
			return found, err
		}
		return !found.Truth(), nil
	case syntax.PLUS_EQ:
		if list, ok := x.(*starlark.List); ok && is[starlark.Iterable](y) {
			return x, m.changeInPlace(list, "extend", y)
		}
	case syntax.PIPE_EQ:
		if dict, ok := x.(*starlark.Dict); ok && is[*starlark.Dict](y) {
			return x, m.changeInPlace(dict, "update", y)
		}
	}
	if op >= syntax.PLUS_EQ && op <= syntax.GTGT_EQ {
		op += syntax.PLUS - syntax.PLUS_EQ
	}
	if err := m.chargeBinary(op, x, y); err != nil {
		return nil, err
	}
	result, err := starlark.Binary(op, x, y)
	switch z := result.(type) {
	case starlark.Int:
		err = m.chargeInt(z)
	case *starlark.Dict, *starlark.Set:
		err = m.countChains(z)
	}
	return result, err
}

func is[T any](v starlark.Value) bool {
	_, ok := v.(T)
	return ok
}

func (m *Machine) changeInPlace(x starlark.Value, method string, y starlark.Value) error {
	_, err := m.callMethod(&m.thread, m.methods[method].BindReceiver(x), starlark.Tuple{y}, nil)
	return err
}

func (m *Machine) chargeBinary(op syntax.Token, x, y starlark.Value) error {
	switch left := x.(type) {
	case starlark.Float:
		if op == syntax.PERCENT {
			return m.chargeRemainder(x, y)
		}
	case starlark.Int:
		if op == syntax.STAR && elementBytes(y) > 0 {
			return m.chargeBinary(op, y, x)
		}
		if op == syntax.PERCENT && is[starlark.Float](y) {
			return m.chargeRemainder(x, y)
		}
		return m.chargeInt(left)
	case starlark.String, starlark.Bytes, starlark.Tuple, *starlark.List:
		switch format, isText := x.(starlark.String); {
		case op == syntax.PLUS && x.Type() == y.Type():
			return m.Charge(1, headerBytes+(length(x)+length(y))*elementBytes(x))
		case op == syntax.STAR:
			return m.Charge(1, headerBytes+times(length(x)*elementBytes(x), intOf(y)))
		case op == syntax.PERCENT && isText:
			return m.chargeInterpolation(string(format), y)
		}
	case *starlark.Dict, *starlark.Set:
		if !isTable(y) {
			return nil
		}
		if _, err := m.chargeSource(x, false); err != nil {
			return err
		}
		_, err := m.chargeSource(y, false)
		return err
	}
	return nil
}

// chargeRemainder pays for x % y in floats, which takes a round for each bit of the quotient.
func (m *Machine) chargeRemainder(x, y starlark.Value) error {
	dividend, _ := starlark.AsFloat(x)
	divisor, _ := starlark.AsFloat(y)
	_, high := math.Frexp(dividend)
	_, low := math.Frexp(divisor)
	return m.Charge(int64(high-low)/2, 0)
}

// elementBytes returns the price of an element of a string or a sequence, and 0 for anything else.
func elementBytes(v starlark.Value) int64 {
	switch v.(type) {
	case starlark.String, starlark.Bytes:
		return 1
	case starlark.Tuple, *starlark.List:
		return slotBytes
	}
	return 0
}

// chargeInterpolation pays for format % operand.
func (m *Machine) chargeInterpolation(format string, operand starlark.Value) error {
	fields := int64(strings.Count(format, "%"))
	uses := int64(1)
	if is[starlark.Mapping](operand) {
		uses = fields // Every field may name the same value.
	}
	return m.chargeFormat(format, fields, uses, operand)
}

// chargeFormat pays for filling the fields of a format, where each value may be used several times.
func (m *Machine) chargeFormat(format string, fields, uses int64, values starlark.Value) error {
	before := m.thread.Steps
	size, err := m.quotedSize(values)
	if err != nil {
		return err
	}
	repeatSteps := times(int64(m.thread.Steps-before), uses-1)
	fieldSteps := times(fields, numberSteps+m.tables.collisions())
	if err := m.Charge(int64(len(format))/bytesPerStep+repeatSteps+fieldSteps, 0); err != nil {
		return err
	}
	return m.chargeText(int64(len(format)) + times(size, uses))
}

func (m *Machine) compare(op syntax.Token, x, y starlark.Value) (bool, error) {
	if a, ok := exactFloat(x); ok {
		if b, ok := exactFloat(y); ok {
			return compareFloats(op, a, b), nil
		}
	}
	if err := m.chargeComparison(op, x, y); err != nil {
		return false, err
	}
	return starlark.Compare(op, x, y)
}

// exactFloat converts a number that a float holds exactly, other than NaN. Starlark compares a float with an integer
// as two big fractions, which takes twenty times as long.
func exactFloat(v starlark.Value) (float64, bool) {
	switch v := v.(type) {
	case starlark.Float:
		return float64(v), !math.IsNaN(float64(v))
	case starlark.Int:
		n, ok := v.Int64()
		return float64(n), ok && -1<<53 <= n && n <= 1<<53
	}
	return 0, false
}

func compareFloats(op syntax.Token, a, b float64) bool {
	switch op {
	case syntax.EQL:
		return a == b
	case syntax.NEQ:
		return a != b
	case syntax.LT:
		return a < b
	case syntax.LE:
		return a <= b
	case syntax.GT:
		return a > b
	}
	return a >= b
}

func (m *Machine) chargeComparison(op syntax.Token, x, y starlark.Value) error {
	switch x.(type) {
	case starlark.String, starlark.Bytes:
		return m.Charge(min(length(x), length(y))/bytesPerStep, 0)
	case starlark.Int:
		if is[starlark.Float](y) {
			return m.Charge(bigSteps, 0)
		}
		return m.Charge(numberSteps, 0)
	case starlark.Float:
		if is[starlark.Int](y) {
			return m.Charge(bigSteps, 0)
		}
	case starlark.Tuple, *starlark.List, *starlark.Dict, *starlark.Set:
		if x.Type() != y.Type() || length(x) != length(y) && (op == syntax.EQL || op == syntax.NEQ) {
			return nil
		}
		if err := m.chargeWalk(x); err != nil {
			return err
		}
		return m.chargeWalk(y)
	}
	return nil
}

func (m *Machine) contains(container, v starlark.Value) (starlark.Value, error) {
	var err error
	switch container.(type) {
	case starlark.Tuple, *starlark.List:
		found, err := m.search(container.(starlark.Indexable), v)
		return starlark.Bool(found), err
	case starlark.String, starlark.Bytes:
		err = m.chargeScan(length(container), length(v))
	case starlark.Mapping, *starlark.Set:
		err = m.chargeKey(v)
	case starlark.Sliceable: // A range converts a float to an integer.
		err = m.Charge(bigSteps, 0)
	}
	if err != nil {
		return nil, err
	}
	return starlark.Binary(syntax.IN, v, container)
}

func (m *Machine) search(sequence starlark.Indexable, v starlark.Value) (found bool, err error) {
	for i := range sequence.Len() {
		if err := m.Charge(1, 0); err != nil {
			return false, err
		}
		if found, err := m.compare(syntax.EQL, sequence.Index(i), v); found || err != nil {
			return found, err
		}
	}
	return false, nil
}

// chargeScan pays for going through text in search of a pattern, which at worst is compared at every position.
func (m *Machine) chargeScan(text, pattern int64) error {
	const patternBytesPerPass = 16
	return m.Charge(times(1+text/bytesPerStep, 1+pattern/patternBytesPerPass), 0)
}
