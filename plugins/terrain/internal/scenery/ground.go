package scenery

import (
	"slices"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/terrain/internal/landscape"
	"github.com/flinch-game/flinch/scene"
)

// chunkSplit is above the square root of 2, so that neighbours differ by no more than one level.
const chunkSplit = 1.5

// ground draws the terrain in chunks, each with the same number of cells whatever its size. Toward the distance at
// which a coarser chunk takes over, ground_shape.glsl morphs a chunk into that one's shape. This is geomorphing, after
// Strugar's continuous distance-dependent level of detail (CDLOD). A vertex's U is how far it must rise, and its V is
// that distance.
type ground struct {
	land      *landscape.Land
	cells     int
	lowest    float32
	tiles     quadtree
	meshCache meshCache
	whole     scene.Mesh
}

func (g *ground) reset(l *landscape.Land, d *detail) {
	g.land = l
	g.cells = d.chunkCells
	g.tiles = newQuadtree(l, float32(d.chunkCells)*l.Cell, chunkSplit)
	g.whole = 0
	g.lowest = slices.Min(l.Heights)
	g.meshCache.evictUnused()
}

func (g *ground) draw(sc *scene.Scene, from viewpoint, near, far scene.Material) {
	const farLevel = 2 // from which vertices are too few to carry low quality's colours
	for _, t := range g.tiles.selectLOD(from) {
		material := near
		if t.level >= farLevel {
			material = far
		}
		sc.Draw(scene.Object{Mesh: g.meshCache.get(sc, t, g.build).handle, Material: material, Static: true, NoShadow: true})
	}
	g.meshCache.evictUnused()
}

func (g *ground) drawWhole(sc *scene.Scene, material scene.Material) {
	if g.whole == 0 {
		m := &model.Mesh{}
		chunk{Ground: &g.land.Ground, step: 1, columns: g.land.Columns, rows: g.land.Rows}.addSurface(m, 2*horizon)
		m.Bind(0) // nothing is culled within a mesh that has a skin
		g.whole = sc.Meshes.Add(m)
	}
	sc.Draw(scene.Object{Mesh: g.whole, Material: material, Static: true, NoShadow: true})
}

func (g *ground) build(m *model.Mesh, t tile) {
	c := chunk{Ground: &g.land.Ground, lowest: g.lowest, step: 1 << t.level, x: t.x * g.cells << t.level, z: t.z * g.cells << t.level}
	points := func(left int) int { return 1 + min(g.cells, (left+c.step-1)/c.step) }
	c.columns, c.rows = points(g.land.Columns-1-c.x), points(g.land.Rows-1-c.z)
	c.addSurface(m, 2*chunkSplit*g.tiles.sideOf(t))
	c.addSkirt(m, 0, 0, 1, 0, c.columns)
	c.addSkirt(m, c.columns-1, 0, 0, 1, c.rows)
	c.addSkirt(m, c.columns-1, c.rows-1, -1, 0, c.columns)
	c.addSkirt(m, 0, c.rows-1, 0, -1, c.rows)
}

// chunk samples a part of the ground at every step points. Its last point may be nearer, at the edge of the ground.
type chunk struct {
	*landscape.Ground
	lowest        float32 // of all the ground
	x, z, step    int
	columns, rows int // of its own points
}

func (c chunk) point(i, j int) geom.Vec3 { return c.Point(c.x+i*c.step, c.z+j*c.step) }

func (c chunk) addSurface(m *model.Mesh, morphDistance float32) {
	for j := range c.rows {
		for i := range c.columns {
			at := c.point(i, j)
			m.Vertices = append(m.Vertices, model.Vertex{At: at, Normal: normalAt(c.Ground, c.x+i*c.step, c.z+j*c.step, c.step), U: c.coarser(i, j) - at.Y, V: morphDistance})
		}
	}
	addGrid(m, c.columns, c.rows)
}

// addGrid joins a mesh's first vertices, which lie row by row, as the ground's points are joined.
func addGrid(m *model.Mesh, columns, rows int) {
	for j := range rows - 1 {
		for i := range columns - 1 {
			near, far := uint32(j*columns+i), uint32((j+1)*columns+i)
			m.Indices = append(m.Indices, near, far, far+1, near, far+1, near+1)
		}
	}
}

// coarser returns the height that the next level has at a point.
func (c chunk) coarser(i, j int) float32 {
	a, b := c.point(i-i%2, j-j%2), c.point(i+i%2, j+j%2)
	span := b.Sub(a).Flat()
	return geom.Lerp(a.Y, b.Y, c.point(i, j).Sub(a).Dot(span)/max(span.Dot(span), 1e-9))
}

// addSkirt hangs a skirt from one edge, down to below wherever a neighbour's edge may be, to hide cracks between levels
// of detail.
func (c chunk) addSkirt(m *model.Mesh, i, j, di, dj, count int) {
	const coarsest = 4 // steps in a cell of the shape into which a coarser neighbour slides
	x, z := c.x+i*c.step, c.z+j*c.step
	outermost := di == 0 && (x == 0 || x >= c.Columns-1) || dj == 0 && (z == 0 || z >= c.Rows-1)
	for n := range count {
		top := uint32(j*c.columns + i)
		foot := m.Vertices[top]
		if outermost {
			foot.At.Y = c.lowest
		}
		for half := -2 * coarsest; half <= 2*coarsest; half++ {
			off := half * c.step / 2
			foot.At.Y = min(foot.At.Y, c.Point(c.x+i*c.step+di*off, c.z+j*c.step+dj*off).Y)
		}
		foot.At.Y, foot.U = foot.At.Y-0.1*c.Cell*float32(c.step), 0
		last := uint32(len(m.Vertices))
		m.Vertices = append(m.Vertices, foot)
		if n > 0 {
			before := uint32((j-dj)*c.columns + i - di)
			m.Indices = append(m.Indices, before, top, last, before, last, last-1)
		}
		i, j = i+di, j+dj
	}
}

// normalAt returns the ground's normal at a point, over so many points to each side.
func normalAt(g *landscape.Ground, x, z, reach int) geom.Vec3 {
	x, z = min(x, g.Columns-1), min(z, g.Rows-1)
	left := max(x-reach, 0)
	right := min(x+reach, g.Columns-1)
	near := max(z-reach, 0)
	far := min(z+reach, g.Rows-1)
	alongX := (g.Heights[z*g.Columns+left] - g.Heights[z*g.Columns+right]) / float32(right-left)
	alongZ := (g.Heights[near*g.Columns+x] - g.Heights[far*g.Columns+x]) / float32(far-near)
	return geom.V(alongX, g.Cell, alongZ).Unit()
}
