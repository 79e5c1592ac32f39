package modelfile

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

var identity = geom.Pose{}.Matrix()

// basis is the three axes of a matrix.
type basis [3]geom.Vec3

func basisOf(m geom.Mat4) basis {
	return basis{geom.V(m[0], m[1], m[2]), geom.V(m[4], m[5], m[6]), geom.V(m[8], m[9], m[10])}
}

func (b basis) apply(v geom.Vec3) geom.Vec3 { return b[0].Scale(v.X).Along(b[1], v.Y).Along(b[2], v.Z) }

// determinant is negative for a reflection.
func (b basis) determinant() float32 { return b[0].Cross(b[1]).Dot(b[2]) }

// cofactors returns the rows of the inverse, times the determinant. They transform normals.
func (b basis) cofactors() basis { return basis{b[1].Cross(b[2]), b[2].Cross(b[0]), b[0].Cross(b[1])} }

// invert returns the inverse of an affine matrix, or the identity and false if it is singular.
func invert(m geom.Mat4) (inverse geom.Mat4, ok bool) {
	b := basisOf(m)
	if geom.Abs(b.determinant()) < 1e-24 {
		return identity, false
	}
	for i, row := range b.cofactors() {
		row = row.Scale(1 / b.determinant())
		inverse[i], inverse[4+i], inverse[8+i], inverse[12+i] = row.X, row.Y, row.Z, -row.Dot(geom.V(m[12], m[13], m[14]))
	}
	inverse[15] = 1
	return inverse, true
}

// nearlySame compares matrices, allowing for an exporter's rounding.
func nearlySame(a, b geom.Mat4) bool {
	for i := 0; i < len(a); i += 4 {
		u, v := geom.V(a[i], a[i+1], a[i+2]), geom.V(b[i], b[i+1], b[i+2])
		if u.Dist(v) > 1e-4*u.Len()+1e-6 {
			return false
		}
	}
	return true
}

func (n *gltfNode) transform() model.Transform {
	if n.Matrix != nil {
		return decompose(*n.Matrix)
	}
	at := n.Translation
	q := unitRotation(n.Rotation)
	scale := valueOr(n.Scale, [3]float32{1, 1, 1})
	return model.Transform{Pose: geom.Pose{At: vectorAt(at[:], 0), Turn: geom.Quat{X: q[0], Y: q[1], Z: q[2], W: q[3]}}, Scale: vectorAt(scale[:], 0)}
}

// decompose splits a matrix into scale, rotation and translation. glTF does not allow shear.
func decompose(m geom.Mat4) model.Transform {
	b := basisOf(m)
	scale := geom.V(b[0].Len(), b[1].Len(), b[2].Len())
	if b.determinant() < 0 {
		scale.X = -scale.X
		b[0] = b[0].Scale(-1)
	}
	x := b[0].Unit()
	y := b[1].Unit()
	z := b[2].Unit()
	// Each row is the quaternion times one of its own components. The largest component gives the most accurate result.
	rows := [4][4]float32{
		{1 + x.X - y.Y - z.Z, x.Y + y.X, x.Z + z.X, y.Z - z.Y},
		{x.Y + y.X, 1 - x.X + y.Y - z.Z, y.Z + z.Y, z.X - x.Z},
		{x.Z + z.X, y.Z + z.Y, 1 - x.X - y.Y + z.Z, x.Y - y.X},
		{y.Z - z.Y, z.X - x.Z, x.Y - y.X, 1 + x.X + y.Y + z.Z},
	}
	best := 0
	for i := range rows {
		if rows[i][i] > rows[best][best] {
			best = i
		}
	}
	q := unitRotation(rows[best])
	return model.Transform{Pose: geom.Pose{At: geom.V(m[12], m[13], m[14]), Turn: geom.Quat{X: q[0], Y: q[1], Z: q[2], W: q[3]}}, Scale: scale}
}

func unitRotation(q [4]float32) [4]float32 {
	size := geom.Sqrt(q[0]*q[0] + q[1]*q[1] + q[2]*q[2] + q[3]*q[3])
	if size == 0 {
		return [4]float32{3: 1}
	}
	return [4]float32{q[0] / size, q[1] / size, q[2] / size, q[3] / size}
}

func vectorAt(numbers []float32, at int) geom.Vec3 {
	return geom.V(numbers[at], numbers[at+1], numbers[at+2])
}
