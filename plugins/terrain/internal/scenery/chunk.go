package scenery

import (
	"image"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// chunk builds the mesh of one square of the ground. Its own points are 1<<level of the ground's apart, and those beyond
// the edge of the ground are drawn in to it.
type chunk struct {
	*ground
	mesh          *model.Mesh
	corner        image.Point // among the ground's points
	cells         int         // a side
	level         int         // of the RTIN
	exact         bool        // whether it has all of the ground's triangles, and morphs into that level
	morphDistance float32

	coarser  [chunkCells + 1][chunkCells + 1]float32 // the height into which each point morphs
	vertices [chunkCells + 1][chunkCells + 1]uint32  // each point's index in the mesh, plus one
}

// onGround returns which of the ground's points one of the chunk's is.
func (c *chunk) onGround(p image.Point) (x, z int) {
	return c.corner.X + p.X<<c.level, c.corner.Y + p.Y<<c.level
}

func (c *chunk) point(p image.Point) geom.Vec3 { return c.land.Point(c.onGround(p)) }

// addSurface starts from two triangles, whose diagonal runs either from the chunk's first corner or across it.
func (c *chunk) addSurface(fromFirst bool) {
	corners := [...]image.Point{{0, 0}, {0, c.cells}, {c.cells, c.cells}, {c.cells, 0}}
	for _, p := range corners {
		c.coarser[p.Y][p.X] = c.point(p).Y
	}
	first := 1
	if fromFirst {
		first = 0
	}
	c.subdivide(corners[first+2], corners[first], corners[first+1])
	c.subdivide(corners[first], corners[first+2], corners[(first+3)%4])
	if !c.exact {
		return
	}
	for i := range c.cells * c.cells {
		p := image.Pt(i%c.cells, i/c.cells)
		opposite := p.Add(image.Pt(1, 1))
		c.addTriangle(p, p.Add(image.Pt(0, 1)), opposite)
		c.addTriangle(p, opposite, p.Add(image.Pt(1, 0)))
	}
}

// subdivide splits a triangle, whose hypotenuse runs from a to b, as far as the level needs. It finds the coarser height
// of each point on the way. An exact chunk is split all the way for those heights, and adds its triangles afterwards.
func (c *chunk) subdivide(a, b, apex image.Point) {
	sum := a.Add(b)
	middle := sum.Div(2)
	x, z := c.onGround(middle)
	if sum != middle.Mul(2) || !c.exact && !c.rtin.needs(x, z, c.level) {
		if !c.exact {
			c.addTriangle(a, b, apex)
		}
		return
	}
	next := c.level + 1
	if c.exact {
		next = 0
	}
	c.coarser[middle.Y][middle.X] = c.point(middle).Y
	if !c.rtin.needs(x, z, next) {
		from := c.point(a)
		span := c.point(b).Sub(from).Flat()
		share := c.point(middle).Sub(from).Dot(span) / max(span.Dot(span), 1e-9) // a half, except at the edge of the ground
		c.coarser[middle.Y][middle.X] = geom.Lerp(c.coarser[a.Y][a.X], c.coarser[b.Y][b.X], share)
	}
	c.subdivide(apex, a, middle)
	c.subdivide(b, apex, middle)
}

// addTriangle leaves out one that lies beyond the edge of the ground.
func (c *chunk) addTriangle(a, b, apex image.Point) {
	if x, z := c.onGround(image.Pt(min(a.X, b.X, apex.X), min(a.Y, b.Y, apex.Y))); x < c.land.Columns-1 && z < c.land.Rows-1 {
		c.mesh.Indices = append(c.mesh.Indices, c.vertex(a), c.vertex(b), c.vertex(apex))
	}
}

// vertex returns a point's index in the mesh, and adds it on first use.
func (c *chunk) vertex(p image.Point) uint32 {
	index := &c.vertices[p.Y][p.X]
	if *index == 0 {
		x, z := c.onGround(p)
		at := c.point(p)
		normal := normalAt(&c.land.Ground, x, z, 1<<c.level)
		c.mesh.Vertices = append(c.mesh.Vertices, model.Vertex{At: at, Normal: normal, U: c.coarser[p.Y][p.X] - at.Y, V: c.morphDistance})
		*index = uint32(len(c.mesh.Vertices))
	}
	return *index - 1
}

// addSkirt hangs a skirt from one of the sides, down to below wherever a neighbour's edge may be, to hide cracks between
// levels of detail.
func (c *chunk) addSkirt(side int) {
	l := c.land
	step := 1 << c.level
	last := image.Pt(min(c.cells, (l.Columns-2-c.corner.X+step)/step), min(c.cells, (l.Rows-2-c.corner.Y+step)/step))
	start := [...]image.Point{{}, {X: last.X}, last, {Y: last.Y}}[side]
	along := sides[(side+1)%len(sides)]
	var top, foot uint32
	for p := start; p.In(image.Rectangle{Max: last.Add(image.Pt(1, 1))}); p = p.Add(along) {
		if c.vertices[p.Y][p.X] == 0 {
			continue
		}
		nextTop, nextFoot := c.vertex(p), uint32(len(c.mesh.Vertices))
		v := c.mesh.Vertices[nextTop]
		v.At.Y = c.skirtFoot(p, along)
		v.U = 0
		c.mesh.Vertices = append(c.mesh.Vertices, v)
		if p != start {
			c.mesh.Indices = append(c.mesh.Indices, top, nextTop, nextFoot, top, nextFoot, foot)
		}
		top = nextTop
		foot = nextFoot
	}
}

// skirtFoot returns a height that is below the ground for some way along an edge, to each side of a point.
func (c *chunk) skirtFoot(p, along image.Point) float32 {
	const reach = 4 // steps in a cell of the shape into which a coarser neighbour morphs
	l := c.land
	step := 1 << c.level
	x, z := c.onGround(p)
	lowest := c.point(p).Y
	if along.X == 0 && (x == 0 || x >= l.Columns-1) || along.Y == 0 && (z == 0 || z >= l.Rows-1) {
		lowest = c.lowest
	}
	for half := -2 * reach; half <= 2*reach; half++ {
		off := along.Mul(half * step / 2)
		lowest = min(lowest, l.Point(x+off.X, z+off.Y).Y)
	}
	return lowest - 0.5*l.Cell*float32(step) // The margin covers the RTIN's own error.
}
