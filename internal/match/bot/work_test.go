package bot_test

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/cputime"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

// sweepCounter is a shape that covers the map and stops nothing, and so is asked about every sweep.
type sweepCounter struct {
	bounds geom.Box
	count  int
}

func (c *sweepCounter) Bounds() geom.Box { return c.bounds }

func (c *sweepCounter) Sweep(geom.Sweep) (geom.Hit, bool) {
	c.count++
	return geom.Hit{}, false
}

func (v venue) countSweeps() *sweepCounter {
	counter := new(sweepCounter)
	v.rules.AddClass(sim.Class{Name: "counter", Spawn: func(w *sim.World, _ maps.Entity) error {
		counter.bounds = w.Collision().Bounds()
		w.AddCollider(sim.Collider{Shape: counter, Stops: sim.Movement | sim.Sight, Owner: w.Spawn()})
		return nil
	}})
	v.level.Entities = append(v.level.Entities, maps.Entity{Class: "counter"})
	return counter
}

// eachTick has the dodger play for up to some seconds. It passes a function that plays one tick to another, which must call it.
func (v venue) eachTick(tb testing.TB, seed uint64, seconds float32, around func(tick func())) {
	tb.Helper()
	m, player := v.start(tb, "dodger", "normal", seed)
	var events []sim.Event
	tick := func() { events = m.Step(player.Command(m.Now, events)) }
	for m.Now.Match().Outcome == sim.Undecided && m.Now.Tick() < sim.Ticks(seconds) {
		around(tick)
	}
}

func TestNoTickOfABuiltInMapMakesTooManySweeps(t *testing.T) {
	const maxSweeps = 11_000 // the robots' and the bot's budgets, and all else that moves
	for _, name := range maps.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			on := venueOf(t, name)
			counter := on.countSweeps()
			for seed := range uint64(seeds(2)) {
				worst := 0
				on.eachTick(t, seed+1, 60, func(tick func()) {
					counter.count = 0
					tick()
					worst = max(worst, counter.count)
				})
				if worst == 0 || worst > maxSweeps {
					t.Errorf("with seed %d, the busiest tick made %d sweeps", seed+1, worst)
				}
			}
		})
	}
}

// BenchmarkWorstTick reports the CPU time of the slowest tick of ten seeds, with the bot's. The target is 8 ms.
// Each tick counts with the lesser of two runs, so that the machine's own interruptions do not.
func BenchmarkWorstTick(b *testing.B) {
	for _, name := range maps.Names() {
		b.Run(name, func(b *testing.B) {
			on := venueOf(b, name)
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			timeTicks := func(seed uint64) (times []time.Duration) {
				on.eachTick(b, seed, 180, func(tick func()) {
					start := cputime.Thread()
					tick()
					times = append(times, cputime.Thread()-start)
				})
				return times
			}
			var ticks []time.Duration
			for b.Loop() {
				for seed := range uint64(longSeeds) {
					first, second := timeTicks(seed+1), timeTicks(seed+1)
					for i := range first {
						ticks = append(ticks, min(first[i], second[i]))
					}
				}
			}
			slices.Sort(ticks)
			b.ReportMetric(1000*ticks[len(ticks)*99/100].Seconds(), "p99-ms")
			b.ReportMetric(1000*ticks[len(ticks)-1].Seconds(), "worst-ms")
		})
	}
}
