// Package fracture breaks flat, convex panes into convex cells.
//
// [Sites] lets cracks run from an impact through a random field of strength, and
// puts a site between each two. [Voronoi] turns sites into cells. A [Pane] uses
// both as it is hit again and again, and keeps its [Cracks] in a form that is
// small and plain enough to hash, save and send. Lengths are in metres.
package fracture

import (
	"errors"
	"math"
)

// Point is a place on a pane.
type Point struct{ X, Y float64 }

func (p Point) sub(q Point) Point              { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) along(d Point, t float64) Point { return Point{p.X + d.X*t, p.Y + d.Y*t} }
func (p Point) dot(q Point) float64            { return p.X*q.X + p.Y*q.Y }
func (p Point) cross(q Point) float64          { return p.X*q.Y - p.Y*q.X }
func (p Point) length() float64                { return math.Sqrt(p.dot(p)) }

// Polygon is a convex outline, anticlockwise.
type Polygon []Point

// Rectangle returns the pane that has a corner at the origin.
func Rectangle(width, height float64) Polygon {
	return Polygon{{0, 0}, {width, 0}, {width, height}, {0, height}}
}

func (p Polygon) edge(i int) (from, dir Point) { return p[i], p[(i+1)%len(p)].sub(p[i]) }

// Area returns the square metres within the outline.
func (p Polygon) Area() (area float64) {
	for i := 2; i < len(p); i++ {
		area += p[i-1].sub(p[0]).cross(p[i].sub(p[0])) / 2
	}
	return area
}

// Distance returns how far a point is from the polygon, which is 0 within it.
func (p Polygon) Distance(to Point) float64 {
	minDistSq, inside := math.Inf(1), len(p) > 0
	for i := range p {
		from, dir := p.edge(i)
		if offset := to.sub(from); dir.cross(offset) < 0 {
			gap := offset.along(dir, -min(max(offset.dot(dir)/dir.dot(dir), 0), 1))
			minDistSq = min(minDistSq, gap.dot(gap))
			inside = false
		}
	}
	if inside {
		return 0
	}
	return math.Sqrt(minDistSq)
}

func (p Polygon) bounds() (low, high Point) {
	low, high = p[0], p[0]
	for _, c := range p[1:] {
		low, high = Point{min(low.X, c.X), min(low.Y, c.Y)}, Point{max(high.X, c.X), max(high.Y, c.Y)}
	}
	return low, high
}

// maxDistSq returns the squared distance from a point to the polygon's furthest corner.
func (p Polygon) maxDistSq(from Point) (squared float64) {
	for _, c := range p {
		if d := c.sub(from); d.dot(d) > squared {
			squared = d.dot(d)
		}
	}
	return squared
}

func (p Polygon) check() error {
	area := p.Area()
	if !(math.Abs(area) > 1e-12) || math.IsInf(area, 0) {
		return errors.New("the pane has no area")
	}
	for i := range p {
		from, dir := p.edge(i)
		for _, c := range p {
			if dir.cross(c.sub(from)) < -1e-9*math.Abs(area) {
				return errors.New("the pane's corners must run anticlockwise round a convex shape")
			}
		}
	}
	return nil
}
