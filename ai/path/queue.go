package path

import "math"

// queue is a priority queue of nodes: a binary min-heap by distance.
type queue []queued

type queued struct {
	// Distances are not negative, so their bits sort as they do, and compare faster.
	key  uint64
	node Node
}

func (q *queue) push(distance float64, n Node) {
	*q = append(*q, queued{})
	q.siftUp(len(*q)-1, queued{math.Float64bits(distance), n})
}

// siftUp moves a hole up the heap until the item belongs there, and stores the item in it.
func (q queue) siftUp(hole int, item queued) {
	for hole > 0 && q[(hole-1)/2].key > item.key {
		parent := (hole - 1) / 2
		q[hole] = q[parent]
		hole = parent
	}
	q[hole] = item
}

// pop removes the top. It moves the hole down to the bottom before it fills it (Floyd's method), which has no branch
// to mispredict.
func (q *queue) pop() {
	heap := *q
	last := len(heap) - 1
	hole := 0
	for child := 1; child < last; child = 2*hole + 1 {
		var right int
		if heap[child+1].key < heap[child].key {
			right = 1
		}
		heap[hole] = heap[child+right]
		hole = child + right
	}
	heap.siftUp(hole, heap[last])
	*q = heap[:last]
}
