package bridge

import (
	"errors"
	"fmt"
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/flinch-game/flinch/geom"
)

// Vec is a vector in a script. It cannot be changed, so one that was read from a component stays as it was.
type Vec geom.Vec3

var (
	_ starlark.HasBinary   = Vec{}
	_ starlark.HasUnary    = Vec{}
	_ starlark.HasSetField = Vec{}
	_ starlark.Comparable  = Vec{}
)

// Type implements [starlark.Value].
func (Vec) Type() string { return "vec" }

// Freeze implements [starlark.Value].
func (Vec) Freeze() {}

// Truth implements [starlark.Value].
func (v Vec) Truth() starlark.Bool { return v != Vec{} }

// Hash implements [starlark.Value].
func (Vec) Hash() (uint32, error) { return 0, errors.New("a vec cannot be a key") }

func (v Vec) String() string { return fmt.Sprintf("vec(%g, %g, %g)", v.X, v.Y, v.Z) }

// AttrNames implements [starlark.HasAttrs].
func (Vec) AttrNames() []string { return []string{"x", "y", "z"} }

// Attr implements [starlark.HasAttrs].
func (v Vec) Attr(name string) (starlark.Value, error) {
	switch name {
	case "x":
		return starlark.Float(v.X), nil
	case "y":
		return starlark.Float(v.Y), nil
	case "z":
		return starlark.Float(v.Z), nil
	}
	return nil, fmt.Errorf("a vec has only x, y and z, and no %s; length, unit and the like are functions, as in length(v)", name)
}

// SetField implements [starlark.HasSetField], only to say what to do instead.
func (Vec) SetField(string, starlark.Value) error {
	return errors.New("a vec cannot be changed; assign a new one, as in body.velocity += vec(0, 5, 0)")
}

// CompareSameType implements [starlark.Comparable].
func (v Vec) CompareSameType(op syntax.Token, other starlark.Value, _ int) (bool, error) {
	if op != syntax.EQL && op != syntax.NEQ {
		return false, errors.New("vecs have no order; compare their lengths")
	}
	return (v == other.(Vec)) == (op == syntax.EQL), nil
}

// Unary implements [starlark.HasUnary]. It returns nil for an operator that vectors lack.
func (v Vec) Unary(op syntax.Token) (result starlark.Value, _ error) {
	if op == syntax.MINUS {
		result = Vec(geom.Vec3(v).Scale(-1))
	}
	return result, nil
}

// Binary implements [starlark.HasBinary]. It returns nil for an operation that vectors lack.
func (v Vec) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (result starlark.Value, _ error) {
	own := geom.Vec3(v)
	w, isVec := other.(Vec)
	factor, isNumber := starlark.AsFloat(other)
	switch {
	case isVec && op == syntax.PLUS:
		result = Vec(own.Add(geom.Vec3(w)))
	case isVec && op == syntax.MINUS: // With two vectors, the left one is always asked first.
		result = Vec(own.Sub(geom.Vec3(w)))
	case isNumber && op == syntax.STAR:
		result = Vec(own.Scale(float32(factor)))
	case isNumber && op == syntax.SLASH && side == starlark.Left:
		if factor == 0 {
			return nil, errors.New("division by zero")
		}
		result = Vec(own.Scale(float32(1 / factor)))
	}
	return result, nil
}

// toVec takes a vector, or a list of three numbers.
func toVec(from starlark.Value) (geom.Vec3, error) {
	v, ok := from.(Vec)
	if list, isList := from.(starlark.Indexable); isList && list.Len() == 3 {
		x, okX := starlark.AsFloat(list.Index(0))
		y, okY := starlark.AsFloat(list.Index(1))
		z, okZ := starlark.AsFloat(list.Index(2))
		v = Vec{X: float32(x), Y: float32(y), Z: float32(z)}
		ok = okX && okY && okZ
	}
	if !ok {
		return geom.Vec3{}, mismatch(vecType, from)
	}
	if largest := float64(max(geom.Abs(v.X), geom.Abs(v.Y), geom.Abs(v.Z))); math.IsNaN(largest) || largest > maxMagnitude {
		return geom.Vec3{}, fmt.Errorf("%v is beyond the limit of a million", v)
	}
	return geom.Vec3(v), nil
}
