package geom

import "cmp"

// Pose is a rigid transform: a position and a rotation. The zero value is the identity.
type Pose struct {
	At   Vec3
	Turn Quat
}

// At returns the pose at a point, with no rotation.
func At(x, y, z float32) Pose { return Pose{At: Vec3{x, y, z}} }

// Turned returns p rotated about its own origin, by angles as [Euler] takes them.
func (p Pose) Turned(yaw, pitch, roll float32) Pose {
	return Pose{p.At, p.Turn.Mul(Euler(yaw, pitch, roll))}
}

// Apply transforms a point from p's local space to its parent's.
func (p Pose) Apply(point Vec3) Vec3 { return p.At.Add(p.Turn.Rotate(point)) }

// Mul returns the pose of a child that is attached to p.
func (p Pose) Mul(child Pose) Pose { return Pose{p.Apply(child.At), p.Turn.Mul(child.Turn)} }

// Inverse returns the pose that undoes p.
func (p Pose) Inverse() Pose {
	back := p.Turn.Inverse()
	return Pose{back.Rotate(p.At.Scale(-1)), back}
}

// Lerp returns p at t = 0 and q at t = 1. The rotation is a normalised lerp (nlerp), the shorter way round.
func (p Pose) Lerp(q Pose, t float32) Pose {
	a, b := cmp.Or(p.Turn, Quat{W: 1}), cmp.Or(q.Turn, Quat{W: 1})
	share := t
	if a.axis().Dot(b.axis())+a.W*b.W < 0 {
		share = -t
	}
	axis, w := a.axis().Scale(1-t).Along(b.axis(), share), a.W*(1-t)+b.W*share
	scale := 1 / Sqrt(axis.Dot(axis)+w*w)
	return Pose{p.At.Lerp(q.At, t), Quat{axis.X * scale, axis.Y * scale, axis.Z * scale, w * scale}}
}

// Matrix returns p as a matrix.
func (p Pose) Matrix() Mat4 {
	x := p.Turn.Rotate(Vec3{X: 1})
	y := p.Turn.Rotate(Vec3{Y: 1})
	z := p.Turn.Rotate(Vec3{Z: 1})
	return Mat4{x.X, x.Y, x.Z, 0, y.X, y.Y, y.Z, 0, z.X, z.Y, z.Z, 0, p.At.X, p.At.Y, p.At.Z, 1}
}
