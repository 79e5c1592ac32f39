package enemies

import (
	"github.com/flinch-game/flinch/ai/path"
	"github.com/flinch-game/flinch/geom"
)

// fieldCache is a navigation mesh with an LRU cache of flow fields (Dijkstra maps). All robots that are bound for one
// node share a field, so a chase costs one search.
type fieldCache struct {
	*path.Mesh
	budget *path.Budget
	fields [8]cachedField
	uses   uint64
}

type cachedField struct {
	path.Field
	target path.Node
	used   uint64 // 0 if it is not to be used
}

// toward returns the field that leads to a place. If nobody can stand near there, no node has a path.
func (c *fieldCache) toward(at geom.Vec3, limit int) *path.Field {
	target := c.Nearest(at)
	c.uses++
	oldest := &c.fields[0]
	for i := range c.fields {
		f := &c.fields[i]
		if f.used > 0 && f.target == target {
			f.used = c.uses
			f.Limit = limit
			return &f.Field
		}
		if f.used < oldest.used {
			oldest = f
		}
	}
	oldest.Budget = c.budget
	oldest.Begin(c.Mesh, target, limit)
	oldest.target = target
	oldest.used = c.uses
	return &oldest.Field
}

func (c *fieldCache) dropFields() {
	for i := range c.fields {
		c.fields[i].used = 0
	}
}

func (c *fieldCache) reshape(within geom.Box) {
	c.Changed(within)
	c.dropFields()
}
