package scenery

import (
	"image"
	"slices"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/terrain/internal/landscape"
	"github.com/flinch-game/flinch/scene"
)

const (
	chunkCells = 16 // a side of a chunk, at most; those of level 0 have half as many
	farLevel   = 3  // of chunks, from which vertices are too few to carry low quality's colours
)

// sides are the steps to a chunk's neighbours, in the order of its skirts.
var sides = [...]image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}

// ground draws the terrain in chunks. Those of level 0 have the very triangles that things collide with, and those of
// level n are cut from level n-1 of an RTIN. Toward the distance at which a coarser chunk takes over, ground_shape.glsl
// morphs a chunk into that one's shape. This is geomorphing, after Strugar's continuous distance-dependent level of
// detail (CDLOD). A vertex's U is how far it must rise, and its V is that distance.
type ground struct {
	land      *landscape.Land
	lowest    float32
	rtin      *rtin
	tiles     quadtree
	meshCache meshCache
	whole     scene.Mesh
}

func (g *ground) reset(l *landscape.Land, d *detail, terrainMap *image.RGBA) {
	g.land = l
	g.tiles = newQuadtree(l, chunkCells/2*l.Cell, d.chunkSplit)
	limits := rtinLimits{height: d.groundError * d.chunkSplit * chunkCells * l.Cell, terrainMap: terrainMap}
	if d.vertexColours {
		limits.colourLevels = farLevel - 1
	}
	g.rtin = newRTIN(l, limits)
	g.whole = 0
	g.lowest = slices.Min(l.Heights)
	g.meshCache.evictUnused()
}

func (g *ground) draw(sc *scene.Scene, from viewpoint, near, far scene.Material) {
	for _, t := range g.tiles.selectLOD(from) {
		m := g.meshCache.get(sc, t, g.build)
		object := scene.Object{Mesh: m.handle, Material: near, Part: scene.Part{To: m.skirts[0].From}, Static: true, NoShadow: true}
		if t.level >= farLevel {
			object.Material = far
		}
		sc.Draw(object)
		for i, side := range sides { // Chunks of one level meet exactly, and need no skirt between them.
			if !g.tiles.selects(tile{t.level, t.x + side.X, t.z + side.Y}, from) {
				object.Part = m.skirts[i]
				sc.Draw(object)
			}
		}
	}
	g.meshCache.evictUnused()
}

func (g *ground) drawWhole(sc *scene.Scene, material scene.Material) {
	if g.whole == 0 {
		m := &model.Mesh{}
		for i := range g.land.Heights {
			x, z := i%g.land.Columns, i/g.land.Columns
			m.Vertices = append(m.Vertices, model.Vertex{At: g.land.Point(x, z), Normal: normalAt(&g.land.Ground, x, z, 1), V: horizon})
		}
		addGrid(m, g.land.Columns, g.land.Rows)
		m.Bind(0) // nothing is culled within a mesh that has a skin
		g.whole = sc.Meshes.Add(m)
	}
	sc.Draw(scene.Object{Mesh: g.whole, Material: material, Static: true, NoShadow: true})
}

func (g *ground) build(m *cachedMesh, t tile) {
	c := chunk{ground: g, mesh: &m.Mesh, level: max(t.level-1, 0), exact: t.level == 0, morphDistance: 2 * g.tiles.split * g.tiles.sideOf(t)}
	c.corner = image.Pt(t.x, t.z).Mul(chunkCells / 2 << t.level)
	c.cells = chunkCells / 2 << t.level >> c.level
	c.addSurface((t.x^t.z)&1 == 0)
	for i := range sides {
		m.skirts[i].From = len(m.Indices)
		c.addSkirt(i)
		m.skirts[i].To = len(m.Indices)
	}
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
