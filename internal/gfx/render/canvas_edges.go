package render

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// smoothQuad is a mark's quad in pixels, with what the canvas's shaders need for analytic anti-aliasing.
type smoothQuad struct {
	corners [4]scene.Point
	edges   [4][4]float32 // For each corner, how far it lies inside each edge, plus a half. A sharp edge has 1 throughout.
	area    float32
}

const (
	fringe    = 0.5  // pixels by which a smooth edge is moved outward
	maxMitre  = 2    // pixels by which that may move a corner
	tolerance = 0.01 // pixels within which two coordinates are the same
)

func inPixels(corners [4]scene.Point, scale float32) [4]scene.Point {
	for i, p := range corners {
		corners[i] = scene.Point{X: p.X * scale, Y: p.Y * scale}
	}
	return corners
}

// sharp returns a quad without anti-aliasing.
func sharp(corners [4]scene.Point) smoothQuad {
	covered := [4]float32{1, 1, 1, 1}
	return smoothQuad{corners: corners, edges: [4][4]float32{covered, covered, covered, covered}}
}

// quadEdge is the edge that starts at a corner. Its normal points inward, and is zero if the edge has no length.
type quadEdge struct {
	normal geom.Vec3
	grown  float32 // pixels
}

// slantedEdges is the set of the slanted edges of a canvas's shapes, each directed clockwise. Two shapes that lie side by side
// have their shared edge in both directions.
type slantedEdges map[edgeKey]struct{}

// edgeKey is the two ends of an edge, in sixteenths of a pixel.
type edgeKey struct{ from, to [2]int32 }

func keyOf(from, to scene.Point, signedArea float32) edgeKey {
	round := func(pixels float32) int32 { return int32(math.Round(float64(16 * pixels))) }
	if signedArea < 0 {
		from, to = to, from
	}
	return edgeKey{[2]int32{round(from.X), round(from.Y)}, [2]int32{round(to.X), round(to.Y)}}
}

func (k edgeKey) isSlanted() bool { return k.from[0] != k.to[0] && k.from[1] != k.to[1] }

func between(from, to scene.Point) geom.Vec3 { return geom.V(to.X-from.X, to.Y-from.Y, 0) }

// signedAreaOf is positive for a quad whose corners run clockwise on the screen.
func signedAreaOf(corners [4]scene.Point) float32 {
	return between(corners[0], corners[2]).Cross(between(corners[1], corners[3])).Z / 2
}

// collect replaces the set with a canvas's edges.
func (s slantedEdges) collect(c *scene.Canvas) {
	clear(s)
	for i := range c.Marks {
		if c.Marks[i].Text != "" {
			continue
		}
		corners := inPixels(c.Marks[i].Corners, c.Scale)
		area := signedAreaOf(corners)
		for j, from := range corners {
			if key := keyOf(from, corners[(j+1)%4], area); key.isSlanted() {
				s[key] = struct{}{}
			}
		}
	}
}

// smooth returns a quad whose slanted edges are anti-aliased, except for those that it shares with a shape beside it,
// where a seam would show.
func (s slantedEdges) smooth(corners [4]scene.Point) smoothQuad {
	q := sharp(corners)
	signedArea := signedAreaOf(corners)
	q.area = geom.Abs(signedArea)
	if q.area < tolerance {
		return q
	}

	var edges [4]quadEdge
	for i, from := range corners {
		to := corners[(i+1)%4]
		along := between(from, to)
		if along.Len() < tolerance {
			continue
		}
		edges[i].normal = geom.V(-along.Y, along.X, 0).Scale(signedArea / q.area / along.Len())
		reversed := keyOf(to, from, signedArea)
		if _, shared := s[reversed]; reversed.isSlanted() && !shared {
			edges[i].grown = fringe
		}
	}
	for i := range corners {
		move := mitre(&edges, i)
		q.corners[i] = scene.Point{X: corners[i].X + move.X, Y: corners[i].Y + move.Y}
		for j, edge := range edges {
			if edge.grown > 0 {
				q.edges[i][j] = between(corners[j], q.corners[i]).Dot(edge.normal) + 0.5
			}
		}
	}
	return q
}

// mitre returns how far a corner moves when the two edges that meet there are grown.
func mitre(edges *[4]quadEdge, corner int) geom.Vec3 {
	before, after := edges[(corner+3)%4], edges[corner]
	if before.normal == (geom.Vec3{}) { // A triangle repeats a corner.
		before = edges[(corner+2)%4]
	}
	if after.normal == (geom.Vec3{}) {
		after = edges[(corner+1)%4]
	}
	a, b := before.normal, after.normal
	sine := a.Cross(b).Z
	if geom.Abs(sine) < tolerance {
		return a.Scale(-before.grown)
	}
	move := geom.V(after.grown*a.Y-before.grown*b.Y, before.grown*b.X-after.grown*a.X, 0).Scale(1 / sine)
	return move.Scale(maxMitre / max(move.Len(), maxMitre))
}
