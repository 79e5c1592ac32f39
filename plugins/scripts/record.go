package scripts

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/scripts/internal/bridge"
	"github.com/flinch-game/flinch/sim"
)

// maxRecordBytes keeps 4,096 components of one kind within what a client holds.
const maxRecordBytes = 1024

var validName = regexp.MustCompile(`^[a-z][a-z0-9_]{0,39}$`)

func checkName(name string) error {
	if !validName.MatchString(name) {
		return fmt.Errorf("the name %.50q must be up to 40 lower-case letters, digits and _, and begin with a letter", name)
	}
	return nil
}

// newRecord makes the Go struct of a component or an event, and returns one that holds the defaults.
func (m *mod) newRecord(a recordArgs, allowsText bool) (reflect.Value, error) {
	if err := checkName(a.Name); err != nil {
		return reflect.Value{}, err
	}
	var fields []reflect.StructField
	var size uintptr
	for _, pair := range a.Fields {
		name := string(pair[0].(starlark.String))
		t, err := fieldType(pair[1], allowsText)
		if err == nil {
			err = checkName(name)
		}
		if err != nil {
			return reflect.Value{}, fmt.Errorf("%.50s: %w", name, err)
		}
		size += t.Size()
		if size > maxRecordBytes {
			return reflect.Value{}, fmt.Errorf("its fields take more than %d bytes, which is %d numbers", maxRecordBytes, maxRecordBytes/8)
		}
		fields = append(fields, reflect.StructField{Name: strings.ToUpper(name[:1]) + name[1:], Type: t, Tag: reflect.StructTag(`json:"` + name + `"`)})
	}
	defaults := reflect.New(reflect.StructOf(fields)).Elem()
	return defaults, m.convert.SetFields(defaults, a.Fields)
}

// fieldType returns the Go type of a field that has some default.
func fieldType(initial starlark.Value, allowsText bool) (reflect.Type, error) {
	switch initial := initial.(type) {
	case starlark.Bool:
		return reflect.TypeFor[bool](), nil
	case starlark.Int:
		return reflect.TypeFor[int64](), nil
	case starlark.Float:
		return reflect.TypeFor[float64](), nil
	case bridge.Vec:
		return reflect.TypeFor[geom.Vec3](), nil
	case entity, starlark.NoneType:
		return reflect.TypeFor[sim.Entity](), nil
	case starlark.String:
		if allowsText {
			return reflect.TypeFor[string](), nil
		}
		return nil, errors.New("a component cannot hold text; keep an index into a global list")
	case *starlark.List:
		if initial.Len() == 0 {
			return nil, errors.New("a list's length is fixed, so give all its elements, as in [0] * 8")
		}
		if _, nested := initial.Index(0).(*starlark.List); !nested {
			element, err := fieldType(initial.Index(0), allowsText)
			if err != nil {
				return nil, err
			}
			return reflect.ArrayOf(min(initial.Len(), maxRecordBytes+1), element), nil
		}
	}
	return nil, errors.New("a field holds a number, True or False, a vec, an entity, or a list of one of those")
}
