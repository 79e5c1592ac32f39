package render

import (
	"math/rand/v2"
	"testing"
)

func TestSpansNeverOverlapAndTheirRoomIsUsedAgain(t *testing.T) {
	const most = 100
	var s spans
	var held [20]span
	dice := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		i, count := dice.IntN(len(held)), 1+dice.IntN(most)
		got := s.refit(held[i], count)
		held[i] = got
		if got.count < count || got.from+got.count > s.end || s.end > 2*len(held)*most {
			t.Fatalf("%d elements got %v, of %d", count, got, s.end)
		}
		for j, other := range held {
			if j != i && got.from < other.from+other.count && other.from < got.from+got.count {
				t.Fatalf("%v overlaps %v", got, other)
			}
		}
	}
	for _, each := range held {
		s.release(each)
	}
	if s.end != 0 || len(s.free) != 0 {
		t.Errorf("%+v is left", s)
	}
}
