package city

import (
	"iter"
	"math/bits"
	"math/rand/v2"
	"slices"
)

const (
	streetSpacing = 3   // cells from one line of streets to the next
	closedShare   = 0.4 // the share of the inner streets to close, if that many can be spared
)

// cell is a square of the city, counted east and south from its middle crossing.
type cell struct{ x, z int }

// The sides of a cell, each a quarter turn to the left of the last.
var (
	sideNames = []string{"north", "west", "south", "east"}
	sideSteps = [...]cell{{0, -1}, {-1, 0}, {0, 1}, {1, 0}}
)

func (c cell) toward(side, cells int) cell {
	return cell{c.x + cells*sideSteps[side].x, c.z + cells*sideSteps[side].z}
}

// sides is a set of a cell's sides.
type sides uint8

func (s sides) has(side int) bool { return s>>side&1 != 0 }
func (s sides) count() int        { return bits.OnesCount8(uint8(s)) }

func (s sides) turned(quarters int) sides { return (s<<quarters | s>>(4-quarters)) & 0xf }

// street runs from a junction to the next one toward a side.
type street struct {
	from cell
	side int
}

func (s street) end() cell { return s.from.toward(s.side, streetSpacing) }

// streets is the road network. It starts as a full grid.
type streets struct {
	first, last cell // the north-west and south-east corners of the ring road
	open        []street
	roads       map[cell]sides // by which a road leaves each cell
}

func newStreets(blocks cell) streets {
	const south, east = 2, 3
	n := streets{first: cell{-blocks.x / 2 * streetSpacing, -blocks.z / 2 * streetSpacing}, roads: map[cell]sides{}}
	n.last = cell{n.first.x + blocks.x*streetSpacing, n.first.z + blocks.z*streetSpacing}
	for c := range n.cells() {
		for _, s := range [...]street{{c, south}, {c, east}} {
			if c.x%streetSpacing == 0 && c.z%streetSpacing == 0 && n.shore(s.end()) == 0 {
				n.open = append(n.open, s)
				n.toggle(s)
			}
		}
	}
	return n
}

// cells yields all of the city's cells, row by row, including the shore around the ring road.
func (n *streets) cells() iter.Seq[cell] {
	return func(yield func(cell) bool) {
		for z := n.first.z - 1; z <= n.last.z+1; z++ {
			for x := n.first.x - 1; x <= n.last.x+1; x++ {
				if !yield(cell{x, z}) {
					return
				}
			}
		}
	}
}

func (n *streets) holds(c cell) bool {
	return c.x >= n.first.x-1 && c.x <= n.last.x+1 && c.z >= n.first.z-1 && c.z <= n.last.z+1
}

// shore returns the sides on which a cell lies beyond the ring road.
func (n *streets) shore(c cell) (s sides) {
	for side, beyond := range [...]bool{c.z < n.first.z, c.x < n.first.x, c.z > n.last.z, c.x > n.last.x} {
		if beyond {
			s |= 1 << side
		}
	}
	return s
}

// frontage returns the sides on which a cell has a road for a neighbour.
func (n *streets) frontage(c cell) (s sides) {
	for side := range sideSteps {
		if n.roads[c.toward(side, 1)] != 0 {
			s |= 1 << side
		}
	}
	return s
}

// toggle opens a street that is closed, or closes one that is open.
func (n *streets) toggle(s street) {
	for step := range streetSpacing {
		n.roads[s.from.toward(s.side, step)] ^= 1 << s.side
		n.roads[s.from.toward(s.side, step+1)] ^= sides(1 << s.side).turned(2)
	}
}

// closeStreets closes streets at random, which makes bends, T-junctions and larger blocks. It leaves no dead end
// and nothing cut off, and keeps the ring road, the middle crossing and any street through a cell that is wanted.
func (n *streets) closeStreets(rng *rand.Rand, wanted func(cell) bool) {
	inner := slices.DeleteFunc(slices.Clone(n.open), func(s street) bool {
		middle := s.from.toward(s.side, 1)
		return middle.x == n.first.x || middle.x == n.last.x || middle.z == n.first.z || middle.z == n.last.z
	})
	rng.Shuffle(len(inner), func(i, j int) { inner[i], inner[j] = inner[j], inner[i] })
	left := int(closedShare*float32(len(inner)) + 0.5)
	for _, s := range inner {
		spare := left > 0 && s.from != cell{} && s.end() != cell{} && n.roads[s.from].count() > 2 && n.roads[s.end()].count() > 2
		for step := 1; step < streetSpacing; step++ {
			spare = spare && !wanted(s.from.toward(s.side, step))
		}
		if !spare {
			continue
		}
		n.toggle(s)
		if n.isConnected(s.from, s.end()) {
			n.open = slices.DeleteFunc(n.open, func(other street) bool { return other == s })
			left--
		} else {
			n.toggle(s)
		}
	}
}

// isConnected reports whether one junction can be reached from another by a short detour.
func (n *streets) isConnected(from, to cell) bool {
	const longestDetour = 7 // streets; more would make blocks too large to walk around
	away := map[cell]int{from: 0}
	for queue := []cell{from}; len(queue) > 0 && away[queue[0]] < longestDetour; queue = queue[1:] {
		for side := range sideSteps {
			next := queue[0].toward(side, streetSpacing)
			if _, seen := away[next]; !seen && n.roads[queue[0]].has(side) {
				away[next], queue = away[queue[0]]+1, append(queue, next)
			}
		}
	}
	return away[to] > 0
}
