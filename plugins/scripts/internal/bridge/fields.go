package bridge

import (
	"cmp"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/plugins/described"
)

// Field is a field of a struct that scripts can see.
type Field struct {
	reflect.StructField
	// Word is its name in a script: that of its json tag, or else its own in snake case.
	Word string
}

// layout holds the fields of one type of struct.
type layout struct {
	fields []Field
	byWord map[string]*Field
}

// substitutes replace the names that Starlark reserves.
var substitutes = map[string]string{"from": "origin", "class": "class_name", "in": "within", "load": "loaded", "with": "using"}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

// Fields returns the exported fields of a struct whose types scripts can hold, including those of embedded structs.
func Fields(t reflect.Type) (fields []Field) {
	for _, f := range reflect.VisibleFields(t) {
		tag, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if !f.IsExported() || f.Anonymous || f.Tag.Get("script") == "-" || !isConvertible(f.Type) {
			continue
		}
		word := cmp.Or(strings.Trim(tag, "-"), strings.ToLower(wordStart.ReplaceAllString(f.Name, "${1}_$2")))
		fields = append(fields, Field{StructField: f, Word: cmp.Or(substitutes[word], word)})
	}
	return fields
}

// isConvertible reports whether scripts can hold a type. They can hold no meshes, rule systems, files or errors.
func isConvertible(t reflect.Type) bool {
	if slices.Contains([]reflect.Type{valueType, callableType, restType, keywordsType}, t) {
		return true
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return isConvertible(t.Elem())
	case reflect.Struct:
		return !strings.Contains(t.PkgPath(), "/assets/") && !strings.Contains(t.PkgPath(), "/ai/")
	case reflect.Interface, reflect.Map, reflect.Chan:
		return false
	default:
		return t != buttonsType
	}
}

func (c *Converter) layoutOf(t reflect.Type) *layout {
	if l := c.layouts[t]; l != nil {
		return l
	}
	l := &layout{fields: Fields(t), byWord: map[string]*Field{}}
	for i := range l.fields {
		l.byWord[l.fields[i].Word] = &l.fields[i]
	}
	if c.layouts == nil {
		c.layouts = map[reflect.Type]*layout{}
	}
	c.layouts[t] = l
	return l
}

func (l *layout) words() (words []string) {
	for _, f := range l.fields {
		if f.Type != restType && f.Type != keywordsType {
			words = append(words, f.Word)
		}
	}
	return words
}

// find returns the field that has a name. The noun is for the error.
func (l *layout) find(noun, word string) (*Field, error) {
	if f := l.byWord[word]; f != nil && f.Type != restType && f.Type != keywordsType {
		return f, nil
	}
	return nil, described.Unknown(noun, word, l.words())
}

// TypeName returns what a script's author calls a type, such as "number" or "list of text".
func TypeName(t reflect.Type) string {
	if e, ok := enums[t]; ok {
		return `"` + strings.Join(e.words, `", "`) + `"`
	}
	switch t {
	case entityType:
		return "entity"
	case vecType:
		return "vec"
	case colourType:
		return "colour"
	case axisType:
		return "number"
	case callableType:
		return "function"
	case valueType, restType, keywordsType:
		return "anything"
	}
	switch t.Kind() {
	case reflect.Bool:
		return "True or False"
	case reflect.String:
		return "text"
	case reflect.Float32, reflect.Float64:
		return "number"
	case reflect.Func:
		return "function"
	case reflect.Pointer:
		return TypeName(t.Elem())
	case reflect.Slice, reflect.Array:
		return "list of " + TypeName(t.Elem())
	case reflect.Struct:
		return "dict"
	default:
		return "whole number"
	}
}
