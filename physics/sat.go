package physics

import "github.com/flinch-game/flinch/geom"

const (
	// An axis must beat the previous best by this many metres, so that the choice does not flicker.
	faceBias = 0.0001
	edgeBias = 0.0003
)

type axisKind uint8

const (
	faceOfA axisKind = iota
	faceOfB
	twoEdges
)

// axis is a candidate separating axis. The two hulls are apart along it, or overlap if the gap is negative.
type axis struct {
	normal geom.Vec3 // from a to b
	gap    float32
	kind   axisKind
	a, b   int // the index of the face or edge on each hull, depending on kind
}

// bestAxis is the separating axis test (SAT). It returns the axis with the widest gap, or the first whose gap cannot
// close in this step.
func (c *collider) bestAxis() axis {
	face, gap := queryFaces(c.a, &c.b)
	best := axis{normal: c.a.planes[face].Normal, gap: gap, kind: faceOfA, a: face}
	if gap > c.speculativeDistance(best.normal) {
		return best
	}
	if top, ok := c.levelTop(face); ok {
		return top
	}
	if gap > -levelTolerance && overFace(c.a, face, &c.b, gap) {
		return best
	}
	face, gap = queryFaces(&c.b, c.a)
	if gap > best.gap+faceBias {
		best = axis{normal: c.b.planes[face].Normal.Scale(-1), gap: gap, kind: faceOfB, b: face}
		if gap > c.speculativeDistance(best.normal) || gap > -levelTolerance && overFace(&c.b, face, c.a, gap) {
			return best
		}
	}
	if edges := c.queryEdges(best.gap); edges.gap > best.gap+edgeBias {
		// Rounding can pass two edges that are not outermost, so measure again.
		edges.gap = c.b.minProjection(edges.normal) + c.a.minProjection(edges.normal.Scale(-1))
		if edges.gap > best.gap+edgeBias {
			return edges
		}
	}
	return best
}

// levelTop returns the axis of a static's top face if b slides level with it. A floor is made of many solids, and b
// must not catch on their internal edges (ghost collisions).
func (c *collider) levelTop(widest int) (top axis, ok bool) {
	if !c.static {
		return top, false
	}
	face := c.a.facing(c.up.Scale(-1))
	p := c.a.planes[face]
	if p.Normal.Dot(c.up) < minFloorCos || face != widest && c.travel.Dot(p.Normal) < -speculativeMargin {
		return top, false
	}
	top = axis{normal: p.Normal, gap: c.b.minProjection(p.Normal) - p.Dist, kind: faceOfA, a: face}
	return top, geom.Abs(top.gap) < levelTolerance
}

// queryFaces returns the face of h that has the greatest separation from the other hull.
func queryFaces(h, other *hull) (face int, gap float32) {
	gap = -far
	for i := len(h.planes) - 1; i >= 0; i-- { // a prism's caps come last, and usually win
		if h.planes[i].Height(other.middle)-other.inner < gap {
			continue
		}
		if g := other.minProjection(h.planes[i].Normal) - h.planes[i].Dist; g > gap {
			face, gap = i, g
		}
	}
	return face, gap
}

// overFace reports whether the other hull's nearest corner is squarely over a face, so that no axis can be better.
func overFace(h *hull, face int, other *hull, gap float32) bool {
	for _, p := range other.corners {
		if h.planes[face].Height(p) < gap+faceBias && h.projectsOnto(face, p) {
			return true
		}
	}
	return false
}
