package physics

import (
	"math"
	"testing"

	"github.com/flinch-game/flinch/geom"
)

func TestAFreeBodyFollowsItsParabola(t *testing.T) {
	w := NewWorld(geom.V(0, -g, 0))
	h := w.Add(Body{Shape: cube(1), Velocity: geom.V(3, 4, 0), Spin: geom.V(0, 2, 0)})
	run(w, 2)
	b, _ := w.Get(h)
	near(t, "the miss", b.Pose.At.Dist(geom.V(6, 8-2*g, 0)), 0, 1e-3)
	near(t, "the speed", b.Velocity.Y, 4-2*g, 1e-3)
	near(t, "the turn", b.Pose.Turn.Rotate(geom.V(1, 0, 0)).Dist(geom.V(geom.Cos(4), 0, -geom.Sin(4))), 0, 1e-3)
}

func TestABounceReachesTheSquareOfItsRestitution(t *testing.T) {
	for _, e := range []float32{0, 0.3, 0.5, 0.8, 1} {
		for drop := float32(1); drop < 3; drop += 0.13 {
			w := floored()
			h := w.Add(Body{Shape: cube(0.2), Pose: geom.At(0, drop+0.1, 0), Friction: 0.5, Restitution: e})
			for len(w.Step(tick)) == 0 {
				if centre(w, h).Y < 0 {
					t.Fatal("no impact")
				}
			}
			var top float32
			for range 60 {
				w.Step(tick)
				top = max(top, centre(w, h).Y-0.1)
			}
			near(t, "the bounce", top, e*e*drop, 0.01*e*e*drop+0.002)
		}
	}
}

func TestABoxSlidesOnceTheSlopePassesItsFriction(t *testing.T) {
	for _, friction := range []float32{0.2, 0.5, 0.9} {
		for _, yaw := range []float32{0, 0.6} {
			for _, beyond := range []float32{-0.5 * geom.Degree, 0.5 * geom.Degree, 10 * geom.Degree} {
				angle := geom.Atan2(friction, 1) + beyond
				slope := geom.Pose{}.Turned(yaw, 0, angle)
				w := NewWorld(geom.V(0, -g, 0))
				w.AddStatic(block(slope.Mul(geom.At(0, -0.5, 0)), 50, 1, 50))
				start := slope.Mul(geom.At(0, 0.1, 0))
				h := w.Add(Body{Shape: NewShape(block(geom.Pose{}, 0.6, 0.2, 0.6)), Pose: start, Friction: friction})
				run(w, 2)
				want := max(0, 2*g*(geom.Sin(angle)-friction*geom.Cos(angle)))
				near(t, "the slide", centre(w, h).Dist(start.At), want, 0.03*want+0.01)
				if asleep(w, h) != (beyond < 0) {
					t.Errorf("friction %g, slope %g: asleep is %v", friction, angle, asleep(w, h))
				}
			}
		}
	}
}

func TestASlidingBoxStopsWhereFrictionSaysEvenOnTiles(t *testing.T) {
	w := NewWorld(geom.V(0, -g, 0))
	for i := range 100 {
		w.AddStatic(block(geom.At(float32(i/10), -0.5, float32(i%10)), 1, 1, 1))
	}
	h := w.Add(Body{Shape: cube(1), Pose: geom.At(1, 0.5, 1), Friction: 0.3})
	settle(t, w, 1)
	w.Push(h, geom.V(4000, 0, 3000), centre(w, h))
	settle(t, w, 3)
	near(t, "the miss", centre(w, h).Dist(geom.V(1, 0.5, 1).Along(geom.V(0.8, 0, 0.6), 25/(2*0.3*g))), 0, 0.05)
}

func TestAStackOfFiveStands(t *testing.T) {
	for _, side := range []float32{0.2, 1} {
		w, d := floored(), newRNG(1)
		var stack []Handle
		var places []geom.Vec3
		for i := range 5 {
			pose := geom.At(40+d.between(-0.05, 0.05)*side, (float32(i)+0.5)*side, -30).Turned(d.between(-0.3, 0.3), 0, 0)
			stack, places = append(stack, w.Add(Body{Shape: cube(side), Pose: pose, Friction: 0.6})), append(places, pose.At)
		}
		for range 600 { // kept awake, so that it is the solver that holds it up
			w.Push(stack[4], geom.Vec3{}, geom.Vec3{})
			w.Step(tick)
		}
		settle(t, w, 0.5)
		for i, h := range stack {
			near(t, "a box's drift", centre(w, h).Dist(places[i]), 0, 0.003)
		}
	}
}

func TestACollisionKeepsMomentum(t *testing.T) {
	for _, e := range []float32{0, 0.5, 1} {
		w := NewWorld(geom.Vec3{})
		light := w.Add(Body{Shape: cube(1), Velocity: geom.V(4, 0, 0), Density: 100, Restitution: e})
		heavy := w.Add(Body{Shape: cube(1), Pose: geom.At(2.03, 0, 0), Density: 300})
		run(w, 1)
		a, _ := w.Get(light)
		b, _ := w.Get(heavy)
		near(t, "the light one's speed", a.Velocity.X, 1-3*e, 0.03)
		near(t, "the heavy one's speed", b.Velocity.X, 1+e, 0.01)
	}
}

func TestEnergyNeverGrows(t *testing.T) {
	check := func(w *World, seed int) {
		start := energy(w)
		lowest := start
		for step := range 240 {
			w.Step(tick)
			now := energy(w)
			if !(now <= lowest+0.002*start) { // undoing an overlap lifts a body a little
				t.Errorf("seed %d, step %d: energy rose from %g to %g J, of %g", seed, step, lowest, now, start)
				return
			}
			lowest = min(lowest, now)
		}
	}
	for seed := range 300 {
		w, d := floored(), newRNG(seed)
		b := glass(d.shard(), geom.Pose{At: geom.V(0, 2, 0), Turn: d.turn()}, d.direction().Scale(6), d.direction().Scale(15))
		b.Restitution = float32(seed%5) / 4
		w.Add(b)
		check(w, seed)
	}
	w := floored()
	shatter(w, newRNG(1), geom.At(0, 2, 0), 6)
	check(w, -1)
}

func TestAShapeHasItsTrueMassAndInertia(t *testing.T) {
	const x, y, z = 2, 0.5, 0.01
	outline := []geom.Vec3{{X: 3, Y: 1}, {X: 3 + x, Y: 1}, {X: 3 + x, Y: 1 + y}, {X: 3, Y: 1 + y}}
	middle := geom.V(4, 1.25, 0)
	for _, s := range []*Shape{must(NewPrism(outline, z)), NewShape(block(geom.Pose{At: middle}, x, y, z))} {
		near(t, "the centre's error", s.Centre().Dist(middle), 0, 1e-5)
		w := NewWorld(geom.Vec3{})
		pose := geom.At(1, 2, 3).Turned(1, 2, 3)
		h := w.Add(Body{Shape: s, Pose: pose, Density: 2500})
		w.Push(h, pose.Turn.Rotate(geom.V(0, 0, 5)), pose.Apply(outline[2]))
		b, _ := w.Get(h)
		const mass = 2500 * x * y * z
		want := geom.V(5*y/2/(mass*(y*y+z*z)/12), -5*x/2/(mass*(x*x+z*z)/12), 0)
		near(t, "the speed", b.Velocity.Len(), 5/mass, 1e-4)
		near(t, "the spin's error", b.Spin.Dist(pose.Turn.Rotate(want)), 0, 1e-3)
		near(t, "the pose's error", b.Pose.At.Dist(pose.At), 0, 1e-5)
	}

	// An equilateral triangle has a twelfth of its side squared, about its normal.
	root3 := float32(math.Sqrt(3))
	s := must(NewPrism([]geom.Vec3{{}, {X: 2}, {X: 1, Y: root3}}, 0.1))
	near(t, "a triangle's volume", s.volume, 0.1*root3, 1e-6)
	near(t, "its centre", s.Centre().Y, root3/3, 1e-6)
	near(t, "its inertia", 1/s.inverseInertia.z.Z, 4.0/12, 1e-5)
}
