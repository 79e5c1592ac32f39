package geom

import "testing"

func TestInverseLerpUndoesLerpAndStopsAtTheEnds(t *testing.T) {
	for _, c := range [][4]float32{{2, 6, 3, 0.25}, {6, 2, 3, 0.75}, {2, 6, -9, 0}, {2, 6, 9, 1}} {
		if got := InverseLerp(c[0], c[1], c[2]); got != c[3] {
			t.Errorf("InverseLerp%v = %v, want %v", c[:3], got, c[3])
		}
	}
}

func TestFractWrapsNegativeNumbersUpward(t *testing.T) {
	for x, want := range map[float32]float32{2.25: 0.25, -2.25: 0.75, -3: 0} {
		if got := Fract(x); got != want {
			t.Errorf("Fract(%v) = %v, want %v", x, got, want)
		}
	}
}

func TestAHermiteSplineReproducesACubic(t *testing.T) {
	for x := float32(1); x <= 3; x += 0.25 { // The slopes of x³ at 1 and 3 are 3 and 27.
		if got := Hermite(1, 27, 3, 27, 2, (x-1)/2); Abs(got-x*x*x) > 1e-4 {
			t.Errorf("at %v the spline is %v, want %v", x, got, x*x*x)
		}
	}
}
