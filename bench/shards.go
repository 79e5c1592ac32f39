//go:build unix

package main

import (
	"fmt"
	"runtime"
	"strconv"
	"time"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/physics"
)

const (
	shardPanes = 8
	shardSteps = 600
)

type shardFigures struct {
	shardRun
	AsleepAfter  float64   `json:"all_asleep_after_s"` // zero if they never were
	Overlap      float64   `json:"deepest_overlap_mm"`
	Peer         *shardRun `json:"bullet,omitempty"`
	ShareOfTotal float64   `json:"share_of_bullet_total,omitempty"`
	ShareOfP99   float64   `json:"share_of_bullet_p99,omitempty"`
	NoPeer       string    `json:"no_bullet,omitempty"`
	TenTimes     *shardRun `json:"ten_times,omitempty"`
	TimesLonger  float64   `json:"times_longer,omitempty"`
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
		if panes, err = strconv.Atoi(args[0]); err != nil || panes < 1 || len(args) > 1 {
			return f, fmt.Errorf("shards takes a number of panes, 1 or more, and not %q", args)
		}
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if f, err = runShards(panes); err != nil {
		return f, err
	}
	if len(args) == 0 {
		large, err := runShards(10 * panes)
		if err != nil {
			return f, err
		}
		f.TenTimes, f.TimesLonger = &large.shardRun, rounded(large.Total/f.Total)
	}
	if peer, err := runBullet(panes); err != nil {
		f.NoPeer = err.Error()
	} else {
		f.Peer, f.ShareOfTotal, f.ShareOfP99 = &peer, rounded(f.Total/peer.Total), rounded(f.P99/peer.P99)
	}
	return f, nil
}

func runShards(panes int) (f shardFigures, err error) {
	w, shards, err := shardScene(panes)
	if err != nil {
		return f, err
	}
	times := make([]time.Duration, shardSteps)
	var total time.Duration
	for i := range times {
		times[i] = cpuTime(func() { w.Step(1.0 / 60) })
		total += times[i]
		if f.Awake = awakeShards(w, shards); f.Awake == 0 && f.AsleepAfter == 0 {
			f.AsleepAfter = rounded(float64(i+1) / 60)
		}
	}
	f.Shards, f.Total, f.P99 = len(shards), rounded(total.Seconds()*1000), spreadOf(times).P99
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
