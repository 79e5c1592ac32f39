package replication

import (
	"math"
	"slices"
)

type candidate struct {
	slot    int32
	urgency float32
}

// shortlist keeps the most urgent few of many candidates. It soon turns most of them away at a glance.
type shortlist struct {
	kept  []candidate
	most  int
	floor float32
}

func (l *shortlist) begin(most int) { *l = shortlist{l.kept[:0], most, -math.MaxFloat32} }

func (l *shortlist) offer(slot int, urgency float32) {
	if urgency > l.floor {
		l.add(candidate{int32(slot), urgency})
	}
}

func (l *shortlist) add(c candidate) {
	l.kept = append(l.kept, c)
	if len(l.kept) == 2*l.most {
		l.floor = l.least()
	}
}

// least returns the urgency of the last that would be kept now.
func (l *shortlist) least() float32 {
	least := float32(math.MaxFloat32)
	l.kept = keepGreatest(l.kept, l.most)
	for _, c := range l.kept {
		least = min(least, c.urgency)
	}
	return least
}

// sorted returns them, the most urgent first.
func (l *shortlist) sorted() []candidate {
	l.kept = keepGreatest(l.kept, l.most)
	slices.SortFunc(l.kept, func(a, b candidate) int {
		switch {
		case a.urgency > b.urgency:
			return -1
		case a.urgency < b.urgency:
			return 1
		}
		return int(a.slot - b.slot)
	})
	return l.kept
}

// keepGreatest returns the n most urgent, in no order, by Hoare's selection.
func keepGreatest(all []candidate, n int) []candidate {
	for low, high := 0, len(all)-1; low < high && n < len(all); {
		pivot := all[(low+high)/2].urgency
		i := low
		j := high
		for i <= j {
			for all[i].urgency > pivot {
				i++
			}
			for all[j].urgency < pivot {
				j--
			}
			if i <= j {
				all[i], all[j], i, j = all[j], all[i], i+1, j-1
			}
		}
		switch {
		case n <= j:
			high = j
		case n >= i:
			low = i
		default:
			low = high
		}
	}
	return all[:min(n, len(all))]
}
