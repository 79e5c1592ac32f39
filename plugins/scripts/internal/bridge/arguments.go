package bridge

import (
	"fmt"
	"reflect"
	"slices"

	"go.starlark.net/starlark"
)

// SetArguments stores the arguments of a call in a struct that has a field for each parameter, in order. The first few
// are required. The rest keep their values unless they are given.
func (c *Converter) SetArguments(into reflect.Value, required int, args starlark.Tuple, keywords []starlark.Tuple) error {
	l := c.layoutOf(into.Type())
	positional, err := c.setPositional(into, l, args)
	if err != nil {
		return err
	}
	var others Keywords
	collector := slices.IndexFunc(l.fields, func(f Field) bool { return f.Type == keywordsType })
	for _, pair := range keywords {
		word := string(pair[0].(starlark.String))
		known := l.byWord[word]
		given := known != nil && slices.ContainsFunc(l.fields[:positional], func(f Field) bool { return f.Word == word })
		if collector >= 0 && (known == nil || given || known.Type == keywordsType) {
			others = append(others, pair)
			continue
		}
		if given {
			return fmt.Errorf("%s is given twice", word)
		}
		f, err := l.find("parameter", word)
		if err != nil {
			return err
		}
		if err := c.assignField(into, f, pair[1]); err != nil {
			return err
		}
	}
	if collector >= 0 {
		into.FieldByIndex(l.fields[collector].Index).Set(reflect.ValueOf(others))
	}
	for _, f := range l.fields[min(positional, required):required] {
		if !slices.ContainsFunc(keywords, func(pair starlark.Tuple) bool { return pair[0] == starlark.String(f.Word) }) {
			return fmt.Errorf("%s is missing", f.Word)
		}
	}
	return nil
}

// setPositional stores the arguments that have no name, and returns how many fields they have set.
func (c *Converter) setPositional(into reflect.Value, l *layout, args starlark.Tuple) (set int, err error) {
	for i, arg := range args {
		if i == len(l.fields) || l.fields[i].Type == keywordsType {
			return i, fmt.Errorf("got %d arguments without a name, want at most %d", len(args), i)
		}
		if l.fields[i].Type == restType {
			into.FieldByIndex(l.fields[i].Index).Set(reflect.ValueOf(Rest(args[i:])))
			return i, nil
		}
		if err := c.assignField(into, &l.fields[i], arg); err != nil {
			return i, err
		}
	}
	return len(args), nil
}
