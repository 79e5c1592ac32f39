package physics

import (
	"math"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/geom"
)

func TestRemovingASupportWakesWhatRestedOnIt(t *testing.T) {
	w := floored()
	shelf := w.AddStatic(block(geom.At(0, 1.95, 0), 2, 0.1, 2))
	lower := w.Add(Body{Shape: cube(1), Pose: geom.At(0, 2.5, 0), Friction: 0.5})
	upper := w.Add(Body{Shape: cube(1), Pose: geom.At(0, 3.5, 0), Friction: 0.5})
	apart := w.Add(Body{Shape: cube(1), Pose: geom.At(5, 0.5, 0)})
	settle(t, w, 1)
	w.Remove(shelf)
	w.Step(tick)
	if asleep(w, upper) || !asleep(w, apart) {
		t.Error("the stack should wake, and nothing else")
	}
	settle(t, w, 3)
	near(t, "the height without the shelf", centre(w, upper).Y, 1.5, 0.002)
	w.Remove(lower)
	settle(t, w, 3)
	near(t, "the height without the lower box", centre(w, upper).Y, 0.5, 0.002)
}

func TestMovingASupportAwayDropsWhatRestedOnIt(t *testing.T) {
	w := floored()
	lower := w.Add(Body{Shape: cube(1), Pose: geom.At(0, 0.5, 0)})
	upper := w.Add(Body{Shape: cube(1), Pose: geom.At(0, 1.5, 0)})
	settle(t, w, 1)
	w.Set(lower, geom.At(9, 0.5, 0), geom.Vec3{}, geom.Vec3{})
	settle(t, w, 3)
	near(t, "the height", centre(w, upper).Y, 0.5, 0.002)
}

func TestANewStaticPushesOutASleeper(t *testing.T) {
	w := floored()
	h := w.Add(Body{Shape: cube(1), Pose: geom.At(0, 0.5, 0)})
	settle(t, w, 1)
	w.AddStatic(block(geom.Pose{}, 3, 0.2, 3))
	settle(t, w, 2)
	near(t, "the height", centre(w, h).Y, 0.6, 0.002)
}

func TestABarrelRollsDownASlopeAndStandsOnItsEnd(t *testing.T) {
	outline := make([]geom.Vec3, 12)
	for i := range outline {
		outline[i] = geom.Heading(float32(i)*math.Pi/6, 0).Scale(0.3)
		outline[i] = geom.V(outline[i].Z, outline[i].X, 0)
	}
	barrel, w := must(NewPrism(outline, 0.9)), floored()
	slope := geom.At(20, 20, 0).Turned(0, 0, 20*geom.Degree)
	w.AddStatic(block(slope, 30, 1, 5))
	rolling := w.Add(Body{Shape: barrel, Pose: slope.Mul(geom.At(10, 0.8, 0)), Friction: 0.8})
	standing := w.Add(Body{Shape: barrel, Pose: geom.At(-20, 0.6, 0).Turned(0, 1.5, 0), Friction: 0.8})
	run(w, 3)
	if b, _ := w.Get(rolling); b.Velocity.Len() < 1 || geom.Abs(b.Spin.Z*0.3/b.Velocity.Len()-1) > 0.15 {
		t.Errorf("it moves at %v and spins at %v", b.Velocity, b.Spin)
	}
	near(t, "the height", centre(w, standing).Y, 0.45, 0.001)
	if !asleep(w, standing) {
		t.Error("the standing barrel is awake")
	}
}

func TestALandingIsOneImpact(t *testing.T) {
	w := floored()
	h := w.Add(Body{Shape: cube(1), Pose: geom.At(3, 2.5, 0)})
	w.Add(Body{Shape: cube(1), Pose: geom.At(-3, 0.52, 0)}) // too gently
	var impacts []Impact
	for range 120 {
		impacts = append(impacts, w.Step(tick)...)
	}
	if len(impacts) != 1 || impacts[0].Body != h {
		t.Fatalf("impacts: %v", impacts)
	}
	near(t, "the speed", impacts[0].Speed, geom.Sqrt(2*g*2), 0.02)
	near(t, "the height", impacts[0].At.Y, 0, 0.005)
	near(t, "the place", impacts[0].At.X, 3, 0.51)
}

func TestStaleHandlesAndBadNumbersDoNoHarm(t *testing.T) {
	w, nan := floored(), geom.V(float32(math.NaN()), 0, 0)
	static := w.AddStatic(block(geom.At(9, 0, 0), 1, 1, 1))
	stale := w.Add(Body{Shape: cube(1)})
	w.Remove(stale)
	w.Step(tick)
	h := w.Add(Body{Shape: cube(1), Pose: geom.At(0, 0.5, 0)})
	for _, nobody := range []Handle{{}, stale, static, w.Add(Body{}), w.Add(Body{Shape: cube(1), Spin: nan}), w.AddStatic(nil)} {
		w.Push(nobody, geom.V(1e4, 0, 0), geom.Vec3{})
		w.Set(nobody, geom.At(5, 5, 5), geom.Vec3{}, geom.Vec3{})
		if b, _ := w.Get(nobody); b.Shape != nil {
			t.Errorf("%v is a body", nobody)
		}
		w.Remove(nobody)
		w.Remove(nobody)
	}
	w.Push(h, nan, geom.Vec3{})
	w.Set(h, geom.Pose{At: nan}, geom.Vec3{}, geom.Vec3{})
	for _, seconds := range []float32{0, -1, nan.X, 1e-30, 1e-6, tick, 1000} {
		w.Step(seconds)
	}
	settle(t, w, 1)
	near(t, "the drift", centre(w, h).Dist(geom.V(0, 0.5, 0)), 0, 0.001)
}

func TestAPrismNeedsAConvexAnticlockwiseOutline(t *testing.T) {
	for name, outline := range map[string][]geom.Vec3{
		"empty":     nil,
		"a line":    {{}, {X: 1}, {X: 2}},
		"a point":   {{}, {}, {}},
		"clockwise": {{}, {Y: 1}, {X: 1}},
		"hollow":    {{}, {X: 2}, {X: 0.5, Y: 0.5}, {Y: 2}},
		"endless":   {{}, {X: float32(math.Inf(1))}, {Y: 1}},
	} {
		if _, err := NewPrism(outline, 0.01); err == nil {
			t.Errorf("no error for an outline that is %s", name)
		}
	}
	untidy := []geom.Vec3{{}, {}, {X: 0.5, Y: 0.0002}, {X: 1}, {X: 0.5, Y: 0.5}, {Y: 1}, {}}
	near(t, "the volume", must(NewPrism(untidy, 0.01)).volume, 0.005, 1e-6)
	if _, err := NewPrism(untidy, 0); err == nil {
		t.Error("no error for no thickness")
	}
}

func TestTheSameCallsGiveTheSameMotion(t *testing.T) {
	play := func() (poses []geom.Pose) {
		w := floored()
		shards := shatter(w, newRNG(1), geom.At(0, 2, 0), 5)
		for _, h := range shards[:90] {
			w.Step(tick)
			w.Remove(h)
		}
		for _, h := range shards {
			b, _ := w.Get(h)
			poses = append(poses, b.Pose)
		}
		return poses
	}
	if !slices.Equal(play(), play()) {
		t.Error("two runs differ")
	}
}

func TestSteppingDoesNotAllocate(t *testing.T) {
	w, d := floored(), newRNG(1)
	shards := shatter(w, d, geom.At(0, 2, 0), 3)
	run(w, 2)
	if allocs := testing.AllocsPerRun(100, func() {
		h := shards[d.IntN(len(shards))]
		b, _ := w.Get(h)
		w.Set(h, b.Pose, geom.V(0, 3, 0), d.direction())
		w.Step(tick)
	}); allocs > 0 {
		t.Errorf("%g allocations a step", allocs)
	}
}

func TestEachOverlapOfBoundsIsOnePair(t *testing.T) {
	w, d := floored(), newRNG(2)
	all := shatter(w, d, geom.At(0, 2, 0), 3)
	for step := range 100 {
		w.Remove(all[d.IntN(len(all))])
		all = append(all, w.AddStatic(block(geom.Pose{At: d.direction()}, 0.2, 0.2, 0.2)),
			w.Add(Body{Shape: d.shard(), Pose: geom.Pose{At: d.direction().Raised(2)}}))
		w.Step(tick)
		want := 0
		for i := range w.bodies {
			for j := range i {
				a, b := &w.bodies[i], &w.bodies[j]
				if min(a.state, b.state) != gone && max(a.state, b.state) != fixed && overlap(&a.bounds, &b.bounds) {
					want++
				}
			}
		}
		if len(w.pairs) != want {
			t.Fatalf("step %d: %d pairs, want %d", step, len(w.pairs), want)
		}
	}
}

func TestStaticsAddedInARowMakeAShallowTree(t *testing.T) {
	statics := tree{root: none}
	for i := range int32(4096) {
		statics.insert(geom.Box{Min: geom.V(float32(i), 0, 0), Max: geom.V(float32(i+1), 1, 1)}, i)
	}
	for _, n := range statics.nodes {
		depth := 0
		for ; n.parent != none; n = statics.nodes[n.parent] {
			depth++
		}
		if depth > 30 {
			t.Fatalf("a node lies %d deep", depth)
		}
	}
}
