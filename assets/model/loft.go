package model

import "github.com/flinch-game/flinch/geom"

// Section is the cross-section of a [Loft], seen from above.
type Section uint8

// The sections.
const (
	Square  Section = iota
	Chamfer         // a square with its corners cut off
	Keel            // six sides, with a ridge toward -Z and another toward +Z
	Round           // eight sides, shaded as if smooth
)

// outlines are X and Z within a unit square, anticlockwise from above.
var outlines = [...][][2]float32{
	Square:  {{0.5, 0.5}, {0.5, -0.5}, {-0.5, -0.5}, {-0.5, 0.5}},
	Chamfer: {{0.28, 0.5}, {0.5, 0.28}, {0.5, -0.28}, {0.28, -0.5}, {-0.28, -0.5}, {-0.5, -0.28}, {-0.5, 0.28}, {-0.28, 0.5}},
	Keel:    {{0, 0.5}, {0.5, 0.28}, {0.5, -0.2}, {0, -0.5}, {-0.5, -0.2}, {-0.5, 0.28}},
	Round:   {{0.21, 0.5}, {0.5, 0.21}, {0.5, -0.21}, {0.21, -0.5}, {-0.21, -0.5}, {-0.5, -0.21}, {-0.5, 0.21}, {-0.21, 0.5}},
}

// Ring is a horizontal slice through a [Loft].
type Ring struct {
	Middle       geom.Vec3
	Width, Depth float32 // along X and Z, above zero
}

// Loft returns the closed shape that is stretched over two or more rings, given from the bottom up.
// It takes far fewer vertices than a bevelled [Block].
func Loft(section Section, rings ...Ring) *Mesh {
	mesh := &Mesh{}
	outline := outlines[section]
	sides := len(outline)
	corner := func(ring, side int) geom.Vec3 {
		r, c := rings[ring], outline[side%sides]
		return r.Middle.Add(geom.V(c[0]*r.Width, 0, c[1]*r.Depth))
	}
	var bottom, top []geom.Vec3
	for side := range sides {
		for ring := 1; ring < len(rings); ring++ {
			mesh.addPolygon(corner(ring-1, side), corner(ring-1, side+1), corner(ring, side+1), corner(ring, side))
		}
		bottom = append(bottom, corner(0, sides-side))
		top = append(top, corner(len(rings)-1, side))
	}
	mesh.addPolygon(bottom...)
	mesh.addPolygon(top...)
	if section == Round {
		return mesh.smoothed()
	}
	return mesh
}

func (m *Mesh) addPolygon(corners ...geom.Vec3) {
	first := uint32(len(m.Vertices))
	normal := corners[2].Sub(corners[0]).Cross(corners[3].Sub(corners[1])).Unit()
	u, v := normal.Tangents()
	for i, at := range corners {
		m.Vertices = append(m.Vertices, Vertex{At: at, Normal: normal, U: at.Dot(u), V: at.Dot(v)})
		if i >= 2 {
			m.Indices = append(m.Indices, first, first+uint32(i-1), first+uint32(i))
		}
	}
}

// smoothed returns the mesh with coincident vertices welded, and their normals averaged.
func (m *Mesh) smoothed() *Mesh {
	out := &Mesh{}
	places := map[geom.Vec3]uint32{}
	for _, v := range m.Vertices {
		if i, seen := places[v.At]; seen {
			out.Vertices[i].Normal = out.Vertices[i].Normal.Add(v.Normal)
			continue
		}
		places[v.At] = uint32(len(out.Vertices))
		out.Vertices = append(out.Vertices, v)
	}
	for i := range out.Vertices {
		out.Vertices[i].Normal = out.Vertices[i].Normal.Unit()
	}
	for _, i := range m.Indices {
		out.Indices = append(out.Indices, places[m.Vertices[i].At])
	}
	return out
}
