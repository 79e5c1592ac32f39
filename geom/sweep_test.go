package geom

import "testing"

func TestASweepStopsJustShortOfASolidAndNeverEntersIt(t *testing.T) {
	d, hits := newRNG(), 0
	for i := range 1500 {
		solid, s := d.solid(t, Vec3{}), d.sweep(4)
		if gap(solid, s.From, s.Half) < 0.01 {
			continue
		}
		end := float32(1)
		if hit, ok := solid.Sweep(s); ok {
			end, hits = hit.Fraction, hits+1
			if g := gap(solid, s.At(end), s.Half); g <= 0 || g > 0.02 {
				t.Fatalf("case %d: stopped %g m from the solid", i, g)
			}
			if hit.Normal.Dot(s.To.Sub(s.From)) >= 0 {
				t.Fatalf("case %d: the normal does not face the sweep", i)
			}
		}
		for n := range 11 {
			if g := gap(solid, s.At(end*float32(n)/10), s.Half); g < 0 {
				t.Fatalf("case %d: went %g m into the solid", i, -g)
			}
		}
	}
	if hits < 100 {
		t.Errorf("only %d cases hit", hits)
	}
}

func TestASweepThatStartsInsideMayLeaveButNotGoDeeper(t *testing.T) {
	box, from := Box{V(-1, -1, -1), V(1, 1, 1)}, V(0.9, 0, 0)
	if hit, ok := box.Sweep(Sweep{From: from, To: V(5, 0, 0)}); ok {
		t.Errorf("leaving: %v", hit)
	}
	if hit, ok := box.Sweep(Sweep{From: from, To: V(-5, 0, 0)}); !ok || hit.Fraction != 0 {
		t.Errorf("going deeper: %v, %v", hit, ok)
	}
}

func TestTheTreeFindsWhatTryingEverySolidFinds(t *testing.T) {
	d := newRNG()
	for _, count := range []int{0, 1, 2, 150} {
		solids, boxes := make([]*Convex, count), make([]Box, count)
		for i := range solids {
			solids[i] = d.solid(t, d.vec(-20, 20))
			boxes[i] = solids[i].Bounds()
		}
		tree, visits := NewTree(boxes), 0
		const sweeps = 2000
		for range sweeps {
			s := d.sweep(20)
			want := float32(1)
			got := float32(1)
			first := func(item int, limit float32) float32 {
				if hit, ok := solids[item].Sweep(s); ok {
					return min(limit, hit.Fraction)
				}
				return limit
			}
			for i := range solids {
				want = first(i, want)
			}
			tree.Sweep(s, func(item int) float32 {
				got, visits = first(item, got), visits+1
				return got
			})
			if got != want {
				t.Fatalf("%v among %d solids got %g of the way, want %g", s, count, got, want)
			}
		}
		if visits > 5*sweeps {
			t.Errorf("a sweep tries %d of %d solids", visits/sweeps, count)
		}
	}
}

func TestABallStopsWhereItFirstTouchesACapsule(t *testing.T) {
	d, hits := newRNG(), 0
	for i := range 3000 {
		c := Capsule{d.vec(-1, 1), d.vec(-1, 1), d.between(0.1, 1)}
		s := d.sweep(3)
		radius := d.between(0, 0.3)
		if i%5 == 0 {
			c.B = c.A
		}
		apart := func(fraction float32) float32 {
			return s.At(fraction).Dist(c.Nearest(s.At(fraction))) - c.Radius - radius
		}
		end := float32(1)
		if hit, ok := c.Trace(s.From, s.To, radius); ok {
			end, hits = hit.Fraction, hits+1
			if apart(end) > 1e-3 {
				t.Fatalf("case %d: stopped %g m short", i, apart(end))
			}
		}
		for n := range 51 {
			if end > 0 && apart(end*float32(n)/50) < -1e-3 {
				t.Fatalf("case %d: passed into the capsule", i)
			}
		}
	}
	if hits < 100 {
		t.Errorf("only %d cases hit", hits)
	}
}

func TestALongRayTellsACentimetreAtACapsule(t *testing.T) {
	c := Capsule{V(0, -1, -400), V(0, 1, -400), 0.15}
	for x, want := range map[float32]bool{0.145: true, 0.155: false} {
		if _, got := c.Trace(V(x, 0, 0), V(x, 0, -500), 0); got != want {
			t.Errorf("%g m off the axis: hit = %v", x, got)
		}
	}
}
