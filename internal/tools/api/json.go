package api

import (
	"cmp"
	"go/types"
	"reflect"
	"strings"
)

// jsonKeys returns a line for each value that encoding/json writes for a type: a prefix,
// its path as jq would spell it, with * for any key of a map, and what sort of value it is.
func jsonKeys(prefix, path string, t types.Type) (lines []string) {
	leaf := func(sort string) []string { return []string{prefix + cmp.Or(path, ".") + " " + sort} }
	t = types.Unalias(pointee(t))
	switch {
	case hasMethod(t, "MarshalJSON"):
		return leaf(types.TypeString(t, (*types.Package).Name))
	case hasMethod(t, "MarshalText"):
		return leaf("string")
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		if t.Info()&types.IsNumeric != 0 {
			return leaf("number")
		}
		return leaf(t.Name())
	case *types.Map:
		return jsonKeys(prefix, path+".*", t.Elem())
	case interface{ Elem() types.Type }:
		return jsonKeys(prefix, cmp.Or(path, ".")+"[]", t.Elem())
	case *types.Struct:
		for i := range t.NumFields() {
			f := t.Field(i)
			switch key, _, _ := strings.Cut(reflect.StructTag(t.Tag(i)).Get("json"), ","); {
			case key == "" && f.Embedded() && isStruct(f.Type()):
				lines = append(lines, jsonKeys(prefix, path, f.Type())...)
			case key != "-" && f.Exported():
				lines = append(lines, jsonKeys(prefix, path+"."+cmp.Or(key, f.Name()), f.Type())...)
			}
		}
		return lines
	}
	if path == "" {
		return nil // a function that passes on any answer, and whose callers say which
	}
	return leaf("any")
}

func hasMethod(t types.Type, name string) bool {
	return types.NewMethodSet(t).Lookup(nil, name) != nil
}

func isTagged(t types.Type) bool {
	s, ok := t.Underlying().(*types.Struct)
	for i := 0; ok && i < s.NumFields(); i++ {
		if reflect.StructTag(s.Tag(i)).Get("json") != "" {
			return true
		}
	}
	return false
}

func isStruct(t types.Type) bool {
	_, is := pointee(t).Underlying().(*types.Struct)
	return is
}
