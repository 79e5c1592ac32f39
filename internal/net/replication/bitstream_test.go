package replication

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestNumbersComeBackAsTheyWereWritten(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		var w bitWriter
		values := []int64{0, -1, 1<<63 - 1, -1 << 63}
		order := rng.IntN(13)
		for range 20 {
			values = append(values, int64(rng.Uint64())>>rng.IntN(64))
		}
		for _, v := range values {
			w.signed(v, order)
			start := w.bits
			w.put(rng.Uint64(), rng.IntN(65))
			w.rewind(start)
		}
		r := bitReader{data: w.data}
		for _, v := range values {
			if got := r.signed(order); got != v || r.failed {
				t.Fatalf("at order %d, %d came back as %d", order, v, got)
			}
		}
	}
}

func TestTheGreatestAreKept(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 500 {
		all := make([]candidate, rng.IntN(60))
		priorities := []float32{}
		for i := range all {
			all[i].priority = float32(rng.IntN(20))
			priorities = append(priorities, all[i].priority)
		}
		slices.Sort(priorities)
		n := 1 + rng.IntN(30)
		var kept []float32
		for _, c := range quickselect(all, n) {
			kept = append(kept, c.priority)
		}
		slices.Sort(kept)
		if !slices.Equal(kept, priorities[max(0, len(all)-n):]) {
			t.Fatalf("of %v, it kept %v", priorities, kept)
		}
	}
}
