package glass

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/fracture"
	"github.com/flinch-game/flinch/geom"
)

const (
	bevel    = 0.007 // metres of bright edge, which make a crack show from the front
	edgeGlow = 1.5
	minEdge  = 0.001 // metres; a shorter edge is left out

	usualCorners = 16 // few cells have more, so this is the room to keep on the stack
)

// outlineOf appends a cell's corners, measured from an origin.
func outlineOf(corners []geom.Vec3, cell fracture.Polygon, origin geom.Vec3) []geom.Vec3 {
	start := len(corners)
	for _, c := range cell {
		at := vec(c).Sub(origin)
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

// addPlate adds a flat piece with a thickness: two faces, each bevelled out to the outline.
func addPlate(m *model.Mesh, outline []geom.Vec3, s *paneMaterial) {
	n, middle := uint32(len(outline)), middleOf(outline)
	if n < 3 {
		return
	}
	face := model.Paint{Colour: s.face}
	edge := model.Paint{Colour: s.edge, Glow: edgeGlow}
	for _, side := range [...]float32{1, -1} {
		first := uint32(len(m.Vertices))
		normal := geom.V(0, 0, side)
		// Each corner has three vertices: on the face, and at the bevel's top and foot.
		for i, corner := range outline {
			before := corner.Sub(outline[(i+len(outline)-1)%len(outline)]).Unit()
			after := outline[(i+1)%len(outline)].Sub(corner).Unit()
			inward := geom.V(-before.Y-after.Y, before.X+after.X, 0).Scale(bevel / max(1+before.Dot(after), 0.05))
			if room := middle.Sub(corner); inward.Dot(inward) > room.Dot(room)/4 {
				inward = room.Scale(0.5)
			}
			top := corner.Add(inward).Along(normal, s.thickness/2)
			slope := normal.Sub(inward.Unit()).Scale(0.707)
			m.Vertices = append(m.Vertices,
				model.Vertex{At: top, Normal: normal, U: top.X, V: top.Y, Paint: face},
				model.Vertex{At: top, Normal: slope, Paint: edge}, model.Vertex{At: corner, Normal: slope, Paint: edge})
		}
		triangle := func(a, b, c uint32) {
			if side < 0 {
				b, c = c, b
			}
			m.Indices = append(m.Indices, first+a, first+b, first+c)
		}
		for i := range n {
			here, next := 3*i, 3*((i+1)%n)
			if i >= 2 {
				triangle(0, here-3, here)
			}
			triangle(here+1, here+2, next+2)
			triangle(here+1, next+2, next+1)
		}
	}
}
