package sandbox

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A builtin uses these on a script's values, which may be far larger than their memory, as a list that holds another
// many times is. Each spends the running call's budget, as the script's own operation would.

// Equal returns x == y.
func (m *Machine) Equal(x, y starlark.Value) (bool, error) { return m.compare(syntax.EQL, x, y) }

// Contains returns v in container.
func (m *Machine) Contains(container, v starlark.Value) (bool, error) {
	found, err := m.contains(container, v)
	return err == nil && bool(found.Truth()), err
}

// Repr returns repr(v).
func (m *Machine) Repr(v starlark.Value) (string, error) {
	size, err := m.quotedSize(v)
	if err == nil {
		err = m.chargeText(size)
	}
	if err != nil {
		return "", err
	}
	return v.String(), nil
}
