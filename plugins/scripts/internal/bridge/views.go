package bridge

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"go.starlark.net/starlark"
)

// Struct is a script's view of a Go struct. Globals are frozen while loading, when there are no views yet, so none
// outlasts the call that made it.
type Struct struct {
	converter *Converter
	layout    *layout
	value     reflect.Value
	readOnly  string // why it cannot be changed, if it cannot
}

var _ starlark.HasSetField = (*Struct)(nil)

// Type implements [starlark.Value].
func (*Struct) Type() string { return "struct" }

// Freeze implements [starlark.Value].
func (*Struct) Freeze() {}

// Truth implements [starlark.Value].
func (*Struct) Truth() starlark.Bool { return true }

// Hash implements [starlark.Value].
func (*Struct) Hash() (uint32, error) { return 0, errors.New("a struct cannot be a key") }

func (s *Struct) String() string {
	parts := make([]string, len(s.layout.fields))
	for i, f := range s.layout.fields {
		parts[i] = f.Word + " = " + s.converter.Value(s.value.FieldByIndex(f.Index), s.readOnly).String()
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// AttrNames implements [starlark.HasAttrs].
func (s *Struct) AttrNames() []string { return s.layout.words() }

// Attr implements [starlark.HasAttrs].
func (s *Struct) Attr(word string) (starlark.Value, error) {
	f, err := s.layout.find("field", word)
	if err != nil {
		return nil, err
	}
	return s.converter.Value(s.value.FieldByIndex(f.Index), s.readOnly), nil
}

// SetField implements [starlark.HasSetField].
func (s *Struct) SetField(word string, value starlark.Value) error {
	f, err := s.layout.find("field", word)
	if err != nil {
		return err
	}
	if s.readOnly != "" {
		return fmt.Errorf("cannot set %s: %s", word, s.readOnly)
	}
	return s.converter.assignField(s.value, f, value)
}

// array is a script's view of a Go array or slice. Its length is fixed.
type array struct {
	converter *Converter
	value     reflect.Value
	readOnly  string
}

var (
	_ starlark.HasSetIndex = (*array)(nil)
	_ starlark.Sequence    = (*array)(nil)
)

func (*array) Type() string                 { return "array" }
func (*array) Freeze()                      {}
func (a *array) Truth() starlark.Bool       { return a.Len() > 0 }
func (*array) Hash() (uint32, error)        { return 0, errors.New("an array cannot be a key") }
func (a *array) Len() int                   { return a.value.Len() }
func (a *array) Index(i int) starlark.Value { return a.converter.Value(a.value.Index(i), a.readOnly) }
func (a *array) Iterate() starlark.Iterator { return &arrayIterator{array: a} }

func (a *array) String() string {
	parts := make([]string, a.Len())
	for i := range parts {
		parts[i] = a.Index(i).String()
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func (a *array) SetIndex(i int, value starlark.Value) error {
	if a.readOnly != "" {
		return fmt.Errorf("cannot set element %d: %s", i, a.readOnly)
	}
	return a.converter.Assign(a.value.Index(i), value)
}

type arrayIterator struct {
	array *array
	next  int
}

func (it *arrayIterator) Next(into *starlark.Value) bool {
	if it.next == it.array.Len() {
		return false
	}
	*into = it.array.Index(it.next)
	it.next++
	return true
}

func (*arrayIterator) Done() {}
