package physics

import (
	"math"
	"testing"

	"github.com/flinch-game/flinch/geom"
)

func TestFastShardsStayInARoomWithThinWalls(t *testing.T) {
	const half, wall = 2, 0.01
	for seed := range 40 {
		w, d := NewWorld(geom.V(0, -g, 0)), newRNG(seed)
		room := geom.At(50, 10, -40).Turned(float32(seed), 0, 0)
		for _, side := range []float32{-half, half} {
			w.AddStatic(block(room.Mul(geom.At(side, 0, 0)), wall, 2*half, 2*half))
			w.AddStatic(block(room.Mul(geom.At(0, side, 0)), 2*half, wall, 2*half))
			w.AddStatic(block(room.Mul(geom.At(0, 0, side)), 2*half, 2*half, wall))
		}
		var shards []Handle
		for range 25 {
			pose := geom.Pose{At: room.At.Along(d.direction(), 1), Turn: d.turn()}
			shards = append(shards, w.Add(glass(d.shard(), pose, d.direction().Scale(d.between(10, 50)), d.direction().Scale(30))))
		}
		run(w, 3)
		for _, h := range shards {
			if p := room.Inverse().Apply(centre(w, h)); max(geom.Abs(p.X), geom.Abs(p.Y), geom.Abs(p.Z)) > half {
				t.Errorf("seed %d: a shard got out, to %v", seed, p)
			}
		}
	}
}

func TestAShardSettlesFlat(t *testing.T) {
	const throws = 300
	onEdge := 0
	for seed := range throws {
		w, d := floored(), newRNG(seed)
		s := d.shard()
		h := w.Add(glass(s, geom.Pose{At: geom.V(60, 2, -40), Turn: d.turn()}, d.direction().Scale(5), d.direction().Scale(10)))
		settle(t, w, 6)
		b, _ := w.Get(h)
		down := b.Pose.Turn.Inverse().Rotate(geom.V(0, -1, 0))
		face := s.hull.planes[s.hull.facing(down.Scale(-1))]
		near(t, "the tilt", face.Normal.Dist(down), 0, 0.02)
		near(t, "the height", centre(w, h).Y, face.Dist, 0.0005)
		if face.Normal.Z == 0 && s.outer > 0.05 {
			onEdge++
		}
	}
	if onEdge > throws/50 {
		t.Errorf("%d shards stand on an edge", onEdge)
	}
}

func TestAShatteredWindowComesToRest(t *testing.T) {
	for seed := range 6 {
		w := floored()
		shards := shatter(w, newRNG(seed), geom.At(45, 2, -30).Turned(float32(seed), 0, 0), float32(seed)*2.4)
		settle(t, w, 10)
		for _, p := range w.pairs {
			if gap := trueGap(&w.bodies[p.a], &w.bodies[p.b]); gap < -0.002 {
				t.Errorf("seed %d: an overlap of %g m", seed, -gap)
			}
		}
		for _, h := range shards {
			if p := centre(w, h); !(p.Y > 0.002 && p.Y < 3.5) {
				t.Errorf("seed %d: a shard lies at %v", seed, p)
			}
		}
	}
}

func TestAFastShardPassesCloseByAPostUntouched(t *testing.T) {
	for start := float32(0); start < 0.2; start += 0.01 {
		w := NewWorld(geom.Vec3{})
		w.AddStatic(block(geom.Pose{}, 0.1, 3, 0.1))
		velocity := geom.V(8, 0, 8)
		h := w.Add(Body{Shape: cube(0.02), Pose: geom.At(-1-start+0.135, 0, -1-start), Velocity: velocity})
		run(w, 0.5)
		b, _ := w.Get(h)
		near(t, "the deflection", b.Velocity.Dist(velocity), 0, 1e-3)
	}
}

func TestAShardRestsAcrossTheEdgesOfTwoRidges(t *testing.T) {
	w := NewWorld(geom.V(0, -g, 0))
	for _, x := range []float32{-0.3, 0.3} {
		w.AddStatic(block(geom.At(x, 0, 0).Turned(0, 0, math.Pi/4), 0.2, 0.2, 2))
	}
	h := w.Add(Body{Shape: NewShape(block(geom.Pose{}, 1, 0.01, 0.2)), Pose: geom.At(0, 0.6, 0).Turned(0.3, 0.2, 0.1), Friction: 0.6})
	settle(t, w, 3)
	near(t, "the height", centre(w, h).Y, 0.1*math.Sqrt2+0.005, 0.0005)
}

func BenchmarkAddingShards(b *testing.B) {
	outline := []geom.Vec3{{X: 0.1}, {X: 0.05, Y: 0.08}, {X: -0.05, Y: 0.08}, {X: -0.1}, {X: -0.05, Y: -0.08}, {X: 0.05, Y: -0.08}}
	for b.Loop() {
		w := NewWorld(geom.V(0, -g, 0))
		for range 200 {
			w.Add(Body{Shape: must(NewPrism(outline, 0.01))})
		}
	}
}

func BenchmarkThreeWindows(b *testing.B) {
	for b.Loop() {
		w := floored()
		for i := range 3 {
			shatter(w, newRNG(i), geom.At(45+3*float32(i), 2, -30), 4*float32(i+1))
		}
		run(w, 10)
	}
}
