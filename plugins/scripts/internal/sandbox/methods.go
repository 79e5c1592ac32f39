package sandbox

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// replacementBytes is the most that a byte grows by when text is changed by character: an invalid one becomes U+FFFD.
const replacementBytes = 3

// methodNames has the name of every method of a built-in type.
var methodNames = func() map[string]bool {
	names := map[string]bool{}
	for _, v := range []starlark.HasAttrs{starlark.String(""), starlark.Bytes(""), new(starlark.List), new(starlark.Dict), new(starlark.Set)} {
		for _, name := range v.AttrNames() {
			names[name] = true
		}
	}
	return names
}()

func (m *Machine) addMethods() {
	for name := range methodNames {
		m.methods[name] = starlark.NewBuiltin(name, m.callMethod)
	}
}

// meterMethod returns the metered form of a method of a built-in type, and any other value as it is.
func (m *Machine) meterMethod(v starlark.Value) (starlark.Value, error) {
	method, ok := v.(*starlark.Builtin)
	if !ok || !methodNames[method.Name()] {
		return v, nil
	}
	switch receiver := method.Receiver(); receiver.(type) {
	case starlark.String, starlark.Bytes:
		return m.methods[method.Name()].BindReceiver(receiver), m.Charge(callSteps, 0)
	case *starlark.List, *starlark.Dict, *starlark.Set:
		v = m.methods[method.Name()].BindReceiver(receiver)
		if m.loader == nil {
			return v, m.Charge(callSteps, 0)
		}
		m.willFreeze(v)
		return v, m.Charge(callSteps, appendBytes)
	}
	return v, nil
}

func (m *Machine) callMethod(_ *starlark.Thread, metered *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if err := m.Charge(callSteps, 0); err != nil {
		return nil, err
	}
	method, err := metered.Receiver().(starlark.HasAttrs).Attr(metered.Name())
	if err != nil {
		return nil, err
	}
	c := call{m, method.(*starlark.Builtin), args, kwargs}
	switch receiver := metered.Receiver().(type) {
	case starlark.String:
		return c.stringMethod(string(receiver))
	case starlark.Bytes:
		return c.characters()
	case *starlark.List:
		return c.runUnless(c.chargeListMethod(receiver))
	default:
		return c.tableMethod(receiver)
	}
}

func (c *call) chargeListMethod(list *starlark.List) error {
	moveSteps := length(list) / bytesPerStep
	switch c.builtin.Name() {
	case "append":
		return c.Charge(0, appendBytes)
	case "extend":
		return c.chargeCopies(appendBytes)
	case "insert":
		return c.Charge(moveSteps, appendBytes)
	case "index", "remove":
		for i := range list.Len() {
			if err := c.Charge(1, 0); err != nil {
				return err
			}
			if err := c.chargeComparison(syntax.EQL, list.Index(i), c.arg(0)); err != nil {
				return err
			}
		}
	case "pop":
		if len(c.args) == 0 {
			return nil
		}
	}
	return c.Charge(moveSteps, 0)
}

func (c *call) tableMethod(table starlark.Value) (starlark.Value, error) {
	switch name := c.builtin.Name(); name {
	case "add", "setdefault":
		return c.runUnless(c.chargeInsert(table, c.arg(0)))
	case "get", "discard", "remove", "pop", "popitem":
		key := c.arg(0)
		if len(c.args) == 0 {
			key = firstElement(table)
		}
		return c.runUnless(c.chargeKey(key))
	case "clear":
		return c.runUnless(c.Charge(c.tables.sweepSteps(), 0))
	case "keys":
		return c.runUnless(c.Charge(length(table), length(table)*slotBytes))
	case "values", "items":
		return c.runUnless(c.Charge(2*length(table), length(table)*4*slotBytes))
	case "update":
		return c.fillTable(is[*starlark.Dict](table))
	default: // The rest combine or compare sets.
		if len(c.args) == 0 && name != "union" {
			return nil, fmt.Errorf("%s: got 0 arguments, want 1", name) // Starlark would panic.
		}
		if _, err := c.chargeSource(table, false); err != nil {
			return nil, err
		}
		if err := c.Charge(c.tables.sweepSteps(), 0); err != nil {
			return nil, err
		}
		return c.fillTable(false)
	}
}

func (c *call) stringMethod(text string) (starlark.Value, error) {
	size := int64(len(text))
	switch c.builtin.Name() {
	case "elems", "elem_ords", "codepoints", "codepoint_ords":
		return c.characters()
	case "format":
		fields := int64(strings.Count(text, "{"))
		uses := int64(1)
		if int64(strings.Count(text, "{}")) < fields {
			uses = fields // Numbered and named fields may all use the same value.
		}
		return c.runUnless(c.chargeFormat(text, fields, uses, c.values()))
	case "join":
		return c.runUnless(c.chargeJoin(size))
	case "startswith", "endswith", "removeprefix", "removesuffix":
		return c.runUnless(c.chargeWalk(c.arg(0)))
	}
	if err := c.chargeScan(size, length(c.arg(0))); err != nil {
		return nil, err
	}
	switch c.builtin.Name() {
	case "replace":
		return c.runUnless(c.chargeReplace(text))
	case "split", "rsplit", "splitlines":
		return c.runUnless(c.chargeSplit(text))
	case "partition", "rpartition":
		return c.runUnless(c.Charge(0, headerBytes+3*slotBytes))
	case "capitalize", "title", "lower", "upper", "islower", "isupper":
		return c.runUnless(c.Charge(size/2, size*replacementBytes))
	}
	return c.run()
}

// characters runs a method such as elems, and returns a list where Starlark returns a view. The size of a view is
// hidden, and so could not be charged.
func (c *call) characters() (starlark.Value, error) {
	size := length(c.builtin.Receiver())
	view, err := c.runUnless(c.Charge(size, headerBytes+size*slotBytes))
	if err != nil {
		return nil, err
	}
	return starlark.NewList(slices.AppendSeq(make([]starlark.Value, 0, size), starlark.Elements(view.(starlark.Iterable)))), nil
}

func (c *call) chargeJoin(separator int64) error {
	if err := c.chargeCopies(0); err != nil {
		return err
	}
	parts, ok := c.arg(0).(starlark.Iterable)
	if !ok {
		return nil
	}
	var size int64
	for part := range starlark.Elements(parts) {
		size = min(size+separator+length(part), unaffordable)
	}
	return c.chargeText(size)
}

func (c *call) chargeReplace(text string) error {
	old, _ := starlark.AsString(c.arg(0))
	matches := int64(strings.Count(text, old))
	if limit := intOf(c.arg(2)); limit > 0 {
		matches = min(matches, limit)
	}
	return c.Charge(matches, int64(len(text))+times(matches, length(c.arg(1))))
}

func (c *call) chargeSplit(text string) error {
	pieces := int64(1)
	switch separator, given := starlark.AsString(c.arg(0)); {
	case c.builtin.Name() == "splitlines":
		pieces += int64(strings.Count(text, "\n"))
	case given:
		pieces += int64(strings.Count(text, separator))
	default:
		for range strings.FieldsSeq(text) {
			pieces++
		}
	}
	if intOf(c.arg(1)) > pieces { // Starlark reserves room for as many pieces as are allowed.
		c.args = slices.Clone(c.args)
		c.args[1] = starlark.MakeInt64(pieces)
	}
	return c.Charge(2*pieces, int64(len(text))+pieces*appendBytes)
}
