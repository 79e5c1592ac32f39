package modelfile

import (
	"errors"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// maxEarTests bounds the time spent on a file's concave faces, each of which costs the square of its corners.
const maxEarTests = 200_000_000

var errEarTests = errors.New("its concave faces have too many corners: export it as triangles")

// earClipper triangulates polygons by ear clipping. A polygon of n corners always gives n-2 triangles, even if it crosses itself.
type earClipper struct {
	corners []earCorner
	reflex  []int // the corners that were not convex at first; only they can lie within an ear
	tests   int
}

type earCorner struct {
	x, y          float64
	before, after int
	clipped       bool
}

// earWinding is positive if a, b and c run anticlockwise.
func earWinding(a, b, c *earCorner) float64 { return (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x) }

func (a *earCorner) on(b *earCorner) bool { return a.x == b.x && a.y == b.y }

// clip appends the triangles of a ring of vertices that runs anticlockwise about a normal.
func (e *earClipper) clip(indices []uint32, vertices []model.Vertex, ring []uint32, normal geom.Vec3) ([]uint32, error) {
	if len(ring) == 3 {
		return append(indices, ring...), nil
	}
	e.project(vertices, ring, normal)
	for at, left, refused := 1, len(ring), 0; left >= 3; {
		c := &e.corners[at]
		e.tests++
		if e.tests > maxEarTests {
			return nil, errEarTests
		}
		// If no corner is an ear, one without area is clipped, and failing that any corner.
		flat := refused >= left && e.turn(at) == 0
		if left == 3 || len(e.reflex) == 0 || len(e.reflex) == len(ring) || flat || refused >= 2*left || e.isEar(at) {
			indices = append(indices, ring[c.before], ring[at], ring[c.after])
			e.corners[c.before].after = c.after
			e.corners[c.after].before = c.before
			c.clipped = true
			left--
			refused = 0
		} else {
			refused++
		}
		at = c.after
	}
	return indices, nil
}

// project projects the ring to 2D by dropping the axis that is nearest the normal, which keeps straight lines exactly straight.
func (e *earClipper) project(vertices []model.Vertex, ring []uint32, normal geom.Vec3) {
	e.corners, e.reflex = e.corners[:0], e.reflex[:0]
	for i, index := range ring {
		p := vertices[index].At
		x := p.X
		y := p.Y
		facing := normal.Z
		if geom.Abs(normal.X) > geom.Abs(facing) {
			x = p.Y
			y = p.Z
			facing = normal.X
		}
		if geom.Abs(normal.Y) > geom.Abs(facing) {
			x = p.Z
			y = p.X
			facing = normal.Y
		}
		if facing < 0 {
			x = -x
		}
		e.corners = append(e.corners, earCorner{x: float64(x), y: float64(y), before: (i + len(ring) - 1) % len(ring), after: (i + 1) % len(ring)})
	}
	for i := range e.corners {
		if e.turn(i) <= 0 {
			e.reflex = append(e.reflex, i)
		}
	}
}

func (e *earClipper) turn(at int) float64 {
	c := &e.corners[at]
	return earWinding(&e.corners[c.before], c, &e.corners[c.after])
}

func (e *earClipper) isEar(at int) bool {
	b := &e.corners[at]
	a, c := &e.corners[b.before], &e.corners[b.after]
	if earWinding(a, b, c) <= 0 {
		return b.on(a) || b.on(c) || a.on(c)
	}
	for _, i := range e.reflex {
		e.tests++
		p := &e.corners[i]
		if p.clipped || p.on(a) || p.on(b) || p.on(c) { // a bridge to a hole passes its ends twice
			continue
		}
		if earWinding(a, b, p) >= 0 && earWinding(b, c, p) >= 0 && earWinding(c, a, p) >= 0 {
			return false
		}
	}
	return true
}
