package render

import (
	"slices"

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

// smooth returns the quad of one of a canvas's marks. Its slanted edges are anti-aliased, except for those that it shares
// with the mark before or after it, where a seam would show.
func smooth(c *scene.Canvas, index int) smoothQuad {
	corners := inPixels(c.Marks[index].Corners, c.Scale)
	q := sharp(corners)
	between := func(from, to scene.Point) geom.Vec3 { return geom.V(to.X-from.X, to.Y-from.Y, 0) }
	signedArea := between(corners[0], corners[2]).Cross(between(corners[1], corners[3])).Z / 2
	q.area = geom.Abs(signedArea)
	if q.area < tolerance {
		return q
	}

	var edges [4]quadEdge
	for i := range edges {
		along := between(corners[i], corners[(i+1)%4])
		if along.Len() < tolerance {
			continue
		}
		edges[i].normal = geom.V(-along.Y, along.X, 0).Scale(signedArea / q.area / along.Len())
		slanted := min(geom.Abs(along.X), geom.Abs(along.Y)) > tolerance
		if slanted && !isShared(c.Marks, index, i) {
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

// isShared reports whether a neighbour in the list has the same colour as a mark, and both ends of one of its edges.
func isShared(marks []scene.Mark, index, edge int) bool {
	m := &marks[index]
	for _, other := range [...]int{index - 1, index + 1} {
		if other < 0 || other == len(marks) || !slices.Contains(marks[other].Colours[:], m.Colours[edge]) {
			continue
		}
		if corners := marks[other].Corners[:]; slices.Contains(corners, m.Corners[edge]) && slices.Contains(corners, m.Corners[(edge+1)%4]) {
			return true
		}
	}
	return false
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
