package enemies

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const (
	tileSize   = 2 // metres
	blockShift = 5
	blockSize  = 1 << blockShift // tiles
)

// A tile is a square of the map, on all floors, whose part of the graph is generated at once.
type tile struct{ x, z int32 }

// tileAt returns the tile of a place. The graph's columns are centred on whole metres.
func tileAt(p geom.Vec3) tile {
	index := func(metres float32) int32 { return int32(math.Floor(float64(metres+0.5) / tileSize)) }
	return tile{index(p.X), index(p.Z)}
}

// columns returns the box that spans the middles of the tile's columns.
func (t tile) columns() geom.Box {
	low := geom.V(float32(t.x)*tileSize, 0, float32(t.z)*tileSize)
	return geom.Box{Min: low, Max: low.Add(geom.V(tileSize-1, 0, tileSize-1))}
}

// block returns the first tile of the block that holds this one.
func (t tile) block() tile { return tile{t.x &^ (blockSize - 1), t.z &^ (blockSize - 1)} }

// tileBlock is the component that says which tiles of a square have been paid for, and so may be searched.
// The graph is a cache, but this decides when a search finishes, so it is part of the match.
type tileBlock struct {
	X, Z int32             `net:"-"` // its first tile
	Open [blockSize]uint32 `net:"-"` // a row for each z, and a bit for each x
}

func (b *tileBlock) bit(t tile) (row *uint32, mask uint32) {
	return &b.Open[t.z-b.Z], 1 << (t.x - b.X)
}

// openTiles indexes a world's blocks.
type openTiles struct {
	world  *sim.World
	blocks sim.Component[tileBlock]
	index  map[tile]*tileBlock // by first tile; empty until it is needed
	last   *tileBlock          // the one that was last looked up
}

// forget drops the index, after the blocks have changed.
func (o *openTiles) forget() {
	clear(o.index)
	o.last = nil
}

// find returns the block that holds a tile, or nil if there is none.
func (o *openTiles) find(t tile) *tileBlock {
	first := t.block()
	if o.last != nil && first == (tile{o.last.X, o.last.Z}) {
		return o.last
	}
	if len(o.index) == 0 {
		for _, b := range o.blocks.All(o.world) {
			o.index[tile{b.X, b.Z}] = b
		}
	}
	o.last = o.index[first]
	return o.last
}

func (o *openTiles) has(t tile) bool {
	b := o.find(t)
	if b == nil {
		return false
	}
	row, mask := b.bit(t)
	return *row&mask != 0
}

func (o *openTiles) add(t tile) {
	b := o.find(t)
	if b == nil {
		first := t.block()
		b = o.blocks.Set(o.world, o.world.Spawn(), tileBlock{X: first.x, Z: first.z})
		o.index[first] = b
	}
	row, mask := b.bit(t)
	*row |= mask
}

// closeTiles closes the tiles whose part of the graph is outdated by a change within a box.
func (s *system) closeTiles(w *sim.World, within geom.Box) {
	const margin = 2.5 // metres: half a body, and the reach of the links on either side
	within = within.Grown(geom.V(margin, 0, margin))
	low, high := tileAt(within.Min), tileAt(within.Max)
	for e, b := range s.tileBlocks.All(w) {
		for z := max(low.z, b.Z); z <= min(high.z, b.Z+blockSize-1); z++ {
			for x := max(low.x, b.X); x <= min(high.x, b.X+blockSize-1); x++ {
				row, mask := b.bit(tile{x, z})
				*row &^= mask
			}
		}
		if b.Open == [blockSize]uint32{} {
			w.Despawn(e)
		}
	}
}
