package physics

import "github.com/flinch-game/flinch/geom"

// matrix is a 3×3 matrix, by its columns.
type matrix struct{ x, y, z geom.Vec3 }

func symmetric(scale, xx, yy, zz, xy, xz, yz float64) matrix {
	column := func(x, y, z float64) geom.Vec3 { return geom.V(float32(scale*x), float32(scale*y), float32(scale*z)) }
	return matrix{column(xx, xy, xz), column(xy, yy, yz), column(xz, yz, zz)}
}

func (m *matrix) apply(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{
		X: m.x.X*v.X + m.y.X*v.Y + m.z.X*v.Z,
		Y: m.x.Y*v.X + m.y.Y*v.Y + m.z.Y*v.Z,
		Z: m.x.Z*v.X + m.y.Z*v.Y + m.z.Z*v.Z,
	}
}

// applyTranspose multiplies v by the transpose, which for a rotation is the inverse.
func (m *matrix) applyTranspose(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: m.x.Dot(v), Y: m.y.Dot(v), Z: m.z.Dot(v)}
}

func (m *matrix) setRotation(q geom.Quat) {
	x := 2 * q.X
	y := 2 * q.Y
	z := 2 * q.Z
	m.x = geom.V(1-y*q.Y-z*q.Z, x*q.Y+z*q.W, x*q.Z-y*q.W)
	m.y = geom.V(x*q.Y-z*q.W, 1-x*q.X-z*q.Z, y*q.Z+x*q.W)
	m.z = geom.V(x*q.Z+y*q.W, y*q.Z-x*q.W, 1-x*q.X-y*q.Y)
}

// setRotated sets m to scale · rotation · tensor · rotationᵀ.
func (m *matrix) setRotated(tensor, rotation *matrix, scale float32) {
	r := rotation
	m.x = r.apply(tensor.apply(geom.V(r.x.X, r.y.X, r.z.X))).Scale(scale)
	m.y = r.apply(tensor.apply(geom.V(r.x.Y, r.y.Y, r.z.Y))).Scale(scale)
	m.z = r.apply(tensor.apply(geom.V(r.x.Z, r.y.Z, r.z.Z))).Scale(scale)
}

// frame is a pose in the form that is quickest to apply.
type frame struct {
	at   geom.Vec3
	axes matrix
}

func (f *frame) toWorld(p geom.Vec3) geom.Vec3 { return f.axes.apply(p).Add(f.at) }
func (f *frame) toLocal(p geom.Vec3) geom.Vec3 { return f.axes.applyTranspose(p.Sub(f.at)) }

// setRelative makes f the frame of b as seen from a.
func (f *frame) setRelative(a, b *frame) {
	f.at = a.toLocal(b.at)
	f.axes.x = a.axes.applyTranspose(b.axes.x)
	f.axes.y = a.axes.applyTranspose(b.axes.y)
	f.axes.z = a.axes.applyTranspose(b.axes.z)
}

// near reports whether points within radius of the origin move by less than about distance between the frames f and g.
func (f *frame) near(g *frame, radius, distance float32) bool {
	turn := lengthSq(f.axes.x.Sub(g.axes.x)) + lengthSq(f.axes.y.Sub(g.axes.y)) + lengthSq(f.axes.z.Sub(g.axes.z))
	return lengthSq(f.at.Sub(g.at))+turn/2*radius*radius < distance*distance
}

func lengthSq(v geom.Vec3) float32 { return v.Dot(v) }

// normalised returns q at unit length, or the identity for the zero value.
func normalised(q geom.Quat) geom.Quat {
	length := geom.Sqrt(q.X*q.X + q.Y*q.Y + q.Z*q.Z + q.W*q.W)
	if length == 0 {
		return geom.Quat{W: 1}
	}
	s := 1 / length
	return geom.Quat{X: q.X * s, Y: q.Y * s, Z: q.Z * s, W: q.W * s}
}

// integrateRotation returns q after a small rotation, given as its axis times its angle.
func integrateRotation(q geom.Quat, by geom.Vec3) geom.Quat {
	v, u := by.Scale(0.5+lengthSq(by)/24), geom.V(q.X, q.Y, q.Z) // the series of tan(angle/2)
	sum := u.Along(v, q.W).Add(v.Cross(u))
	return normalised(geom.Quat{X: sum.X, Y: sum.Y, Z: sum.Z, W: q.W - v.Dot(u)})
}
