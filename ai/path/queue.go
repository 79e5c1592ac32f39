package path

import "math"

// queue is a binary heap of nodes, with the least distance on top.
type queue []queued

type queued struct {
	// Distances are not negative, so their bits sort as they do, and compare faster.
	key  uint64
	node Node
}

func (q *queue) push(distance float64, n Node) {
	*q = append(*q, queued{})
	q.rise(len(*q)-1, queued{math.Float64bits(distance), n})
}

// rise fills a hole with an item, or moves the hole up until it can.
func (q queue) rise(hole int, item queued) {
	for hole > 0 && q[(hole-1)/2].key > item.key {
		q[hole], hole = q[(hole-1)/2], (hole-1)/2
	}
	q[hole] = item
}

// pop removes the top. It takes the hole down to the bottom before it fills it. That is Floyd's way,
// which has no branch to mispredict.
func (q *queue) pop() {
	heap := *q
	last := len(heap) - 1
	hole := 0
	for child := 1; child < last; child = 2*hole + 1 {
		var right int
		if heap[child+1].key < heap[child].key {
			right = 1
		}
		heap[hole], hole = heap[child+right], child+right
	}
	heap.rise(hole, heap[last])
	*q = heap[:last]
}
