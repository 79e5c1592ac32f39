package scenery

import (
	"slices"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/terrain/internal/landscape"
	"github.com/flinch-game/flinch/scene"
)

const (
	horizon   = 6000 // metres, beyond which a scene shows nothing
	maxLevels = 32
)

// tile is a square of a quadtree. Those of level 0 are the smallest.
type tile struct{ level, x, z int }

// viewpoint is where detail is measured from. Its height counts alike for all tiles, so that a cliff cannot part their levels.
type viewpoint struct{ x, z, aboveGround float32 }

// quadtree cuts a landscape into tiles.
type quadtree struct {
	origin        geom.Vec3
	side          float32 // of the smallest tile, in metres
	columns, rows int     // counted in the smallest tiles
	split         float32 // a tile is subdivided within this distance, measured in its own sides
	chosen        []tile
}

func newQuadtree(l *landscape.Land, side, split float32) quadtree {
	size := extent(l)
	count := func(length float32) int { return 1 + int((length-l.Cell/2)/side) }
	return quadtree{origin: l.Origin, side: side, split: split, columns: count(size.X), rows: count(size.Z)}
}

// extent returns a landscape's size along X and Z.
func extent(l *landscape.Land) geom.Vec3 {
	return geom.V(float32(l.Columns-1)*l.Cell, 0, float32(l.Rows-1)*l.Cell)
}

func (q *quadtree) sideOf(t tile) float32 { return q.side * float32(int(1)<<t.level) }

func (q *quadtree) corner(t tile) geom.Vec3 {
	return q.origin.Along(geom.V(float32(t.x), 0, float32(t.z)), q.sideOf(t))
}

// distance returns the distance from a viewpoint to the nearest point of a tile.
func (q *quadtree) distance(t tile, from viewpoint) float32 {
	low, side := q.corner(t), q.sideOf(t)
	return geom.V(max(low.X-from.x, from.x-low.X-side, 0), from.aboveGround, max(low.Z-from.z, from.z-low.Z-side, 0)).Len()
}

// selectLOD returns tiles that cover the landscape exactly once. The slice is valid until the next call.
func (q *quadtree) selectLOD(from viewpoint) []tile {
	var root tile
	for 1<<root.level < max(q.columns, q.rows) {
		root.level++
	}
	q.chosen = q.chosen[:0]
	q.descend(root, from)
	return q.chosen
}

// covers reports whether a tile has any of the landscape in it, within the horizon.
func (q *quadtree) covers(t tile, from viewpoint) bool {
	return min(t.x, t.z) >= 0 && t.x<<t.level < q.columns && t.z<<t.level < q.rows && q.distance(t, from) <= horizon
}

func (q *quadtree) splits(t tile, from viewpoint) bool {
	return t.level > 0 && q.distance(t, from) < q.split*q.sideOf(t)
}

// selects reports whether a tile is among those of selectLOD.
func (q *quadtree) selects(t tile, from viewpoint) bool {
	return q.covers(t, from) && !q.splits(t, from) && q.splits(tile{t.level + 1, t.x / 2, t.z / 2}, from)
}

func (q *quadtree) descend(t tile, from viewpoint) {
	switch {
	case !q.covers(t, from):
	case !q.splits(t, from):
		q.chosen = append(q.chosen, t)
	default:
		for quarter := range 4 {
			q.descend(tile{t.level - 1, 2*t.x + quarter%2, 2*t.z + quarter/2}, from)
		}
	}
}

// meshCache keeps the meshes of the tiles in use, and pools the others for reuse.
type meshCache struct {
	inUse   map[tile]*cachedMesh
	spare   [maxLevels][]*cachedMesh                   // by level, as those need about the same memory
	largest [maxLevels]struct{ vertices, indices int } // each mesh reserves this much, so that it grows only once
}

type cachedMesh struct {
	model.Mesh
	handle scene.Mesh
	skirts [len(sides)]scene.Part // of a chunk of ground, after its surface
	wanted bool                   // since the last eviction
}

// get returns a tile's mesh. If there is none, build fills an empty one.
func (s *meshCache) get(sc *scene.Scene, t tile, build func(*cachedMesh, tile)) *cachedMesh {
	m := s.inUse[t]
	if m == nil {
		m = s.take(sc, t)
		most := &s.largest[t.level]
		m.Vertices = slices.Grow(m.Vertices[:0], most.vertices)
		m.Indices = slices.Grow(m.Indices[:0], most.indices)
		build(m, t)
		most.vertices = max(most.vertices, len(m.Vertices))
		most.indices = max(most.indices, len(m.Indices))
		sc.Meshes.Set(m.handle, &m.Mesh)
	}
	m.wanted = true
	return m
}

func (s *meshCache) take(sc *scene.Scene, t tile) (m *cachedMesh) {
	if spare := s.spare[t.level]; len(spare) > 0 {
		m, s.spare[t.level] = spare[len(spare)-1], spare[:len(spare)-1]
	} else {
		m = &cachedMesh{handle: sc.Meshes.Add(nil)}
	}
	if s.inUse == nil {
		s.inUse = map[tile]*cachedMesh{}
	}
	s.inUse[t] = m
	return m
}

// evictUnused returns to the pool the meshes that have not been asked for since the last call.
func (s *meshCache) evictUnused() {
	for t, m := range s.inUse {
		if !m.wanted {
			s.spare[t.level] = append(s.spare[t.level], m)
			delete(s.inUse, t)
		}
		m.wanted = false
	}
}
