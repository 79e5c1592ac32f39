//go:build unix

package main

import (
	"math"
	"path/filepath"
	"slices"
	"time"

	"github.com/flinch-game/flinch/internal/base/cputime"
)

// peerPath returns where a baseline is, from the root of the repository.
func peerPath(name string) string { return filepath.Join("bench", "peers", name) }

// cpuTime returns the time that all of the process's threads spend while a function runs.
func cpuTime(run func()) time.Duration {
	before := cputime.Process()
	run()
	return cputime.Process() - before
}

// spread summarises a set of durations, in milliseconds.
type spread struct {
	Mean float64 `json:"mean_ms"`
	P99  float64 `json:"p99_ms"`
	Max  float64 `json:"max_ms"`
}

func spreadOf(times []time.Duration) spread {
	if len(times) == 0 {
		return spread{}
	}
	slices.Sort(times)
	var sum time.Duration
	for _, t := range times {
		sum += t
	}
	ms := func(t time.Duration) float64 { return rounded(t.Seconds() * 1000) }
	return spread{ms(sum / time.Duration(len(times))), ms(times[len(times)*99/100]), ms(times[len(times)-1])}
}

func rounded(x float64) float64 { return math.Round(x*1000) / 1000 }
