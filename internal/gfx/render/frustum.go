package render

import "github.com/flinch-game/flinch/geom"

// frustum is the six planes of a view frustum, for frustum culling. Their normals point outward.
type frustum [6]geom.Plane

// frustumOf reads the planes off the matrix's rows (Gribb and Hartmann).
func frustumOf(m *geom.Mat4) (f frustum) {
	for i := range f {
		row, sign := i/2, float32(1-i%2*2)
		inward := geom.V(m[3]+sign*m[row], m[7]+sign*m[4+row], m[11]+sign*m[8+row])
		scale := 1 / max(inward.Len(), 1e-20)
		f[i] = geom.Plane{Normal: inward.Scale(-scale), Dist: (m[15] + sign*m[12+row]) * scale}
	}
	return f
}

func (f *frustum) intersectsSphere(at geom.Vec3, radius float32) bool {
	for i := range f {
		if f[i].Height(at) > radius {
			return false
		}
	}
	return true
}

func (f *frustum) intersectsBox(b *geom.Box) bool {
	for i := range f {
		n := &f[i].Normal
		deepest := b.Min // the corner that is farthest inside the plane
		if n.X < 0 {
			deepest.X = b.Max.X
		}
		if n.Y < 0 {
			deepest.Y = b.Max.Y
		}
		if n.Z < 0 {
			deepest.Z = b.Max.Z
		}
		if f[i].Height(deepest) > 0 {
			return false
		}
	}
	return true
}

// eyeOf returns the point that a projection looks from, where clip X, Y and W are all zero. An orthographic one has none.
func eyeOf(m *geom.Mat4) (eye geom.Vec3, perspective bool) {
	x, y, w := geom.V(m[0], m[4], m[8]), geom.V(m[1], m[5], m[9]), geom.V(m[3], m[7], m[11])
	determinant := x.Dot(y.Cross(w))
	if determinant == 0 {
		return geom.Vec3{}, false
	}
	return y.Cross(w).Scale(m[12]).Along(w.Cross(x), m[13]).Along(x.Cross(y), m[15]).Scale(-1 / determinant), true
}

// withNearPlane returns a projection whose near plane is replaced by another plane, unless that has no normal. This is
// Lengyel's oblique frustum. [scene.View] documents the depths that result.
func withNearPlane(toClip geom.Mat4, near geom.Plane) geom.Mat4 {
	const scale = 0.25 // It is small enough that the far plane cuts nothing from the widest view.
	if near.Normal == (geom.Vec3{}) {
		return toClip
	}
	for column, term := range [...]float32{near.Normal.X, near.Normal.Y, near.Normal.Z, -near.Dist} {
		toClip[4*column+2] = scale*term - toClip[4*column+3]
	}
	return toClip
}
