package enemies

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// solid is a closed, nearly convex polyhedron in the bind pose, which follows one joint.
type solid struct {
	joint  int
	paint  model.Paint
	smooth bool // whether it is shaded as if round
	faces  []face
}

// face is a convex polygon, anticlockwise from outside.
type face struct {
	corners []geom.Vec3
	plane   geom.Plane
	inner   bool // whether a fracture has laid it open
}

// solid returns the shape's polyhedron at a stature.
func (s shape) solid(stature float32) solid {
	out := solid{joint: s.joint, paint: s.paint, smooth: s.smooth || s.section == model.Round}
	loft := model.Loft(s.section, s.rings...)
	corners := make([]geom.Vec3, 0, len(loft.Indices))
	add := func(index uint32) { corners = append(corners, s.pose.Apply(loft.Vertices[index].At).Scale(stature)) }
	for rest := loft.Indices; len(rest) > 0; { // Each polygon of a loft is a fan of triangles.
		first, hub := len(corners), rest[0]
		add(hub)
		add(rest[1])
		for ; len(rest) > 0 && rest[0] == hub; rest = rest[3:] {
			add(rest[2])
		}
		f := face{corners: slices.Clip(corners[first:])}
		f.plane.Normal = f.areaVector().Unit()
		f.plane.Dist = f.plane.Normal.Dot(middleOf(f.corners))
		out.faces = append(out.faces, f)
	}
	return out
}

// areaVector returns the face's normal, scaled by its area.
func (f *face) areaVector() (sum geom.Vec3) {
	for i := 2; i < len(f.corners); i++ {
		sum = sum.Along(f.corners[i-1].Sub(f.corners[0]).Cross(f.corners[i].Sub(f.corners[0])), 0.5)
	}
	return sum
}

func middleOf(points []geom.Vec3) (sum geom.Vec3) {
	for _, p := range points {
		sum = sum.Add(p)
	}
	return sum.Scale(1 / float32(len(points)))
}

// buries reports whether a face lies wholly inside the solid.
func (s *solid) buries(f *face) bool {
	for i := range s.faces {
		for _, corner := range f.corners {
			if s.faces[i].plane.Height(corner) > 0 {
				return false
			}
		}
	}
	return true
}

// clipped returns the part of the solid behind a plane, closed by an inner face. It is the Sutherland-Hodgman algorithm.
func (s solid) clipped(by geom.Plane) solid {
	faces := make([]face, 0, len(s.faces)+1)
	var rim []geom.Vec3
	for _, f := range s.faces {
		if !slices.ContainsFunc(f.corners, func(c geom.Vec3) bool { return by.Height(c) > 0 }) {
			faces = append(faces, f)
			continue
		}
		var kept []geom.Vec3
		last := f.corners[len(f.corners)-1]
		for _, corner := range f.corners {
			before, after := by.Height(last), by.Height(corner)
			if (before > 0) != (after > 0) {
				crossing := last.Lerp(corner, before/(before-after))
				kept = append(kept, crossing)
				if after > 0 { // The neighbouring face crosses here too, the other way.
					rim = append(rim, crossing)
				}
			}
			if after <= 0 {
				kept = append(kept, corner)
			}
			last = corner
		}
		if len(kept) >= 3 {
			faces = append(faces, face{kept, f.plane, f.inner})
		}
	}
	if len(rim) >= 3 {
		faces = append(faces, capOf(rim, by))
	}
	s.faces = faces
	return s
}

// capOf returns the inner face whose corners are some points of a plane, in any order.
func capOf(rim []geom.Vec3, plane geom.Plane) face {
	middle := middleOf(rim)
	u, v := plane.Normal.Tangents()
	angle := func(p geom.Vec3) float32 { return geom.Atan2(p.Sub(middle).Dot(v), p.Sub(middle).Dot(u)) }
	slices.SortFunc(rim, func(a, b geom.Vec3) int { return cmp.Compare(angle(a), angle(b)) })
	return face{corners: rim, plane: plane, inner: true}
}

// addFace appends a face to a mesh. It shares the vertices from the index weldFrom on that lie at its corners, and adds
// its normal to theirs, so call normalise afterwards.
func addFace(m *model.Mesh, f *face, paint model.Paint, weldFrom int) {
	var hub, last uint32
	for i, corner := range f.corners {
		index := weldFrom + slices.IndexFunc(m.Vertices[weldFrom:], func(v model.Vertex) bool { return v.At == corner })
		if index < weldFrom {
			index = len(m.Vertices)
			m.Vertices = append(m.Vertices, model.Vertex{At: corner, Paint: paint})
		}
		m.Vertices[index].Normal = m.Vertices[index].Normal.Add(f.plane.Normal)
		if i == 0 {
			hub = uint32(index)
		} else if i >= 2 {
			m.Indices = append(m.Indices, hub, last, uint32(index))
		}
		last = uint32(index)
	}
}

func normalise(m *model.Mesh) {
	for i := range m.Vertices {
		m.Vertices[i].Normal = m.Vertices[i].Normal.Unit()
	}
}
