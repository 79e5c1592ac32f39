package sandbox

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/flinch-game/flinch/plugins/described"
)

const (
	callSteps  = 2    // any built-in function or method
	printSteps = 1000 // so that a loop cannot flood the console
)

// call is a call of one of Starlark's own functions or methods. Its arguments may be replaced before it runs.
type call struct {
	*Machine
	builtin *starlark.Builtin
	args    starlark.Tuple
	kwargs  []starlark.Tuple
}

func (c *call) run() (starlark.Value, error) {
	return c.builtin.CallInternal(&c.thread, c.args, c.kwargs)
}

// runUnless runs the call unless paying for it failed.
func (c *call) runUnless(err error) (starlark.Value, error) {
	if err != nil {
		return nil, err
	}
	return c.run()
}

// arg returns a positional argument, or None. Starlark reports wrong arguments when the call runs.
func (c *call) arg(i int) starlark.Value {
	if i < len(c.args) {
		return c.args[i]
	}
	return starlark.None
}

// replaceArgs passes each positional argument through a function. The arguments are the caller's, so they are copied.
func (c *call) replaceArgs(replace func(starlark.Value) (starlark.Value, error)) (err error) {
	c.args = slices.Clone(c.args)
	for i := 0; i < len(c.args) && err == nil; i++ {
		c.args[i], err = replace(c.args[i])
	}
	return err
}

// values returns all the arguments, those with keywords too.
func (c *call) values() starlark.Tuple {
	values := slices.Clip(c.args)
	for _, pair := range c.kwargs {
		values = append(values, pair[1])
	}
	return values
}

// addFunctions declares the metered form of each name in Starlark's universe.
func (m *Machine) addFunctions() {
	for name, value := range starlark.Universe {
		m.builtins[name] = value
		builtin, ok := value.(*starlark.Builtin)
		if !ok || name == "len" || name == "bool" || name == "type" || name == "range" {
			continue // These take constant time.
		}
		m.builtins[name] = starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			if err := m.Charge(callSteps, 0); err != nil {
				return nil, err
			}
			c := call{m, builtin, args, kwargs}
			return c.function()
		})
	}
	m.addPythonFunctions()
}

func (c *call) function() (starlark.Value, error) {
	switch c.builtin.Name() {
	case "list", "tuple", "reversed":
		return c.runUnless(c.chargeCopies(slotBytes))
	case "enumerate":
		return c.runUnless(c.chargeCopies(4 * slotBytes))
	case "bytes":
		if is[starlark.String](c.arg(0)) {
			return c.runUnless(c.chargeText(length(c.arg(0)) * replacementBytes))
		}
		return c.runUnless(c.chargeCopies(1))
	case "zip":
		return c.runUnless(c.chargeZip())
	case "any", "all":
		return c.runUnless(c.replaceArgs(c.metered))
	case "dict", "set":
		return c.fillTable(c.builtin.Name() == "dict")
	case "sorted":
		return c.sorted()
	case "min", "max":
		return c.extremum()
	case "str", "repr", "print", "fail":
		return c.runUnless(c.chargePrinting())
	case "hasattr", "getattr":
		if err := c.chargeMissingAttribute(); err != nil {
			return nil, err
		}
	case "dir":
		return c.dir()
	}
	return c.scalar()
}

// chargeMissingAttribute pays for the error with which a value of the game's refuses a name. That searches for a
// suggestion, and hasattr and getattr may drop it and go on.
func (c *call) chargeMissingAttribute() error {
	const suggestionSteps = 5000
	value, hasAttributes := c.arg(0).(starlark.HasAttrs)
	name, isText := c.arg(1).(starlark.String)
	if !hasAttributes || !isText {
		return nil
	}
	if _, missing := value.Attr(string(name)); missing != nil {
		return c.Charge(suggestionSteps, 0)
	}
	return nil
}

func (c *call) chargeCopies(bytesEach int64) error {
	return c.replaceArgs(func(v starlark.Value) (starlark.Value, error) { return c.chargeElements(v, bytesEach) })
}

// scalar runs a function that reads a number or a string, and returns one small value.
func (c *call) scalar() (starlark.Value, error) {
	const maxDigits = 2 * maxIntBits // Parsing takes quadratic time.
	for _, v := range c.values() {
		var err error
		switch x := v.(type) {
		case starlark.String, starlark.Bytes:
			if c.builtin.Name() == "int" && length(v) > maxDigits {
				return nil, errIntSize
			}
			err = c.Charge(numberSteps+length(v)/2, 2*length(v)) // An error may quote it.
			if err == nil && c.builtin.Name() == "float" {
				err = c.Charge(parseFloatSteps(v), 0)
			}
		case starlark.Int:
			err = c.chargeInt(x)
		}
		if err != nil {
			return nil, err
		}
	}
	result, err := c.run()
	if n, ok := result.(starlark.Int); ok {
		return result, c.chargeInt(n)
	}
	if err != nil {
		return nil, err
	}
	return c.meterMethod(result) // It may come from getattr.
}

// parseFloatSteps prices the slow path of strconv, which extreme exponents and long fractions take.
func parseFloatSteps(text starlark.Value) int64 {
	const maxExactDigits, slowSteps = 15, 1000
	if s, _ := starlark.AsString(text); len(s) > maxExactDigits || strings.ContainsAny(s, "eE") {
		return slowSteps
	}
	return 0
}

func (c *call) dir() (starlark.Value, error) {
	names, err := c.run()
	if err != nil {
		return nil, err
	}
	return names, c.Charge(length(names)*numberSteps, length(names)*slotBytes)
}

func (c *call) chargeZip() error {
	rows := int64(unaffordable)
	err := c.replaceArgs(func(v starlark.Value) (_ starlark.Value, err error) {
		if starlark.Len(v) < 0 {
			v, err = c.chargeElements(v, 0)
		}
		rows = min(rows, length(v))
		return v, err
	})
	if err != nil {
		return err
	}
	cells := times(rows, int64(len(c.args)))
	return c.Charge(cells+int64(len(c.args)), times(cells, 2*slotBytes))
}

// metered returns an iterable that pays a step for each element, for a function that may stop early.
func (m *Machine) metered(v starlark.Value) (starlark.Value, error) {
	if iterable, ok := v.(starlark.Iterable); ok {
		return meteredIterable{iterable, m}, nil
	}
	return v, nil
}

type meteredIterable struct {
	starlark.Iterable
	machine *Machine
}

func (i meteredIterable) Iterate() starlark.Iterator {
	return meteredIterator{i.Iterable.Iterate(), i.machine}
}

type meteredIterator struct {
	starlark.Iterator
	machine *Machine
}

// Next ends early once the budget is spent, and then the script's next instruction fails.
func (i meteredIterator) Next(v *starlark.Value) bool {
	return i.machine.Charge(1, 0) == nil && i.Iterator.Next(v)
}

// fillTable runs a call that puts its arguments into a dict or set: a new one that it returns, or else its receiver.
func (c *call) fillTable(pairs bool) (starlark.Value, error) {
	if err := c.replaceArgs(func(v starlark.Value) (starlark.Value, error) { return c.chargeSource(v, pairs) }); err != nil {
		return nil, err
	}
	named := int64(len(c.kwargs))
	result, err := c.runUnless(c.Charge(tableSteps+times(named, tableSteps+c.tables.collisions()), tableBytes+named*entryBytes))
	if err != nil {
		return nil, err
	}
	if result == starlark.None {
		return result, c.countChains(c.builtin.Receiver())
	}
	return result, c.countChains(result)
}

func (c *call) chargePrinting() error {
	measure := c.textSize
	switch c.builtin.Name() {
	case "repr":
		measure = c.quotedSize
	case "print":
		if err := c.Charge(printSteps, 0); err != nil {
			return err
		}
	}
	var total int64
	for _, v := range c.args {
		size, err := measure(v)
		if err != nil {
			return err
		}
		total += size
	}
	for _, separator := range c.kwargs {
		total = min(total+times(length(separator[1]), int64(len(c.args))), unaffordable)
	}
	return c.chargeText(total)
}

func (c *call) sorted() (starlark.Value, error) {
	keywords := []string{"iterable", "key", "reverse"}
	for _, pair := range c.kwargs {
		if name, _ := starlark.AsString(pair[0]); !slices.Contains(keywords, name) {
			return nil, fmt.Errorf("sorted: %w", described.Unknown("keyword argument", name, keywords))
		}
	}
	if len(c.args) == 0 { // The iterable may have a keyword.
		if i := c.keyword("iterable"); i >= 0 {
			c.args = starlark.Tuple{c.kwargs[i][1]}
			c.kwargs = slices.Delete(slices.Clone(c.kwargs), i, i+1)
		}
	}
	if err := c.chargeCopies(3 * slotBytes); err != nil {
		return nil, err
	}
	if len(c.args) > 1 {
		c.args[1] = c.meterKey(c.args[1])
	} else {
		c.meterKeyArgument()
	}
	n := length(c.arg(0))
	return c.runUnless(c.Charge(times(n, 2*int64(bits.Len64(uint64(n)))), 0))
}

// extremum runs min or max.
func (c *call) extremum() (starlark.Value, error) {
	if len(c.args) == 2 && len(c.kwargs) == 0 { // Clamping a number is the common use.
		x, xIsNumber := exactFloat(c.args[0])
		y, yIsNumber := exactFloat(c.args[1])
		if xIsNumber && yIsNumber {
			if c.builtin.Name() == "min" && y < x || c.builtin.Name() == "max" && y > x {
				return c.args[1], nil
			}
			return c.args[0], nil
		}
	}
	c.meterKeyArgument()
	return c.run()
}

// keyword returns the index of a keyword argument, or -1.
func (c *call) keyword(name starlark.String) int {
	return slices.IndexFunc(c.kwargs, func(pair starlark.Tuple) bool { return pair[0] == name })
}

// meterKeyArgument replaces the argument "key", or adds one.
func (c *call) meterKeyArgument() {
	const name = starlark.String("key")
	c.kwargs = slices.Clone(c.kwargs)
	if i := c.keyword(name); i >= 0 {
		c.kwargs[i] = starlark.Tuple{name, c.meterKey(c.kwargs[i][1])}
		return
	}
	c.kwargs = append(c.kwargs, starlark.Tuple{name, c.meterKey(nil)})
}

// meterKey wraps a key function, or nil, in one whose results pay for being compared.
func (m *Machine) meterKey(key starlark.Value) starlark.Value {
	if key != nil && !is[starlark.Callable](key) {
		return key
	}
	return starlark.NewBuiltin("key", func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		v, err := args[0], m.Charge(2*callSteps, 0)
		if key != nil && err == nil {
			v, err = starlark.Call(thread, key, args, nil)
		}
		return sortKey{v, m}, err
	})
}

type sortKey struct {
	starlark.Value
	machine *Machine
}

func (k sortKey) CompareSameType(op syntax.Token, other starlark.Value, _ int) (bool, error) {
	return k.machine.compare(op, k.Value, other.(sortKey).Value)
}
