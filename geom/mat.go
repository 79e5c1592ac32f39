package geom

// Mat4 is a 4×4 matrix in column-major order, as OpenGL takes it.
type Mat4 [16]float32

// Mul returns the transformation that applies n first and then m.
func (m Mat4) Mul(n Mat4) Mat4 {
	var out Mat4
	for col := 0; col < 16; col += 4 {
		for row := range 4 {
			out[col+row] = m[row]*n[col] + m[4+row]*n[col+1] + m[8+row]*n[col+2] + m[12+row]*n[col+3]
		}
	}
	return out
}

// Apply transforms a point by an affine matrix.
func (m *Mat4) Apply(p Vec3) Vec3 {
	return Vec3{
		m[0]*p.X + m[4]*p.Y + m[8]*p.Z + m[12],
		m[1]*p.X + m[5]*p.Y + m[9]*p.Z + m[13],
		m[2]*p.X + m[6]*p.Y + m[10]*p.Z + m[14],
	}
}
