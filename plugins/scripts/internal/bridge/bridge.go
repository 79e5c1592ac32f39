// Package bridge converts between Go's values and Starlark's, by reflection. Scripts so see the same structs as plugins in
// Go do, with each field's name in snake case, and a field that is added in Go appears in scripts with no further code.
package bridge

import (
	"reflect"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// Converter converts the values of one mod. It is not safe for concurrent use.
type Converter struct {
	// Entity returns the value by which scripts know an entity. It must implement [EntityValue].
	Entity func(sim.Entity) starlark.Value
	// Function returns a Go function of some type that calls a script's.
	Function func(reflect.Type, starlark.Callable) (reflect.Value, error)

	layouts map[reflect.Type]*layout
}

// EntityValue is a script's handle to an entity.
type EntityValue interface{ Entity() sim.Entity }

// Rest is the field of a struct of parameters that takes the further arguments without a name.
type Rest starlark.Tuple

// Keywords is the last field of a struct of parameters, if it takes the named arguments that no other field does.
type Keywords []starlark.Tuple

// The types that are not converted by their kind alone.
var (
	entityType   = reflect.TypeFor[sim.Entity]()
	vecType      = reflect.TypeFor[geom.Vec3]()
	colourType   = reflect.TypeFor[colour.RGBA]()
	axisType     = reflect.TypeFor[sim.Axis]()
	buttonsType  = reflect.TypeFor[sim.Buttons]()
	valueType    = reflect.TypeFor[starlark.Value]()
	callableType = reflect.TypeFor[starlark.Callable]()
	restType     = reflect.TypeFor[Rest]()
	keywordsType = reflect.TypeFor[Keywords]()
)

// enum gives the words for a run of constants.
type enum struct {
	first int64
	words []string
}

var enums = map[reflect.Type]enum{
	reflect.TypeFor[sim.Outcome]():       {0, []string{"undecided", "won", "lost", "drawn"}},
	reflect.TypeFor[sim.Form]():          {0, []string{"wall", "blade", "beam", "laser"}},
	reflect.TypeFor[sim.StrikeOutcome](): {0, []string{"pending", "hit", "missed", "blocked"}},
	reflect.TypeFor[sim.Difficulty]():    {int64(sim.Easy), []string{"easy", "normal", "hard"}},
	reflect.TypeFor[plugins.Corner]():    {0, []string{"top_left", "top_right", "bottom_left", "bottom_right", "middle"}},
}

// Value returns a Go value as a script sees it. A struct or an array is not copied: the result is a view, through which
// a script may change it unless readOnly gives a reason why not. A pointer is followed.
func (c *Converter) Value(v reflect.Value, readOnly string) starlark.Value {
	switch t := v.Type(); {
	case v.CanFloat():
		return starlark.Float(v.Float())
	case t == vecType:
		return Vec{X: float32(v.Field(0).Float()), Y: float32(v.Field(1).Float()), Z: float32(v.Field(2).Float())}
	case v.CanInt(), v.CanUint():
		return c.wholeValue(v)
	}
	switch v.Kind() {
	case reflect.Bool:
		return starlark.Bool(v.Bool())
	case reflect.String:
		return starlark.String(v.String())
	case reflect.Struct:
		return &Struct{converter: c, layout: c.layoutOf(v.Type()), value: v, readOnly: readOnly}
	case reflect.Array, reflect.Slice:
		return &array{converter: c, value: v, readOnly: readOnly}
	case reflect.Pointer, reflect.Interface:
		if v.IsNil() {
			return starlark.None
		}
		if own, ok := reflect.TypeAssert[starlark.Value](v); ok {
			return own
		}
		return c.Value(v.Elem(), readOnly)
	default:
		return starlark.None
	}
}

func (c *Converter) wholeValue(v reflect.Value) starlark.Value {
	switch v.Type() {
	case entityType:
		return c.Entity(sim.Entity(v.Uint()))
	case axisType:
		return starlark.Float(sim.Axis(v.Int()).Value())
	case colourType:
		return starlark.String(formatColour(colour.RGBA(v.Uint())))
	}
	var n int64
	if v.CanInt() {
		n = v.Int()
	} else {
		n = int64(v.Uint())
	}
	if v.Type().PkgPath() != "" {
		if e := enums[v.Type()]; n >= e.first && n-e.first < int64(len(e.words)) {
			return starlark.String(e.words[n-e.first])
		}
	}
	return starlark.MakeInt64(n)
}
