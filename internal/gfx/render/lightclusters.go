package render

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

const clustersASide = 64

// lightClusters assigns point lights to the cells of a grid over the ground, so that a pixel evaluates only those that can
// reach it. The grid spans the lights' ranges, with a border of empty cells for everything beyond.
type lightClusters struct {
	masks []uint32   // row by row; bit i stands for light i
	chart [4]float32 // the scale and offset from world X and Z to a cell
}

// assign fills the grid from at most 32 lights.
func (c *lightClusters) assign(lights []scene.Light) {
	if c.masks == nil {
		c.masks = make([]uint32, clustersASide*clustersASide)
	}
	clear(c.masks)
	if len(lights) == 0 {
		return
	}
	bounds := reachOf(lights[0])
	for _, l := range lights {
		bounds = bounds.Union(reachOf(l))
	}
	const border = 1.5 // cells
	cell := max(bounds.Size().X, bounds.Size().Z, 1) / (clustersASide - 2*border)
	c.chart = [4]float32{1 / cell, 1 / cell, border - bounds.Min.X/cell, border - bounds.Min.Z/cell}
	for i, l := range lights {
		left, top := c.cellOf(reachOf(l).Min)
		right, bottom := c.cellOf(reachOf(l).Max)
		centre := geom.V(l.At.X/cell+c.chart[2], 0, l.At.Z/cell+c.chart[3])
		radius := l.Range/cell + 0.71 // half a cell's diagonal more
		for z := top; z <= bottom; z++ {
			for x := left; x <= right; x++ {
				if off := geom.V(float32(x)+0.5, 0, float32(z)+0.5).Sub(centre); off.Dot(off) <= radius*radius {
					c.masks[z*clustersASide+x] |= 1 << i
				}
			}
		}
	}
}

func reachOf(l scene.Light) geom.Box {
	return geom.BoxAround(l.At).Grown(geom.V(l.Range, l.Range, l.Range))
}

// cellOf returns the cell that holds a point, as lightclusters.glsl finds it.
func (c *lightClusters) cellOf(p geom.Vec3) (x, z int) {
	index := func(cells float32) int { return min(max(int(cells), 0), clustersASide-1) }
	return index(p.X*c.chart[0] + c.chart[2]), index(p.Z*c.chart[1] + c.chart[3])
}
