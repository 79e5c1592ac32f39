package scenery

import (
	"image"
	"math/bits"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/terrain/internal/landscape"
)

const (
	flatLevels   = 2  // A chunk keeps one point in 1<<flatLevels each way however flat it is, for light that is found per vertex.
	maxTexelStep = 14 // of 255, by which a vertex colour's terrain map texel may be off
	shoreHeight  = 2  // metres above and below the water, within which height decides the colour
	shoreWeight  = 3  // how much more an error in height counts there
)

// rtin is a right-triangulated irregular network (Evans, Kirkpatrick and Townsend): a hierarchy of triangles, each of
// which is split in two at the middle of its hypotenuse. It knows which points each level of detail needs, so that smooth
// ground takes few triangles. Level n samples every 1<<n points at most. It contains level n+1, and has no cracks.
type rtin struct {
	land   *landscape.Land
	levels []uint8 // for each point, the number of levels that need it, from the finest
}

// rtinLimits says how far a level may differ from the ground.
type rtinLimits struct {
	height       float32     // metres at level 0, doubling with each level
	terrainMap   *image.RGBA // of the ground
	colourLevels int         // how many levels take their colours from the terrain map per vertex
}

func newRTIN(l *landscape.Land, limits rtinLimits) *rtin {
	r := &rtin{land: l, levels: make([]uint8, len(l.Heights))}
	for step := 1; step < max(l.Columns, l.Rows); step *= 2 {
		// The middles of the squares' sides depend on the last step, and the squares' centres on those middles.
		for z := 0; z < l.Rows; z += step {
			for x := step - z&step; x < l.Columns; x += 2 * step {
				r.rank(x, z, step, limits)
			}
		}
		for z := step; z < l.Rows; z += 2 * step {
			for x := step; x < l.Columns; x += 2 * step {
				r.rank(x, z, step, limits)
			}
		}
	}
	return r
}

// needs reports whether a level has a vertex at a point.
func (r *rtin) needs(x, z, level int) bool { return r.levelsAt(x, z) > level }

// levelsAt returns the number of levels that need a point. Beyond the edge, that is all that sample it.
func (r *rtin) levelsAt(x, z int) int {
	switch l := r.land; {
	case x < 0 || z < 0:
		return 0
	case x >= l.Columns || z >= l.Rows:
		return 1 + bits.TrailingZeros(uint(x|z))
	default:
		return int(r.levels[z*l.Columns+x])
	}
}

// rank finds the levels that need a point, which halves a hypotenuse that reaches a step to each side. It is needed
// wherever the points that split its triangles further are.
func (r *rtin) rank(x, z, step int, limits rtinLimits) {
	sampled := bits.Len(uint(step))
	levels := sampled - flatLevels
	dx, dz := x&step, z&step
	switch half := step / 2; {
	case dx != 0 && dz != 0:
		if (x^z)&(2*step) != 0 { // The diagonals alternate.
			dz = -dz
		}
		levels = max(levels, r.levelsAt(x-step, z), r.levelsAt(x+step, z), r.levelsAt(x, z-step), r.levelsAt(x, z+step))
	case half > 0:
		levels = max(levels, r.levelsAt(x-half, z-half), r.levelsAt(x+half, z-half), r.levelsAt(x-half, z+half), r.levelsAt(x+half, z+half))
	}
	if x+step >= r.land.Columns || z+step >= r.land.Rows { // Only whole cells can be cut to fit the edge.
		levels = sampled
	}
	if levels < sampled {
		levels = max(levels, r.levelsByError(image.Pt(x, z), image.Pt(dx, dz), limits))
	}
	r.levels[z*r.land.Columns+x] = uint8(min(levels, sampled))
}

// levelsByError returns the number of levels for which a point is too far from the mean of the points to each side.
func (r *rtin) levelsByError(at, reach image.Point, limits rtinLimits) int {
	l := r.land
	height := func(p image.Point) float32 { return l.Heights[p.Y*l.Columns+p.X] }
	a, b := at.Sub(reach), at.Add(reach)
	off := geom.Abs(height(at) - (height(a)+height(b))/2)
	onShore := geom.Abs(height(at)-l.Water) < shoreHeight
	if onShore {
		off *= shoreWeight
	}
	levels := bits.Len(uint(off / limits.height))
	if levels >= limits.colourLevels || onShore { // The edge of the sand is as sharp as its vertices are close.
		return max(levels, limits.colourLevels)
	}
	stride := terrainMapStride(l)
	texel := func(p image.Point) []uint8 {
		return limits.terrainMap.Pix[limits.terrainMap.PixOffset(p.X/stride, p.Y/stride):]
	}
	middle, first, last := texel(at), texel(a), texel(b)
	for channel := range 4 {
		if geom.Abs(float32(middle[channel])-(float32(first[channel])+float32(last[channel]))/2) > maxTexelStep {
			return limits.colourLevels
		}
	}
	return levels
}
