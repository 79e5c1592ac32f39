package physics

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/flinch-game/flinch/geom"
)

const (
	g    = 9.81
	tick = 1.0 / 60
)

// block returns a box of a size, about the origin of a pose.
func block(pose geom.Pose, x, y, z float32) *geom.Convex {
	var planes []geom.Plane
	for _, half := range []geom.Vec3{{X: x / 2}, {X: -x / 2}, {Y: y / 2}, {Y: -y / 2}, {Z: z / 2}, {Z: -z / 2}} {
		normal := pose.Turn.Rotate(half.Unit())
		planes = append(planes, geom.Plane{Normal: normal, Dist: normal.Dot(pose.Apply(half))})
	}
	return must(geom.NewConvex(planes))
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func cube(side float32) *Shape { return NewShape(block(geom.Pose{}, side, side, side)) }

// floored returns a world with a floor at Y = 0.
func floored() *World {
	w := NewWorld(geom.V(0, -g, 0))
	w.AddStatic(block(geom.At(0, -1, 0), 600, 2, 600))
	return w
}

func run(w *World, seconds float32) {
	for range int(seconds/tick + 0.5) {
		w.Step(tick)
	}
}

// settle steps until all sleep, which must take less than a limit, in seconds.
func settle(t *testing.T, w *World, limit float32) {
	t.Helper()
	var seconds float32
	for w.Step(tick); len(w.awake) > 0; w.Step(tick) {
		seconds += tick
		if seconds > limit {
			t.Errorf("%d bodies are awake after %g s", len(w.awake), limit)
			break
		}
	}
}

func centre(w *World, h Handle) geom.Vec3 {
	b, _ := w.Get(h)
	return b.Pose.Apply(b.Shape.Centre())
}

func asleep(w *World, h Handle) bool {
	_, is := w.Get(h)
	return is
}

func near(t *testing.T, what string, got, want, within float32) {
	t.Helper()
	if !(geom.Abs(got-want) <= within) {
		t.Errorf("%s is %g, want %g within %g", what, got, want, within)
	}
}

type testRNG struct{ *rand.Rand }

func newRNG(seed int) testRNG { return testRNG{rand.New(rand.NewPCG(uint64(seed), 1))} }

func (d testRNG) between(low, high float32) float32 { return geom.Lerp(low, high, d.Float32()) }

func (d testRNG) direction() geom.Vec3 {
	return geom.V(float32(d.NormFloat64()), float32(d.NormFloat64()), float32(d.NormFloat64())).Unit()
}

func (d testRNG) turn() geom.Quat { return geom.AxisAngle(d.direction(), d.between(0, 2*math.Pi)) }

// shard returns anything from a die of 2 cm to a dagger of 1.5 m.
func (d testRNG) shard() *Shape {
	length := 0.02 * float32(math.Pow(75, d.Float64()))
	width := max(0.02, length*d.between(0.05, 0.6))
	outline := make([]geom.Vec3, 3+d.IntN(5))
	for i := range outline {
		angle := (float32(i) + d.between(0, 0.4)) * 2 * math.Pi / float32(len(outline))
		outline[i] = geom.V(geom.Cos(angle)*length/2, geom.Sin(angle)*width/2, 0)
	}
	return must(NewPrism(outline, d.between(0.006, 0.012)))
}

func glass(s *Shape, pose geom.Pose, velocity, spin geom.Vec3) Body {
	return Body{Shape: s, Pose: pose, Velocity: velocity, Spin: spin, Density: 2500, Friction: 0.5, Restitution: 0.2}
}

// shatter adds a window's frame, and 192 shards that fit edge to edge in it: dice at the middle, daggers around.
func shatter(w *World, d testRNG, pane geom.Pose, speed float32) (shards []Handle) {
	const half, rays, bar = 1.2, 24, 0.1
	for _, side := range []float32{-half - bar/2, half + bar/2} {
		w.AddStatic(block(pane.Mul(geom.At(side, 0, 0)), bar, 2*half, bar))
		w.AddStatic(block(pane.Mul(geom.At(0, side, 0)), 2*half, bar, bar))
	}
	rim := func(ray int) geom.Vec3 {
		angle := float32(ray) * 2 * math.Pi / rays
		x, y := geom.Cos(angle), geom.Sin(angle)
		return geom.V(x, y, 0).Scale(half / max(geom.Abs(x), geom.Abs(y)))
	}
	rings := []float32{0.04, 0.06, 0.09, 0.13, 0.19, 0.27, 0.38, 0.55, 1}
	for ray := range rays {
		for i, outer := range rings[1:] {
			a, b := rim(ray), rim(ray+1)
			s := must(NewPrism([]geom.Vec3{a.Scale(rings[i]), a.Scale(outer), b.Scale(outer), b.Scale(rings[i])}, 0.008))
			out := s.Centre()
			velocity := pane.Turn.Rotate(geom.V(out.X, out.Y, 1).Along(d.direction(), 0.2)).Scale(speed / (1 + 20*lengthSq(out)))
			shards = append(shards, w.Add(glass(s, pane, velocity, d.direction().Scale(d.between(0, 6)))))
		}
	}
	return shards
}

// energy returns the joules of motion and of height.
func energy(w *World) (sum float64) {
	for i := range w.bodies {
		if b := &w.bodies[i]; b.state >= sleeping {
			spin := b.axes.applyTranspose(b.spin)
			momentum := b.shape.inertia.apply(spin)
			sum += float64((lengthSq(b.velocity)/2 + momentum.Dot(spin)/2 - w.gravity.Dot(b.at)) / b.inverseMass)
		}
	}
	return sum
}
