package physics

import "github.com/flinch-game/flinch/geom"

const (
	// An axis must beat the one before by this many metres, so that the choice does not flicker.
	faceBias = 0.0001
	edgeBias = 0.0003
)

type axisKind uint8

const (
	faceOfA axisKind = iota
	faceOfB
	twoEdges
)

// axis is a direction along which two hulls are apart, or overlap if the gap is negative.
type axis struct {
	normal geom.Vec3 // from a to b
	gap    float32
	kind   axisKind
	a, b   int // the face or the edge of each, as the kind says
}

// bestAxis returns the axis with the widest gap, or any whose gap cannot close in this step.
func (c *collider) bestAxis() axis {
	face, gap := widestFace(c.a, &c.b)
	best := axis{normal: c.a.planes[face].Normal, gap: gap, kind: faceOfA, a: face}
	if gap > c.reach(best.normal) {
		return best
	}
	if top, ok := c.levelTop(face); ok {
		return top
	}
	if gap > -flush && overFace(c.a, face, &c.b, gap) {
		return best
	}
	face, gap = widestFace(&c.b, c.a)
	if gap > best.gap+faceBias {
		best = axis{normal: c.b.planes[face].Normal.Scale(-1), gap: gap, kind: faceOfB, b: face}
		if gap > c.reach(best.normal) || gap > -flush && overFace(&c.b, face, c.a, gap) {
			return best
		}
	}
	if edges := c.widestEdges(best.gap); edges.gap > best.gap+edgeBias {
		// Rounding can pass two edges that are not outermost, so measure again.
		edges.gap = c.b.lowest(edges.normal) + c.a.lowest(edges.normal.Scale(-1))
		if edges.gap > best.gap+edgeBias {
			return edges
		}
	}
	return best
}

// levelTop returns the top of a static if b slides level with it. A floor is made
// of many solids, and b must not stub itself on their sides.
func (c *collider) levelTop(widest int) (top axis, ok bool) {
	if !c.static {
		return top, false
	}
	face := c.a.facing(c.up.Scale(-1))
	p := c.a.planes[face]
	if p.Normal.Dot(c.up) < floorLike || face != widest && c.travel.Dot(p.Normal) < -nearby {
		return top, false
	}
	top = axis{normal: p.Normal, gap: c.b.lowest(p.Normal) - p.Dist, kind: faceOfA, a: face}
	return top, geom.Abs(top.gap) < flush
}

// widestFace returns the face of one hull that the other stands farthest from.
func widestFace(h, other *hull) (face int, gap float32) {
	gap = -far
	for i := len(h.planes) - 1; i >= 0; i-- { // a prism's caps come last, and mostly win
		if h.planes[i].Height(other.middle)-other.inner < gap {
			continue
		}
		if g := other.lowest(h.planes[i].Normal) - h.planes[i].Dist; g > gap {
			face, gap = i, g
		}
	}
	return face, gap
}

// overFace reports whether the other hull's nearest corner is squarely over a face, so that no axis can be better.
func overFace(h *hull, face int, other *hull, gap float32) bool {
	for _, p := range other.corners {
		if h.planes[face].Height(p) < gap+faceBias && h.under(face, p) {
			return true
		}
	}
	return false
}
