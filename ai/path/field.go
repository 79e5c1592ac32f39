// Package path finds shortest paths by Dijkstra's algorithm.
//
// A [Field] is a flow field: it holds the path to one target from everywhere in a [Graph], so all the agents with that
// target can share it. A [Mesh] is the navigation graph of where a body can walk, on any number of floors, and is
// generated from solid geometry. Both are lazy, and their answers do not depend on earlier queries, so they are caches
// that a simulation need not save. A [Budget] spreads a long search over several ticks.
//
// Nothing here is safe for concurrent use.
package path

import (
	"iter"
	"math"
)

// Node is a place in a graph. Nodes are numbered from 0.
type Node int32

// Nowhere is no node.
const Nowhere Node = -1

// Link is an edge that leads into a node. Its cost is not negative.
type Link struct {
	From Node
	Cost float64
}

// Graph is a directed graph. It may gain nodes as it is explored.
type Graph interface {
	// Len returns the number of nodes so far.
	Len() int
	// Into returns the links that lead to a node.
	Into(Node) []Link
}

// Field is a flow field (Dijkstra map): the distance from each node to a target. The zero value is ready for Begin.
type Field struct {
	// Limit is how many of the nearest nodes count as having a path, which bounds the
	// cost of asking about one that is far away or cut off. It may change at any time.
	Limit int
	// Guess is an optional A* heuristic. It estimates the cost to a node from the node that will be queried. If it
	// overestimates, the search is quicker still, but the path may be longer.
	Guess func(Node) float64
	// Budget is optional. When it runs out, the search pauses: see [Field.Paused].
	Budget *Budget

	graph   Graph
	states  []nodeState
	touched []Node // the nodes whose state is not unvisited
	settled []Node // nearest first
	queue   queue

	paid   int // how many of the nearest nodes the budget has been charged for
	period int // the budget's period in which they were charged
	paused bool
}

type nodeState struct {
	distance float64
	next     Node
	rank     int32 // from 1, in the order of settling; 0 until then
}

var unvisited = nodeState{distance: math.Inf(1), next: Nowhere}

// Begin restarts the field for a target, with a limit as [Field.Limit] describes, reusing its memory.
// If the target is [Nowhere], no node has a path.
func (f *Field) Begin(g Graph, target Node, limit int) {
	if f.states == nil {
		f.reserve()
	}
	for _, n := range f.touched {
		f.states[n] = unvisited
	}
	f.graph = g
	f.Limit = limit
	f.touched = f.touched[:0]
	f.settled = f.settled[:0]
	f.queue = f.queue[:0]
	f.paid = 0
	f.paused = false
	f.grow()
	if target != Nowhere {
		f.states[target].distance = 0
		f.touched = append(f.touched, target)
		f.queue.push(0, target)
	}
}

// reserve preallocates for an ordinary search, as growing to that size takes dozens of allocations.
func (f *Field) reserve() {
	const nodes, frontier = 4096, 512
	f.states = make([]nodeState, 0, nodes)
	f.queue = make(queue, 0, frontier)
	f.touched = make([]Node, 0, nodes)
	f.settled = make([]Node, 0, nodes)
}

// Distance returns the cost of the shortest path from a node, or +Inf if there is none.
func (f *Field) Distance(from Node) float64 {
	if !f.reach(from) {
		return math.Inf(1)
	}
	return f.states[from].distance
}

// Next returns the node after this one on the shortest path. At the target, or with no path, that is Nowhere.
func (f *Field) Next(from Node) Node {
	if !f.reach(from) {
		return Nowhere
	}
	return f.states[from].next
}

// Nodes visits the nodes that have a path, from the target outward.
func (f *Field) Nodes() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		f.paused = false
		for i := 0; i < f.Limit; i++ {
			if i == len(f.settled) && !f.settle() {
				return
			}
			if !f.pay(i+1) || !yield(f.settled[i]) {
				return
			}
		}
	}
}

func (f *Field) reach(n Node) bool {
	f.paused = false
	if n == Nowhere {
		return false
	}
	f.grow()
	if rank := int(f.states[n].rank); rank > 0 {
		return f.pay(min(rank, f.Limit)) && rank <= f.Limit
	}
	if !f.pay(min(len(f.settled), f.Limit)) {
		return false
	}
	for f.states[n].rank == 0 {
		if !f.settle() {
			return false
		}
	}
	return true
}

// settle is one step of Dijkstra's algorithm. It finalises one more node's distance, and reports whether there was such a node.
func (f *Field) settle() bool {
	for len(f.queue) > 0 && len(f.settled) < f.Limit {
		n := f.queue[0].node
		if f.states[n].rank > 0 {
			f.queue.pop() // It was queued again when a shorter path was found.
			continue
		}
		if f.Budget != nil && !f.admit(n) {
			return false
		}
		f.queue.pop()
		f.settled = append(f.settled, n)
		f.states[n].rank = int32(len(f.settled))
		here := f.states[n].distance
		for _, link := range f.graph.Into(n) {
			if int(link.From) >= len(f.states) {
				f.grow()
			}
			if m, distance := &f.states[link.From], here+link.Cost; distance < m.distance {
				if m.next == Nowhere {
					f.touched = append(f.touched, link.From)
				}
				m.distance, m.next = distance, n
				if f.Guess != nil {
					distance += f.Guess(link.From)
				}
				f.queue.push(distance, link.From)
			}
		}
		return true
	}
	return false
}

func (f *Field) grow() {
	for range f.graph.Len() - len(f.states) {
		f.states = append(f.states, unvisited)
	}
}
