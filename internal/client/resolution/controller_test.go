package resolution

import (
	"math"
	"math/rand/v2"
	"testing"
)

// load is a simulated machine. Its times are in milliseconds.
type load struct {
	cpu     float64 // which overlaps with the GPU
	fixed   float64 // of the GPU, at any scale
	pixels  float64 // of the GPU, at the full scale
	refresh float64 // between vertical syncs, or 0
	noise   float64 // the share by which frames vary
}

type outcome struct {
	changes   int
	lateShare float64 // of the frames
	meanShare float64 // of the scale
}

// play runs a controller under a load. Each change of scale costs a hitch, and so does one frame in 200.
func play(c *Controller, goal Goal, l load, seconds float64) (o outcome) {
	const hitch = 60 // ms
	rng := rand.New(rand.NewPCG(1, 2))
	frames := 0
	last := c.Share()
	for ; seconds > 0; frames++ {
		share := c.Share()
		ms := max(l.cpu, l.fixed+l.pixels*float64(share*share)) * (1 + l.noise*(2*rng.Float64()-1))
		if share != last {
			o.changes++
		}
		if share != last || frames%200 == 199 {
			ms += hitch
		}
		last = share
		if l.refresh > 0 {
			ms = l.refresh * math.Ceil(ms/l.refresh)
		}
		if ms > 1100/float64(goal.FPS) {
			o.lateShare++
		}
		o.meanShare += float64(share)
		seconds -= ms / 1000
		c.Update(float32(ms/1000), goal)
	}
	o.lateShare /= float64(frames)
	o.meanShare /= float64(frames)
	return o
}

const hz60 = 1000.0 / 60

var (
	free   = Goal{FPS: 60}
	synced = Goal{FPS: 60, Paced: true}
)

func TestASteadyLoadSettlesOnOneScale(t *testing.T) {
	for name, c := range map[string]struct {
		goal       Goal
		load       load
		share      float64
		timely     bool
		maxChanges int // in ten minutes: each try of the next step makes two
	}{
		"a quick machine":           {free, load{cpu: 5, pixels: 10, noise: 0.2}, 1, true, 0},
		"a quick one with vsync":    {synced, load{cpu: 5, pixels: 14, refresh: hz60, noise: 0.1}, 1, true, 0},
		"a slow GPU":                {free, load{cpu: 5, fixed: 4, pixels: 24, noise: 0.1}, 0.7, true, 0},
		"a slow GPU with vsync":     {synced, load{cpu: 5, fixed: 2, pixels: 24, refresh: hz60, noise: 0.05}, 0.75, true, 10},
		"the same at 144 Hz":        {synced, load{cpu: 5, fixed: 2, pixels: 24, refresh: 1000.0 / 144}, 0.7, true, 10},
		"vsync forced by a driver":  {free, load{cpu: 5, fixed: 2, pixels: 24, refresh: hz60}, 0.75, true, 10},
		"a hopeless GPU":            {free, load{cpu: 5, pixels: 300, noise: 0.1}, 0.5, false, 10},
		"a slow CPU":                {free, load{cpu: 25, pixels: 10, noise: 0.2}, 1, false, 0},
		"a slow CPU with vsync":     {synced, load{cpu: 20, pixels: 10, refresh: hz60, noise: 0.1}, 1, false, 0},
		"a slow CPU and slower GPU": {free, load{cpu: 25, pixels: 45, noise: 0.05}, 0.75, false, 10},
		"a display below the goal":  {synced, load{cpu: 5, pixels: 5, refresh: 20}, 1, false, 0},
	} {
		var controller Controller
		play(&controller, c.goal, c.load, 90)
		got := play(&controller, c.goal, c.load, 600)
		if math.Abs(got.meanShare-c.share) > 0.01 || got.changes > c.maxChanges || c.timely && got.lateShare > 0.02 {
			t.Errorf("%s: got %+v, want a share of %g", name, got, c.share)
		}
	}
}

func TestTheScaleFollowsAFightDownWithinSecondsAndBackUp(t *testing.T) {
	for goal, refresh := range map[Goal]float64{free: 0, synced: hz60} {
		calm := load{cpu: 5, pixels: 12, refresh: refresh, noise: 0.05}
		fight := load{cpu: 5, pixels: 40, refresh: refresh, noise: 0.05}
		var c Controller
		play(&c, goal, calm, 5)
		play(&c, goal, fight, 3)
		if got := play(&c, goal, fight, 20); got.lateShare > 0.05 || got.meanShare < 0.55 {
			t.Errorf("%+v: in the fight, got %+v", goal, got)
		}
		play(&c, goal, calm, 60)
		if c.Share() != 1 {
			t.Errorf("%+v: after the fight, the share is %g", goal, c.Share())
		}
	}
}

func TestACPUThatIsSlowInBurstsIsTestedOnlyOnce(t *testing.T) {
	var c Controller
	changes := 0
	for range 30 {
		changes += play(&c, free, load{cpu: 26, pixels: 8, noise: 0.1}, 6).changes
		changes += play(&c, free, load{cpu: 9, pixels: 8, noise: 0.1}, 6).changes
	}
	if changes > 3 || c.Share() != 1 {
		t.Errorf("after %d changes, the share is %g", changes, c.Share())
	}
}

func TestASlowGPUIsNoticedAfterASlowCPU(t *testing.T) {
	var c Controller
	play(&c, free, load{cpu: 30, pixels: 8}, 10)
	play(&c, free, load{cpu: 5, pixels: 8}, 25)
	play(&c, free, load{cpu: 5, pixels: 28}, 5)
	if c.Share() > 0.8 {
		t.Errorf("the share is %g", c.Share())
	}
}

func TestTurningItOffRestoresTheFullScaleAndNoFrameAllocates(t *testing.T) {
	var c Controller
	play(&c, free, load{pixels: 40}, 10)
	if allocations := testing.AllocsPerRun(500, func() { c.Update(0.02, free) }); allocations > 0 {
		t.Errorf("a frame allocates %g times", allocations)
	}
	c.Update(1, Goal{})
	if c.Share() != 1 {
		t.Errorf("the share is %g", c.Share())
	}
}
