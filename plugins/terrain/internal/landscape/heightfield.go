package landscape

import (
	"math/bits"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

const solidDepth = 2 // metres below the surface that the bounds and the pieces include

// Heightfield is the ground's collision shape: everything under its surface is solid.
type Heightfield struct {
	*Ground
	bounds  geom.Box
	maxMips []maxMip // maximum mipmaps: level n holds the greatest height in each square of 2<<n cells
}

type maxMip struct {
	columns int
	heights []float32
}

// NewHeightfield returns the collision shape of some ground, which must not change afterwards.
func NewHeightfield(g *Ground) *Heightfield {
	b := &Heightfield{Ground: g}
	columns, rows := g.Columns-1, g.Rows-1
	for level := 0; columns > 1 || rows > 1; level++ {
		t := maxMip{columns: (columns + 1) / 2}
		t.heights = slices.Repeat([]float32{-1e30}, t.columns*((rows+1)/2))
		for z := range rows {
			for x := range columns {
				peak := &t.heights[z/2*t.columns+x/2]
				*peak = max(*peak, b.maxHeight(level, x, z))
			}
		}
		b.maxMips = append(b.maxMips, t)
		columns = t.columns
		rows = (rows + 1) / 2
	}
	b.bounds = geom.Box{Min: g.Origin, Max: g.Point(g.Columns-1, g.Rows-1)}
	b.bounds.Min.Y = slices.Min(g.Heights) - solidDepth
	b.bounds.Max.Y = b.maxHeight(len(b.maxMips), 0, 0)
	return b
}

// Bounds returns the box around the surface.
func (b *Heightfield) Bounds() geom.Box { return b.bounds }

// maxHeight returns the greatest height in a square of 1<<level cells.
func (b *Heightfield) maxHeight(level, x, z int) float32 {
	if level > 0 {
		t := &b.maxMips[level-1]
		return t.heights[z*t.columns+x]
	}
	near, far := b.Heights[z*b.Columns+x:], b.Heights[(z+1)*b.Columns+x:]
	return max(near[0], near[1], far[0], far[1])
}

// cells is a rectangle of cells, with inclusive bounds.
type cells struct{ left, right, near, far int }

// cellsUnder returns the cells under a box, or the nearest ones if it is beyond the edge.
func (g *Ground) cellsUnder(box geom.Box) cells {
	cell := func(metres float32, points int) int {
		return max(0, int(geom.Clamp(metres/g.Cell, 0, float32(points-2))))
	}
	low, high := box.Min.Sub(g.Origin), box.Max.Sub(g.Origin)
	return cells{cell(low.X, g.Columns), cell(high.X, g.Columns), cell(low.Z, g.Rows), cell(high.Z, g.Rows)}
}

// level returns the lowest mip level at which two squares each way cover the cells.
func (c cells) level() int { return bits.Len(uint(max(c.right-c.left, c.far-c.near, 1) - 1)) }

// Near appends the numbers of the triangles whose prisms may touch a box.
func (b *Heightfield) Near(pieces []int, box geom.Box) []int {
	if !box.Overlaps(b.bounds) {
		return pieces
	}
	c := b.cellsUnder(box)
	for z := c.near; z <= c.far; z++ {
		for x := c.left; x <= c.right; x++ {
			if cell := z*b.Columns + x; b.maxHeight(0, x, z) >= box.Min.Y {
				pieces = append(pieces, 2*cell, 2*cell+1)
			}
		}
	}
	return pieces
}

// Piece returns the upright prism under a triangle.
func (b *Heightfield) Piece(number int) *geom.Convex {
	x, z := number/2%b.Columns, number/2/b.Columns
	corners := [...]geom.Vec3{b.Point(x, z), b.Point(x+1, z+1), b.Point(x+1, z)}
	if number%2 == 1 {
		corners[1], corners[2] = b.Point(x, z+1), corners[1]
	}
	through := func(normal, point geom.Vec3) geom.Plane { return geom.Plane{Normal: normal, Dist: normal.Dot(point)} }
	planes := [5]geom.Plane{
		through(corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Unit(), corners[0]),
		{Normal: geom.V(0, -1, 0), Dist: solidDepth - min(corners[0].Y, corners[1].Y, corners[2].Y)},
	}
	for i, corner := range corners {
		planes[2+i] = through(corners[(i+1)%3].Sub(corner).Cross(geom.V(0, 1, 0)).Unit(), corner)
	}
	prism, _ := geom.NewConvex(planes[:]) // one too thin to be a solid is left out
	return prism
}

// Fence returns walls around the edge, which stand some way above the ground near them.
func (b *Heightfield) Fence() (walls []geom.Box) {
	const panels, thick, tall = 16, 8, 25 // to a side; metres; metres
	low, size := b.bounds.Min, b.bounds.Size()
	add := func(from, to, out geom.Vec3) {
		wall := geom.BoxAround(from, to, to.Along(out, thick))
		c := b.cellsUnder(wall.Grown(geom.V(tall, 0, tall)))
		for z := c.near; z <= c.far; z++ {
			for x := c.left; x <= c.right; x++ {
				wall.Max.Y = max(wall.Max.Y, b.maxHeight(0, x, z)+tall)
			}
		}
		walls = append(walls, wall)
	}
	alongX, alongZ := geom.V(size.X, 0, 0), geom.V(0, 0, size.Z)
	for i := range panels {
		from, to := float32(i)/panels, float32(i+1)/panels
		add(low.Along(alongX, from), low.Along(alongX, to), geom.V(0, 0, -1))
		add(low.Add(alongZ).Along(alongX, from), low.Add(alongZ).Along(alongX, to), geom.V(0, 0, 1))
		add(low.Along(alongZ, from), low.Along(alongZ, to), geom.V(-1, 0, 0))
		add(low.Add(alongX).Along(alongZ, from), low.Add(alongX).Along(alongZ, to), geom.V(1, 0, 0))
	}
	return walls
}
