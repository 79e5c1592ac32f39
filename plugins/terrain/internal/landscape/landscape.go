// Package landscape holds terrain as data: heightmap generation and editing, heightfield collision, and the placement of
// grass, trees and rocks.
package landscape

import "github.com/flinch-game/flinch/geom"

// Land is one map's landscape. It does not change once made.
type Land struct {
	Ground
	Grass []uint8 // how densely it grows at each of the ground's points, from 0 to 255
	Trail []uint8 // likewise, how far the ground is trodden to bare earth
	Water float32 // the height of the shore, which is sand
	Snow  float32 // the height from which snow lies
	Trees []Prop
	Rocks []Prop
}

// Prop is a tree or a rock.
type Prop struct {
	At    geom.Vec3 // on the ground
	Yaw   float32
	Size  float32 // a tree's height, or a rock's width, in metres
	Shape uint8   // a random number that chooses among the models
}

// Ground is a grid of heights. Each cell is two triangles, cut from its corner (x, z) to (x+1, z+1).
type Ground struct {
	Origin        geom.Vec3 // of point (0, 0), which has the least X and Z; its Y is 0
	Cell          float32   // metres from one point to the next
	Columns, Rows int       // of points, along X and along Z; any number from 2
	Heights       []float32 // in the world, row by row
}

// Point returns a point of the grid. One beyond its edge gives the nearest on it.
func (g *Ground) Point(x, z int) geom.Vec3 {
	x, z = min(max(x, 0), g.Columns-1), min(max(z, 0), g.Rows-1)
	return g.Origin.Add(geom.V(float32(x)*g.Cell, g.Heights[z*g.Columns+x], float32(z)*g.Cell))
}

// Height returns the height of the ground under a point, or at the nearest edge.
func (g *Ground) Height(at geom.Vec3) float32 {
	u := geom.Clamp((at.X-g.Origin.X)/g.Cell, 0, float32(g.Columns-1))
	v := geom.Clamp((at.Z-g.Origin.Z)/g.Cell, 0, float32(g.Rows-1))
	x, z := min(int(u), g.Columns-2), min(int(v), g.Rows-2)
	u, v = u-float32(x), v-float32(z)
	near, far := g.Heights[z*g.Columns+x:], g.Heights[(z+1)*g.Columns+x:]
	if u > v {
		return near[0] + u*(near[1]-near[0]) + v*(far[1]-near[1])
	}
	return near[0] + v*(far[0]-near[0]) + u*(far[1]-far[0])
}
