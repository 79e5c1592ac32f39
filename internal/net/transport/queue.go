package transport

// queue is first in, first out. Its slots keep their memory, so that a steady flow allocates nothing.
type queue[T any] struct {
	slots        []T
	first, count int
}

// push returns the new last slot, which still holds what it held before.
func (q *queue[T]) push() *T {
	if q.count == len(q.slots) {
		grown := make([]T, max(4, 2*q.count))
		n := copy(grown, q.slots[q.first:])
		copy(grown[n:], q.slots[:q.first])
		q.slots = grown
		q.first = 0
	}
	q.count++
	return &q.slots[(q.first+q.count-1)%len(q.slots)]
}

// pop returns the first slot, which is good until the next push.
func (q *queue[T]) pop() *T {
	slot := &q.slots[q.first]
	q.first = (q.first + 1) % len(q.slots)
	q.count--
	return slot
}

// signal is a channel that holds one value, and wakes one goroutine.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}
