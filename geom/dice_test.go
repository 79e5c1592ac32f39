package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

// dice makes the random cases of a property test, the same ones on every run.
type dice struct{ *rand.Rand }

func newDice() dice { return dice{rand.New(rand.NewPCG(1, 2))} }

func (d dice) between(lo, hi float32) float32 { return Lerp(lo, hi, d.Float32()) }

func (d dice) vec(lo, hi float32) Vec3 {
	return V(d.between(lo, hi), d.between(lo, hi), d.between(lo, hi))
}

func (d dice) pose() Pose {
	return Pose{d.vec(-10, 10), AxisAngle(d.vec(-1, 1).Unit(), d.between(-math.Pi, math.Pi))}
}

// solid returns a turned box with some corners cut off.
func (d dice) solid(t *testing.T, centre Vec3) *Convex {
	t.Helper()
	half, turn := d.vec(0.05, 2), d.pose().Turn
	sides := Box{half.Scale(-1), half}.planes()
	planes := sides[:]
	for range d.IntN(6) {
		planes = append(planes, Plane{d.vec(-1, 1).Unit(), d.between(0.1, 2)})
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
func (d dice) sweep(reach float32) Sweep {
	s := Sweep{From: d.vec(-reach, reach), To: d.vec(-reach, reach)}
	if d.IntN(4) == 0 { // along an axis, which is where slab tests divide by zero
		s.To.Y, s.To.Z = s.From.Y, s.From.Z
	}
	if d.IntN(2) == 0 {
		s.Half = d.vec(0.1, 1)
	}
	return s
}

func wantNear(t *testing.T, what string, got, want Vec3) {
	t.Helper()
	if !(got.Dist(want) < 1e-3) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}
