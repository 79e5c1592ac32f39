package replication

import (
	"math"
	"slices"
)

type candidate struct {
	slot     int32
	priority float32
}

// topK keeps the k candidates of highest priority. Its rising floor rejects most of the rest with one comparison.
type topK struct {
	kept  []candidate
	k     int
	floor float32
}

func (l *topK) begin(limit int) { *l = topK{l.kept[:0], limit, -math.MaxFloat32} }

func (l *topK) offer(slot int, priority float32) {
	if priority > l.floor {
		l.add(candidate{int32(slot), priority})
	}
}

func (l *topK) add(c candidate) {
	l.kept = append(l.kept, c)
	if len(l.kept) == 2*l.k {
		l.floor = l.cutoff()
	}
}

// cutoff returns the lowest priority that would be kept now.
func (l *topK) cutoff() float32 {
	lowest := float32(math.MaxFloat32)
	l.kept = quickselect(l.kept, l.k)
	for _, c := range l.kept {
		lowest = min(lowest, c.priority)
	}
	return lowest
}

// sorted returns the kept candidates, highest priority first.
func (l *topK) sorted() []candidate {
	l.kept = quickselect(l.kept, l.k)
	slices.SortFunc(l.kept, func(a, b candidate) int {
		switch {
		case a.priority > b.priority:
			return -1
		case a.priority < b.priority:
			return 1
		}
		return int(a.slot - b.slot)
	})
	return l.kept
}

// quickselect returns the n candidates of highest priority, in no order.
func quickselect(all []candidate, n int) []candidate {
	for low, high := 0, len(all)-1; low < high && n < len(all); {
		pivot := all[(low+high)/2].priority
		i := low
		j := high
		for i <= j {
			for all[i].priority > pivot {
				i++
			}
			for all[j].priority < pivot {
				j--
			}
			if i <= j {
				all[i], all[j] = all[j], all[i]
				i++
				j--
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
