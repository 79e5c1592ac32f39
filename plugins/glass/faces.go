package glass

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/fracture"
	"github.com/flinch-game/flinch/geom"
)

// A cracked piece is shaded as if it had shifted in its frame, which breaks up reflections. Small pieces shift most.
const (
	minTilt, maxTilt = 0.025, 0.16 // as slopes
	tiltMetres       = 0.018       // a piece's tilt is this over its size
)

// addFaces adds both faces of what remains of a pane. They are flat: the cracks between them are edges.
func (p *pane) addFaces(m *model.Mesh, cells *fracture.Pane) {
	s := &paneMaterials[p.Stuff]
	to := basisOf(p.Pose)
	var room [usualCorners]geom.Vec3
	for i, cell := range cells.Cells {
		if !cells.Remains(i) {
			continue
		}
		outline := outlineOf(room[:0], cell)
		normal := geom.V(0, 0, 1)
		paint := model.Paint{Colour: s.face}
		if i > 0 {
			random := randomAt(middleOf(outline))
			tilt := geom.Clamp(tiltMetres/geom.Sqrt(float32(cell.Area())), minTilt, maxTilt)
			normal = geom.V(tilt*random.X, tilt*random.Y, 1).Unit()
			paint.Colour = s.face.Mix(s.shard, geom.Abs(random.Z))
		}
		for _, side := range [...]float32{1, -1} {
			first := len(m.Vertices)
			facing := to.turn(normal.Scale(side))
			for _, c := range outline {
				c.Z = side * s.thickness / 2
				m.Vertices = append(m.Vertices, model.Vertex{At: to.apply(c), Normal: facing, U: c.X - p.Width/2, V: c.Y - p.Height/2, Paint: paint})
			}
			closePolygon(m, first, side < 0)
		}
	}
}
