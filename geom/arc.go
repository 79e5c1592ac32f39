package geom

import (
	"cmp"
	"math"
)

// Arc returns the shortest rotation that turns one direction into another.
func Arc(from, to Vec3) Quat {
	axis := from.Cross(to)
	angle := Atan2(axis.Len(), from.Dot(to))
	if Abs(angle-math.Pi) < 1e-4 { // opposite directions leave the axis undefined
		axis, _ = from.Unit().Tangents()
	}
	return AxisAngle(axis.Unit(), angle)
}

// Slerp is spherical linear interpolation. It returns q at t = 0 and r at t = 1, turning the shorter way at a steady rate.
func (q Quat) Slerp(r Quat, t float32) Quat {
	const nlerpAbove = 0.99 // the cosine above which the chord is within 0.006° of the arc
	q, r = cmp.Or(q, Quat{W: 1}), cmp.Or(r, Quat{W: 1})
	cos := q.axis().Dot(r.axis()) + q.W*r.W
	a := 1 - t
	b := t
	if Abs(cos) < nlerpAbove {
		angle := float32(math.Acos(float64(Abs(cos))))
		a, b = Sin(a*angle), Sin(b*angle)
	}
	if cos < 0 {
		b = -b
	}
	axis, w := q.axis().Scale(a).Along(r.axis(), b), q.W*a+r.W*b
	scale := 1 / Sqrt(axis.Dot(axis)+w*w)
	return Quat{axis.X * scale, axis.Y * scale, axis.Z * scale, w * scale}
}
