package render

import (
	"math/rand/v2"
	"testing"
)

func TestSpansNeverOverlapAndTheirRoomIsUsedAgain(t *testing.T) {
	const maxCount = 100
	var s spanAllocator
	var held [20]span
	rng := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		i := rng.IntN(len(held))
		count := 1 + rng.IntN(maxCount)
		got := s.reallocate(held[i], count)
		held[i] = got
		if got.count < count || got.from+got.count > s.end || s.end > 2*len(held)*maxCount {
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
