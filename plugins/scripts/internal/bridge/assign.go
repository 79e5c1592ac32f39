package bridge

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/described"
	"github.com/flinch-game/flinch/sim"
)

// These limit what a script may hand to the game.
const (
	maxMagnitude = 1e6 // of a float32, which the game may square or turn into a grid cell
	maxTextBytes = 1024
	maxElements  = 256
)

// Assign stores a script's value in a Go variable. If it fails, a variable that holds one number or vector is unchanged.
func (c *Converter) Assign(into reflect.Value, from starlark.Value) error {
	switch t := into.Type(); {
	case into.CanFloat():
		return assignReal(into, from)
	case t == vecType:
		v, err := toVec(from)
		if err == nil {
			*into.Addr().Interface().(*geom.Vec3) = v
		}
		return err
	case into.CanInt(), into.CanUint():
		return assignWhole(into, from)
	}
	switch into.Kind() {
	case reflect.Bool:
		truth, ok := from.(starlark.Bool)
		if !ok {
			return mismatch(into.Type(), from)
		}
		into.SetBool(bool(truth))
		return nil
	case reflect.String:
		return assignText(into, from)
	case reflect.Interface:
		if !reflect.TypeOf(from).Implements(into.Type()) {
			return mismatch(into.Type(), from)
		}
		into.Set(reflect.ValueOf(from))
		return nil
	case reflect.Func, reflect.Pointer:
		return c.assignOptional(into, from)
	case reflect.Slice, reflect.Array:
		return c.assignList(into, from)
	default:
		return c.assignStruct(into, from)
	}
}

func mismatch(want reflect.Type, got starlark.Value) error {
	wanted := TypeName(want)
	advice := ""
	switch {
	case wanted == "whole number" && got.Type() == "float":
		advice = " (use round, or give a field of your own a default with a point, such as 0.0)"
	case strings.HasPrefix(wanted, "function") && got == starlark.None:
		advice = " (give the function's name, without ( ) after it)"
	}
	return fmt.Errorf("got %s, want %s%s", got.Type(), wanted, advice)
}

func assignReal(into reflect.Value, from starlark.Value) error {
	x, ok := starlark.AsFloat(from)
	switch {
	case !ok:
		return mismatch(into.Type(), from)
	case math.IsNaN(x) || math.IsInf(x, 0):
		return fmt.Errorf("%v is not a finite number", x)
	case into.Kind() == reflect.Float32 && math.Abs(x) > maxMagnitude:
		return fmt.Errorf("%v is beyond the limit of a million", x)
	}
	into.SetFloat(x)
	return nil
}

func assignText(into reflect.Value, from starlark.Value) error {
	text, ok := from.(starlark.String)
	if !ok {
		return mismatch(into.Type(), from)
	}
	if len(text) > maxTextBytes {
		return fmt.Errorf("the text has %d bytes, and the limit is %d", len(text), maxTextBytes)
	}
	into.SetString(string(text))
	return nil
}

func assignWhole(into reflect.Value, from starlark.Value) error {
	n, err := toWhole(into.Type(), from)
	switch {
	case err != nil:
		return err
	case into.Type() == entityType:
		into.SetUint(uint64(n))
	case into.CanInt() && !into.OverflowInt(n):
		into.SetInt(n)
	case into.CanUint() && n >= 0 && !into.OverflowUint(uint64(n)):
		into.SetUint(uint64(n))
	default:
		return fmt.Errorf("%d is out of range", n)
	}
	return nil
}

// toWhole returns the number that Go stores for a value of some type, which may be an entity, a colour or a word.
func toWhole(t reflect.Type, from starlark.Value) (int64, error) {
	switch from := from.(type) {
	case starlark.Int:
		if n, fits := from.Int64(); !fits {
			return 0, errors.New("the number is out of range")
		} else if t != entityType && t != colourType && t != axisType && enums[t].words == nil {
			return n, nil
		}
	case starlark.String:
		if t == colourType {
			c, err := parseColour(string(from))
			return int64(c), err
		}
		if e, ok := enums[t]; ok {
			return e.valueOf(string(from))
		}
	case EntityValue:
		if t == entityType {
			return int64(from.Entity()), nil
		}
	case starlark.NoneType:
		if t == entityType {
			return 0, nil
		}
	}
	x, isNumber := starlark.AsFloat(from)
	if isNumber && t == axisType {
		return int64(sim.AxisOf(float32(x))), nil
	}
	return 0, mismatch(t, from)
}

func (e enum) valueOf(word string) (int64, error) {
	if i := slices.Index(e.words, word); i >= 0 {
		return e.first + int64(i), nil
	}
	return 0, described.Unknown("word", word, e.words)
}

// assignOptional sets a function or a pointer, which None makes nil.
func (c *Converter) assignOptional(into reflect.Value, from starlark.Value) error {
	if from == starlark.None {
		into.SetZero()
		return nil
	}
	if into.Kind() == reflect.Pointer {
		into.Set(reflect.New(into.Type().Elem()))
		return c.Assign(into.Elem(), from)
	}
	callable, ok := from.(starlark.Callable)
	if !ok {
		return mismatch(into.Type(), from)
	}
	function, err := c.Function(into.Type(), callable)
	if err == nil {
		into.Set(function)
	}
	return err
}

func (c *Converter) assignList(into reflect.Value, from starlark.Value) error {
	list, ok := from.(starlark.Indexable)
	_, isText := from.(starlark.String)
	switch {
	case from == starlark.None && into.Kind() == reflect.Slice:
		into.SetZero()
		return nil
	case !ok || isText:
		return mismatch(into.Type(), from)
	case into.Kind() == reflect.Array && list.Len() != into.Len():
		return fmt.Errorf("got %d elements, want %d", list.Len(), into.Len())
	case list.Len() > maxElements:
		return fmt.Errorf("the list has %d elements, and the limit is %d", list.Len(), maxElements)
	case into.Kind() == reflect.Slice:
		into.Set(reflect.MakeSlice(into.Type(), list.Len(), list.Len()))
	}
	for i := range list.Len() {
		if err := c.Assign(into.Index(i), list.Index(i)); err != nil {
			return fmt.Errorf("element %d: %w", i, err)
		}
	}
	return nil
}

// assignStruct copies a struct of the same type, or sets the fields that a dict names.
func (c *Converter) assignStruct(into reflect.Value, from starlark.Value) error {
	if s, ok := from.(*Struct); ok && s.value.Type() == into.Type() {
		into.Set(s.value)
		return nil
	}
	dict, ok := from.(*starlark.Dict)
	if !ok {
		return mismatch(into.Type(), from)
	}
	if dict.Len() > maxElements {
		return fmt.Errorf("the dict has %d entries, and the limit is %d", dict.Len(), maxElements)
	}
	return c.SetFields(into, dict.Items())
}

// SetFields sets some fields of a struct, from pairs of a name and a value.
func (c *Converter) SetFields(into reflect.Value, pairs []starlark.Tuple) error {
	l := c.layoutOf(into.Type())
	for _, pair := range pairs {
		word, ok := starlark.AsString(pair[0])
		if !ok {
			return fmt.Errorf("got %s as a key, want the name of a field", pair[0].Type())
		}
		f, err := l.find("field", word)
		if err != nil {
			return err
		}
		if err := c.assignField(into, f, pair[1]); err != nil {
			return err
		}
	}
	return nil
}

func (c *Converter) assignField(into reflect.Value, f *Field, from starlark.Value) error {
	if err := c.Assign(into.FieldByIndex(f.Index), from); err != nil {
		return fmt.Errorf("%s: %w", f.Word, err)
	}
	return nil
}
