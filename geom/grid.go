package geom

import (
	"iter"
	"math"
	"math/bits"
	"slices"
)

// Grid is a spatial hash that finds which of many moving points are near a place. It sorts them into vertical columns,
// and is cheap enough to refill every tick. The zero value is empty.
type Grid struct {
	perMetre float32
	mask     uint32  // columns wrap around a square whose side is this plus one
	shift    int     // the bits in mask
	starts   []int32 // the offset in entries of each column
	entries  []gridEntry
}

type gridEntry struct {
	at    Vec3
	index int32
}

// Fill replaces the grid's points, reusing its memory. Queries are quickest if columnSize,
// in metres, is about the width of the boxes that will be given to [Grid.Within].
func (g *Grid) Fill(points []Vec3, columnSize float32) {
	g.shift = bits.Len(uint(len(points)))/2 + 1
	g.perMetre = 1 / columnSize
	g.mask = 1<<g.shift - 1
	columns := 1 << (2 * g.shift)
	g.starts = slices.Grow(g.starts[:0], columns+1)[:columns+1]
	g.entries = slices.Grow(g.entries[:0], len(points))[:len(points)]
	clear(g.starts)
	for _, p := range points {
		g.starts[g.column(g.cell(p.X), g.cell(p.Z))]++
	}
	for i := range columns {
		g.starts[i+1] += g.starts[i]
	}
	for i, p := range slices.Backward(points) {
		start := &g.starts[g.column(g.cell(p.X), g.cell(p.Z))]
		*start--
		g.entries[*start] = gridEntry{p, int32(i)}
	}
}

func (g *Grid) cell(x float32) int { return int(math.Floor(float64(x * g.perMetre))) }

func (g *Grid) column(x, z int) uint32 { return uint32(z)&g.mask<<g.shift | uint32(x)&g.mask }

// Within visits the index of each point in a box.
func (g *Grid) Within(b Box) iter.Seq[int] {
	return func(yield func(int) bool) {
		if len(g.entries) == 0 {
			return
		}
		left, near := g.cell(b.Min.X), g.cell(b.Min.Z)
		right, far := min(g.cell(b.Max.X), left+int(g.mask)), min(g.cell(b.Max.Z), near+int(g.mask))
		for z := near; z <= far; z++ {
			for x := left; x <= right; x++ {
				column := g.column(x, z)
				for _, e := range g.entries[g.starts[column]:g.starts[column+1]] {
					if b.Contains(e.at) && !yield(int(e.index)) {
						return
					}
				}
			}
		}
	}
}
