package bot_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/flinch-game/flinch/internal/base/cputime"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

func TestOnEveryMapBothTeamsReachTheHillAndNobodyStaysStuck(t *testing.T) {
	const maxStall = 12 // seconds
	for _, summary := range maps.List(load(t).Content) {
		t.Run(summary.Name, func(t *testing.T) {
			t.Parallel()
			on := venueOf(t, summary.Name)
			for seed := range uint64(seeds(1)) {
				g := on.host(t, "hill", sim.Normal, seed+1).withBots(4)
				var stalls stallWatch
				g.play(patience, func() { stalls.observe(g) })
				if g.Match().Winner.Team == 0 || min(g.TeamScore(1), g.TeamScore(2)) == 0 {
					t.Errorf("seed %d stands at %d to %d", seed+1, g.TeamScore(1), g.TeamScore(2))
				}
				if stalls.longest > maxStall {
					t.Errorf("with seed %d, a bot stayed for %.0f s near %s", seed+1, stalls.longest, stalls.where)
				}
			}
		})
	}
}

func TestBotsFinishTheModesThatHaveNoObjective(t *testing.T) {
	on := venueOf(t, "plaza")
	for _, mode := range []string{"coop", "teams", "deathmatch"} {
		g := on.host(t, mode, sim.Normal, 1).withStandIn("dodger").withBots(3)
		g.play(patience, nil)
		if kills := g.score(g.bots[0]).Kills; g.Match().Outcome != sim.Won || kills == 0 {
			t.Errorf("%s ended as %+v, with %d kills for the first bot", mode, g.Match(), kills)
		}
	}
}

func TestASquadsBusiestTickIsBoundedAndAQuietOneAllocatesNothing(t *testing.T) {
	const maxSweeps = 8000
	on := venueOf(t, "plaza")
	counter := on.countSweeps()
	g := on.host(t, "teams", sim.Normal, 1).withBots(32)
	worst := 0
	for range sim.Ticks(15) {
		counter.count = 0
		g.squad.Think(g.events)
		worst = max(worst, counter.count)
		g.events = g.Step()
	}
	if worst == 0 || worst > maxSweeps {
		t.Errorf("the busiest tick made %d sweeps", worst)
	}
	if allocations := testing.AllocsPerRun(50, func() { g.squad.Think(nil) }); allocations > 0 {
		t.Errorf("a tick allocates %v times", allocations)
	}
}

// BenchmarkSquad reports the CPU time of a squad's thinking in the first minute of a match. Each tick counts with the
// lesser of two runs, so that the machine's own interruptions do not.
func BenchmarkSquad(b *testing.B) {
	for _, name := range []string{"plaza", "city"} {
		on := venueOf(b, name)
		for _, mode := range []string{"deathmatch", "hill", "coop"} {
			for _, bots := range []int{4, 16, 64} {
				b.Run(fmt.Sprint(name, "/", mode, "/", bots), func(b *testing.B) { benchmarkSquad(b, on, mode, bots) })
			}
		}
	}
}

func benchmarkSquad(b *testing.B, on venue, mode string, bots int) {
	b.Helper()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	timeTicks := func() (times []time.Duration) {
		g := on.host(b, mode, sim.Normal, 1).withBots(bots)
		for g.Tick() < sim.Ticks(60) && g.Match().Outcome == sim.Undecided {
			start := cputime.Thread()
			g.squad.Think(g.events)
			times = append(times, cputime.Thread()-start)
			g.events = g.Step()
		}
		return times
	}
	var ticks []time.Duration
	var total time.Duration
	for b.Loop() {
		first, second := timeTicks(), timeTicks()
		for i := range first {
			ticks = append(ticks, min(first[i], second[i]))
			total += ticks[len(ticks)-1]
		}
	}
	b.ReportMetric(1000*total.Seconds()/float64(len(ticks)), "mean-ms")
	b.ReportMetric(1000*slices.Max(ticks).Seconds(), "worst-ms")
}
