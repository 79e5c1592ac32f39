//go:build unix

package main

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/physics"
)

const (
	shardPanes  = 8
	shardSteps  = 600
	shardRounds = 5 // of each program in turn, since a shared machine's speed wanders
)

type shardFigures struct {
	shardOutcome
	Peer         *shardRun     `json:"bullet,omitempty"`
	ShareOfTotal float64       `json:"share_of_bullet_total,omitempty"`
	ShareOfP99   float64       `json:"share_of_bullet_p99,omitempty"`
	NoPeer       string        `json:"no_bullet,omitempty"`
	TenTimes     *shardOutcome `json:"ten_times,omitempty"`
	TimesLonger  float64       `json:"times_longer,omitempty"`
}

type shardOutcome struct {
	shardRun
	AsleepAfter float64 `json:"all_asleep_after_s"` // zero if they never were
	Overlap     float64 `json:"deepest_overlap_mm"`
}

// shardRun has the keys that the peer prints.
type shardRun struct {
	Shards     int     `json:"shards"`
	Total      float64 `json:"total_ms"`
	P99        float64 `json:"step_ms_p99"`
	Awake      int     `json:"awake_at_end"`
	UnderFloor int     `json:"under_floor"`
}

// benchShards runs the scene beside Bullet. Unless told how many panes, it also runs ten times as many.
func benchShards(args []string) (f shardFigures, err error) {
	panes := shardPanes
	if len(args) > 0 {
		panes, err = strconv.Atoi(args[0])
		if err != nil || panes < 1 || len(args) > 1 {
			return f, fmt.Errorf("shards takes a number of panes, 1 or more, and not %q", args)
		}
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	peer, err := buildBullet()
	if err != nil {
		f.NoPeer = err.Error()
	}
	defer peer.remove()

	var ours, peers, large []shardRun
	for range shardRounds {
		f.shardOutcome, err = runShards(panes)
		if err != nil {
			return f, err
		}
		ours = append(ours, f.shardRun)
		if f.NoPeer == "" {
			run, err := peer.run(panes)
			if err != nil {
				return f, err
			}
			peers = append(peers, run)
		}
		if len(args) == 0 {
			outcome, err := runShards(10 * panes)
			if err != nil {
				return f, err
			}
			f.TenTimes = &outcome
			large = append(large, outcome.shardRun)
		}
	}
	f.shardRun = medianRun(ours)
	if peers != nil {
		run := medianRun(peers)
		f.Peer = &run
		f.ShareOfTotal = rounded(f.Total / run.Total)
		f.ShareOfP99 = rounded(f.P99 / run.P99)
	}
	if large != nil {
		f.TenTimes.shardRun = medianRun(large)
		f.TimesLonger = rounded(f.TenTimes.Total / f.Total)
	}
	return f, nil
}

// medianRun returns the median of each timing. The runs differ in nothing else.
func medianRun(runs []shardRun) shardRun {
	slices.SortFunc(runs, func(a, b shardRun) int { return cmp.Compare(a.Total, b.Total) })
	median := runs[len(runs)/2]
	slices.SortFunc(runs, func(a, b shardRun) int { return cmp.Compare(a.P99, b.P99) })
	median.P99 = runs[len(runs)/2].P99
	return median
}

func runShards(panes int) (f shardOutcome, err error) {
	w, shards, err := shardScene(panes)
	if err != nil {
		return f, err
	}
	times := make([]time.Duration, shardSteps)
	var total time.Duration
	runtime.GC() // This collects the garbage of building the scene, and of the previous run.
	for i := range times {
		times[i] = cpuTime(func() { w.Step(1.0 / 60) })
		total += times[i]
		f.Awake = awakeShards(w, shards)
		if f.Awake == 0 && f.AsleepAfter == 0 {
			f.AsleepAfter = rounded(float64(i+1) / 60)
		}
	}
	f.Shards = len(shards)
	f.Total = rounded(total.Seconds() * 1000)
	f.P99 = spreadOf(times).P99
	solids := make([][]geom.Vec3, len(shards))
	for i, s := range shards {
		b, _ := w.Get(s.handle)
		if b.Pose.Apply(b.Shape.Centre()).Y < 0 {
			f.UnderFloor++
		}
		solids[i] = s.corners(b.Pose)
	}
	f.Overlap = rounded(float64(deepestOverlap(solids)) * 1000)
	return f, nil
}

func awakeShards(w *physics.World, shards []shard) (awake int) {
	for _, s := range shards {
		if _, asleep := w.Get(s.handle); !asleep {
			awake++
		}
	}
	return awake
}
