package physics

import (
	"math"
	"math/bits"

	"github.com/flinch-game/flinch/geom"
)

const parallel = 0.01 // the sine of the angle within which two edges give no axis

// faceMask belongs to one face. It has a bit for each edge that has the face on its left, and on its right.
type faceMask struct{ left, right uint64 }

// queryEdges returns the edge-edge axis with the greatest separation. It tries only the pairs of edges whose arcs
// cross on the Gauss map, as in Gregorius's "The separating axis test between convex polyhedra". That depends on four
// signs, which defeat branch prediction, so they are gathered as bits, for 64 of b's edges at a time.
func (c *collider) queryEdges(toBeat float32) axis {
	a, b := c.a, &c.b
	best := axis{gap: -far, kind: twoEdges}
	c.masks = resized(c.masks, len(b.planes))
	c.rising = resized(c.rising, len(a.planes))
	masks, rising := c.masks, c.rising // for each face of a, the edges of b that run up from it
	for first := 0; first < len(b.edges); first += 64 {
		clear(masks)
		clear(rising)
		for j, e := range b.edges[first:min(first+64, len(b.edges))] {
			if b.cullsEdge(e, a, toBeat) {
				continue
			}
			bit, along := uint64(1)<<j, b.corners[e.to].Sub(b.corners[e.from])
			masks[e.left].left |= bit
			masks[e.right].right |= bit
			for f := range rising {
				rising[f] |= bit & maskIfPositive(a.planes[f].Normal.Dot(along))
			}
		}
		for i, e := range a.edges {
			if a.cullsEdge(e, b, toBeat) {
				continue
			}
			along := a.corners[e.to].Sub(a.corners[e.from])
			var left, right uint64
			for f, m := range masks {
				up := maskIfPositive(b.planes[f].Normal.Dot(along))
				left, right = left|m.left&up, right|m.right&up
			}
			crossing := (left ^ right) & (rising[e.left] ^ rising[e.right]) &^ (left ^ rising[e.left])
			for ; crossing != 0; crossing &= crossing - 1 {
				c.tryEdges(&best, i, first+bits.TrailingZeros64(crossing))
			}
		}
	}
	return best
}

// cullsEdge reports whether another hull is so far behind an edge that no axis through the edge can beat a gap.
func (h *hull) cullsEdge(e edge, other *hull, gap float32) bool {
	return max(h.planes[e.left].Height(other.middle), h.planes[e.right].Height(other.middle)) < min(0, gap+other.inner)
}

// maskIfPositive returns all ones, or zero if x has its sign bit set.
func maskIfPositive(x float32) uint64 { return uint64(math.Float32bits(x)>>31) - 1 }

func (c *collider) tryEdges(best *axis, i, j int) {
	a, b := c.a, &c.b
	ea, eb := &a.edges[i], &b.edges[j]
	alongA, alongB := a.corners[ea.to].Sub(a.corners[ea.from]), b.corners[eb.to].Sub(b.corners[eb.from])
	normal := alongA.Cross(alongB)
	length := lengthSq(normal)
	if length <= parallel*parallel*lengthSq(alongA)*lengthSq(alongB) {
		return
	}
	outward := normal.Dot(a.planes[ea.left].Normal.Add(a.planes[ea.right].Normal))
	normal = normal.Scale(float32(math.Copysign(1, float64(outward))) / geom.Sqrt(length))
	if gap := normal.Dot(b.corners[eb.from].Sub(a.corners[ea.from])); gap > best.gap {
		best.normal = normal
		best.gap = gap
		best.a = i
		best.b = j
	}
}
