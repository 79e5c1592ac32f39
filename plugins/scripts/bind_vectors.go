package scripts

import "github.com/flinch-game/flinch/geom"

type (
	oneVec  struct{ V geom.Vec3 }
	twoVecs struct{ A, B geom.Vec3 }
	angles  struct{ Yaw, Pitch float32 }
)

func vectorBindings() []binding {
	return []binding{
		pure("vec", 0, "Returns a vector, in metres. Y is up. It has `x`, `y` and `z`, and the operators `+`, `-`, `*` and `/`.",
			func(a struct{ X, Y, Z float32 }) geom.Vec3 { return geom.Vec3(a) }),
		pure("length", 1, "Returns a vector's length.", func(a oneVec) float32 { return a.V.Len() }),
		pure("unit", 1, "Returns the vector of length 1 in the same direction, or zero for zero.", func(a oneVec) geom.Vec3 { return a.V.Unit() }),
		pure("flat", 1, "Returns a vector with its `y` set to 0.", func(a oneVec) geom.Vec3 { return a.V.Flat() }),
		pure("distance", 2, "Returns the distance between two points.", func(a twoVecs) float32 { return a.A.Dist(a.B) }),
		pure("dot", 2, "Returns the dot product.", func(a twoVecs) float32 { return a.A.Dot(a.B) }),
		pure("cross", 2, "Returns the cross product.", func(a twoVecs) geom.Vec3 { return a.A.Cross(a.B) }),
		pure("heading", 1, "Returns the direction of a view, from radians to the left of -Z and upward.",
			func(a angles) geom.Vec3 { return geom.Heading(a.Yaw, a.Pitch) }),
		pure("angles", 1, "Returns the `yaw` and `pitch` of a direction.", func(a oneVec) (of angles) {
			of.Yaw, of.Pitch = a.V.Angles()
			return of
		}),
		pure("clamp", 3, "Returns the number from `low` to `high` that is nearest to `x`.",
			func(a struct{ X, Low, High float64 }) float64 { return max(a.Low, min(a.X, a.High)) }),
	}
}

// pure binds a function that needs no match and cannot fail.
func pure[A, R any](name string, required int, doc string, compute func(A) R) binding {
	return bind(about{name: name, doc: doc, when: always, required: required}, func(_ *mod, a A) (R, error) { return compute(a), nil })
}
