package occlusion

import (
	"math/bits"

	"github.com/flinch-game/flinch/geom"
)

// linear is a linear function of a position in the buffer, which is measured in cells.
type linear struct{ perColumn, perRow, origin float32 }

func (f linear) scaled(k float32) linear { return linear{k * f.perColumn, k * f.perRow, k * f.origin} }

func (f linear) minus(g linear) linear {
	return linear{f.perColumn - g.perColumn, f.perRow - g.perRow, f.origin - g.origin}
}

// leastInCell returns the function that gives, at a cell's corner, the least value of f in the cell and its margin.
func (f linear) leastInCell() linear {
	const reach = 0.5 + edgeMargin
	f.origin += (f.perColumn+f.perRow)/2 - reach*(geom.Abs(f.perColumn)+geom.Abs(f.perRow))
	return f
}

// rays is the eye, and the ray through each position in the buffer. A ray's length gives it a depth of one metre.
type rays struct{ eye, perColumn, perRow, origin geom.Vec3 }

// raysIn returns the view's rays in the space of something that has a pose.
func (b *Buffer) raysIn(pose geom.Pose) rays {
	eye := pose.Inverse().Mul(b.view.Eye)
	low := b.view.Low.Scale(1 / b.near())
	size := b.view.High.Sub(b.view.Low).Scale(1 / b.near())
	return rays{eye.At, eye.Turn.Rotate(geom.V(size.X/columns, 0, 0)), eye.Turn.Rotate(geom.V(0, size.Y/rows, 0)), eye.Turn.Rotate(low)}
}

// rasterise draws the opaque front faces of an occluder as one polygon, so that there are no gaps between them. It needs
// no clipping, since it works from the faces' planes in homogeneous coordinates (Olano and Greer).
func (b *Buffer) rasterise(o *placed, opaque []bool, within footprint) {
	const minHeight = 1e-3 // metres; an eye that is closer to a face's plane leaves its depth to rounding
	r := b.raysIn(o.pose)
	var heights [MaxFaces]float32 // of the eye above each plane
	var slopes [MaxFaces]linear   // how fast a ray climbs away from each plane
	var front uint32
	for i := range o.Shape.Faces {
		plane := &o.Shape.Faces[i].Plane
		heights[i] = plane.Height(r.eye)
		slopes[i] = linear{plane.Normal.Dot(r.perColumn), plane.Normal.Dot(r.perRow), plane.Normal.Dot(r.origin)}
		if material := o.Materials[i]; heights[i] > minHeight && material != Undrawn && opaque[material] {
			front |= 1 << i
		}
	}
	if front == 0 {
		return
	}
	p := &b.polygon
	p.reset()
	for faces := front; faces != 0; faces &= faces - 1 {
		i := bits.TrailingZeros32(faces)
		depth := slopes[i].scaled(-1 / heights[i])
		p.depths = append(p.depths, depth.leastInCell())
		if within.nearest >= 1/b.near() { // What the near plane cuts off is not drawn, and hides nothing.
			p.addEdge(linear{origin: (1 - relativeBias) / b.near()}.minus(depth))
		}
		// The outline is where these faces meet the others. If it is concave, this keeps only its convex kernel.
		for others := o.neighbours[i] &^ front; others != 0; others &= others - 1 {
			k := bits.TrailingZeros32(others)
			p.addEdge(slopes[i].scaled(heights[k]).minus(slopes[k].scaled(heights[i])))
		}
	}
	b.fill(p, within.rect)
	b.drawn++
}

// polygon is a convex polygon on the screen. Its slices are reused.
type polygon struct {
	edges  []linear // It covers the cells where none is negative.
	depths []linear // Its inverse depth is the least of these.
}

func (p *polygon) reset() {
	p.edges = p.edges[:0]
	p.depths = p.depths[:0]
}

func (p *polygon) addEdge(inside linear) { p.edges = append(p.edges, inside.leastInCell()) }

// span narrows a range of a row's cells to those that the polygon covers.
func (p *polygon) span(row float32, from, to int) (int, int) {
	for _, edge := range p.edges {
		atLeft := edge.origin + edge.perRow*row
		switch {
		case edge.perColumn > 0:
			from = max(from, clampedFloor(1-atLeft/edge.perColumn, columns))
		case edge.perColumn < 0:
			to = min(to, clampedFloor(1-atLeft/edge.perColumn, columns))
		case atLeft < 0:
			return 0, 0
		}
	}
	return from, to
}

func (b *Buffer) fill(p *polygon, within rect) {
	for y := within.bottom; y < within.top; y++ {
		from, to := p.span(float32(y), within.left, within.right)
		b.work -= len(p.edges)
		// The depth is piecewise linear along the row, with a piece for each face.
		for from < to {
			depth, step, length := p.pieceAt(float32(from), float32(y), to-from)
			cells := b.cells[y][from : from+length]
			for i := range cells {
				if depth > cells[i] {
					cells[i] = depth
				}
				depth += step
			}
			from += length
			b.work -= length
		}
	}
}

// pieceAt returns the inverse depth at a cell, its change from column to column, and for how many of some cells that holds.
func (p *polygon) pieceAt(x, y float32, cells int) (depth, step float32, length int) {
	for i, d := range p.depths {
		if here := d.origin + d.perColumn*x + d.perRow*y; i == 0 || here < depth {
			depth = here
			step = d.perColumn
		}
	}
	length = cells
	for _, d := range p.depths {
		if d.perColumn < step {
			lead := d.origin + d.perColumn*x + d.perRow*y - depth
			length = clampedFloor(1+lead/(step-d.perColumn), length)
		}
	}
	return depth, step, max(length, 1)
}
