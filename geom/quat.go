package geom

// Quat is a rotation, as a unit quaternion. The zero value acts as the identity.
type Quat struct{ X, Y, Z, W float32 }

// AxisAngle returns the right-handed rotation about a unit axis.
func AxisAngle(axis Vec3, angle float32) Quat {
	v := axis.Scale(Sin(angle / 2))
	return Quat{v.X, v.Y, v.Z, Cos(angle / 2)}
}

// Euler returns the rotation of a head that turns left by yaw, looks up by
// pitch and tilts left by roll.
func Euler(yaw, pitch, roll float32) Quat {
	return AxisAngle(Vec3{Y: 1}, yaw).Mul(AxisAngle(Vec3{X: 1}, pitch)).Mul(AxisAngle(Vec3{Z: 1}, roll))
}

// Mul returns the rotation that applies r first and then q.
func (q Quat) Mul(r Quat) Quat {
	switch (Quat{}) {
	case q:
		return r
	case r:
		return q
	}
	a, b := q.axis(), r.axis()
	v := a.Cross(b).Along(b, q.W).Along(a, r.W)
	return Quat{v.X, v.Y, v.Z, q.W*r.W - a.Dot(b)}
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat { return Quat{-q.X, -q.Y, -q.Z, q.W} }

// Rotate returns v rotated by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	t := q.axis().Cross(v).Scale(2)
	return v.Along(t, q.W).Add(q.axis().Cross(t))
}

// Forward returns the forward vector: -Z rotated by q.
func (q Quat) Forward() Vec3 { return q.Rotate(Vec3{Z: -1}) }

func (q Quat) axis() Vec3 { return Vec3{q.X, q.Y, q.Z} }
