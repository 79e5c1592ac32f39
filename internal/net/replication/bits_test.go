package replication

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestNumbersComeBackAsTheyWereWritten(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		var w writer
		values, order := []int64{0, -1, 1<<63 - 1, -1 << 63}, dice.IntN(13)
		for range 20 {
			values = append(values, int64(dice.Uint64())>>dice.IntN(64))
		}
		for _, v := range values {
			w.signed(v, order)
			start := w.bits
			w.put(dice.Uint64(), dice.IntN(65))
			w.rewind(start)
		}
		r := reader{data: w.data}
		for _, v := range values {
			if got := r.signed(order); got != v || r.spent {
				t.Fatalf("at order %d, %d came back as %d", order, v, got)
			}
		}
	}
}

func TestTheGreatestAreKept(t *testing.T) {
	dice := rand.New(rand.NewPCG(2, 2))
	for range 500 {
		all, urgencies := make([]candidate, dice.IntN(60)), []float32{}
		for i := range all {
			all[i].urgency = float32(dice.IntN(20))
			urgencies = append(urgencies, all[i].urgency)
		}
		slices.Sort(urgencies)
		n := 1 + dice.IntN(30)
		var kept []float32
		for _, c := range keepGreatest(all, n) {
			kept = append(kept, c.urgency)
		}
		slices.Sort(kept)
		if !slices.Equal(kept, urgencies[max(0, len(all)-n):]) {
			t.Fatalf("of %v, it kept %v", urgencies, kept)
		}
	}
}
