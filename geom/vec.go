package geom

import "encoding/json"

// Vec3 is a point or a direction.
type Vec3 struct{ X, Y, Z float32 }

// V is short for Vec3{x, y, z}.
func V(x, y, z float32) Vec3 { return Vec3{x, y, z} }

// Add returns a + b.
func (a Vec3) Add(b Vec3) Vec3 { return Vec3{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a - b.
func (a Vec3) Sub(b Vec3) Vec3 { return Vec3{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns a times s.
func (a Vec3) Scale(s float32) Vec3 { return Vec3{a.X * s, a.Y * s, a.Z * s} }

// Mul multiplies component by component.
func (a Vec3) Mul(b Vec3) Vec3 { return Vec3{a.X * b.X, a.Y * b.Y, a.Z * b.Z} }

// Along returns the point reached from a by going t times direction.
func (a Vec3) Along(direction Vec3, t float32) Vec3 { return a.Add(direction.Scale(t)) }

// Dot returns the dot product.
func (a Vec3) Dot(b Vec3) float32 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Cross returns the cross product.
func (a Vec3) Cross(b Vec3) Vec3 {
	return Vec3{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

// Len returns the length.
func (a Vec3) Len() float32 { return Sqrt(a.Dot(a)) }

// Dist returns the distance between two points.
func (a Vec3) Dist(b Vec3) float32 { return a.Sub(b).Len() }

// Unit returns a normalised to length one. The zero vector stays zero.
func (a Vec3) Unit() Vec3 {
	if l := a.Len(); l > 0 {
		return Vec3{a.X / l, a.Y / l, a.Z / l}
	}
	return Vec3{}
}

// Lerp returns a at t = 0 and b at t = 1.
func (a Vec3) Lerp(b Vec3, t float32) Vec3 { return a.Along(b.Sub(a), t) }

// Flat returns a projected onto the horizontal plane.
func (a Vec3) Flat() Vec3 { return Vec3{a.X, 0, a.Z} }

// Raised returns a moved up by height.
func (a Vec3) Raised(height float32) Vec3 { return Vec3{a.X, a.Y + height, a.Z} }

// Tangents returns unit vectors u and v such that u × v is the unit vector a.
// Unless a is vertical, u is level and v points upward.
func (a Vec3) Tangents() (u, v Vec3) {
	u = Vec3{a.Z, 0, -a.X}.Unit()
	if Abs(a.Y) > 0.9999 {
		u = Vec3{X: 1}.Along(a, -a.X).Unit()
	}
	return u, a.Cross(u)
}

// Heading returns the unit vector that a yaw and a pitch look along.
func Heading(yaw, pitch float32) Vec3 {
	level := Cos(pitch)
	return Vec3{-Sin(yaw) * level, Sin(pitch), -Cos(yaw) * level}
}

// Angles is the inverse of Heading, for a direction of any length.
func (a Vec3) Angles() (yaw, pitch float32) {
	return Atan2(-a.X, -a.Z), Atan2(a.Y, a.Flat().Len())
}

// MarshalJSON writes the vector as [x, y, z].
func (a Vec3) MarshalJSON() ([]byte, error) { return json.Marshal([3]float32{a.X, a.Y, a.Z}) }

func (a Vec3) abs() Vec3       { return Vec3{Abs(a.X), Abs(a.Y), Abs(a.Z)} }
func (a Vec3) min(b Vec3) Vec3 { return Vec3{min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)} }
func (a Vec3) max(b Vec3) Vec3 { return Vec3{max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)} }
