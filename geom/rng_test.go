package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

// testRNG makes the random cases of a property test, the same ones on every run.
type testRNG struct{ *rand.Rand }

func newRNG() testRNG { return testRNG{rand.New(rand.NewPCG(1, 2))} }

func (r testRNG) between(lo, hi float32) float32 { return Lerp(lo, hi, r.Float32()) }

func (r testRNG) vec(lo, hi float32) Vec3 {
	return V(r.between(lo, hi), r.between(lo, hi), r.between(lo, hi))
}

func (r testRNG) pose() Pose {
	return Pose{r.vec(-10, 10), AxisAngle(r.vec(-1, 1).Unit(), r.between(-math.Pi, math.Pi))}
}

// solid returns a turned box with some corners cut off.
func (r testRNG) solid(t *testing.T, centre Vec3) *Convex {
	t.Helper()
	half, turn := r.vec(0.05, 2), r.pose().Turn
	sides := Box{half.Scale(-1), half}.planes()
	planes := sides[:]
	for range r.IntN(6) {
		planes = append(planes, Plane{r.vec(-1, 1).Unit(), r.between(0.1, 2)})
	}
	for i, p := range planes {
		normal := turn.Rotate(p.Normal)
		planes[i] = Plane{normal, p.Dist + normal.Dot(centre)}
	}
	solid, err := NewConvex(planes)
	if err != nil {
		t.Fatal(err)
	}
	return solid
}

// sweep returns a ray or a box that moves within a distance of the origin.
func (r testRNG) sweep(reach float32) Sweep {
	s := Sweep{From: r.vec(-reach, reach), To: r.vec(-reach, reach)}
	if r.IntN(4) == 0 { // along an axis, which is where slab tests divide by zero
		s.To.Y, s.To.Z = s.From.Y, s.From.Z
	}
	if r.IntN(2) == 0 {
		s.Half = r.vec(0.1, 1)
	}
	return s
}

func wantNear(t *testing.T, what string, got, want Vec3) {
	t.Helper()
	if !(got.Dist(want) < 1e-3) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}
