package glass

import (
	"math"

	"github.com/flinch-game/flinch/fracture"
	"github.com/flinch-game/flinch/geom"
)

const (
	minEdge      = 0.001 // metres; a shorter edge is left out
	usualCorners = 16    // few cells have more, so this is the room to keep on the stack
)

// outlineOf appends a cell's corners.
func outlineOf(corners []geom.Vec3, cell fracture.Polygon) []geom.Vec3 {
	start := len(corners)
	for _, c := range cell {
		at := vec(c)
		if len(corners) == start || min(at.Dist(corners[start]), at.Dist(corners[len(corners)-1])) > minEdge {
			corners = append(corners, at)
		}
	}
	return corners
}

// cornersOf counts the corners of some of a pane's cells.
func cornersOf(cells *fracture.Pane, chosen func(cell int) bool) (corners int) {
	for i, cell := range cells.Cells {
		if chosen(i) {
			corners += len(cell)
		}
	}
	return corners
}

func middleOf(outline []geom.Vec3) (sum geom.Vec3) {
	for _, c := range outline {
		sum = sum.Add(c)
	}
	return sum.Scale(1 / float32(len(outline)))
}

// clipOutline appends the part of an outline that lies behind a plane.
func clipOutline(kept, outline []geom.Vec3, by geom.Plane) []geom.Vec3 {
	for i, a := range outline {
		b := outline[(i+1)%len(outline)]
		heightA := a.Dot(by.Normal) - by.Dist
		heightB := b.Dot(by.Normal) - by.Dist
		if heightA <= 0 {
			kept = append(kept, a)
		}
		if heightA*heightB < 0 {
			kept = append(kept, a.Lerp(b, heightA/(heightA-heightB)))
		}
	}
	return kept
}

// gridKey rounds a point of a pane to the millimetre.
func gridKey(at geom.Vec3) uint32 { return uint32(at.X*1000+0.5)<<16 | uint32(at.Y*1000+0.5) }

// randomAt returns three numbers from -1 to 1 that depend only on a point of a pane, so that a piece or a crack keeps its
// look when its neighbours break.
func randomAt(at geom.Vec3) geom.Vec3 {
	h := (uint64(gridKey(at)) + 1) * 0x9e3779b97f4a7c15
	h = (h ^ h>>29) * 0xbf58476d1ce4e5b9
	return geom.V(float32(int16(h>>48)), float32(int16(h>>32)), float32(int16(h>>16))).Scale(1.0 / math.MaxInt16)
}
