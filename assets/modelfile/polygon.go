package modelfile

import (
	"errors"
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

const (
	maxPolygonCorners       = 3 * maxTriangles
	maxPolygonParts         = 4096
	maxDoubleSidedTriangles = 100_000 // larger open surfaces are scans and terrain, which are seen from one side
	maxCoordinate           = 1e9     // units from the origin
	maxValence              = 64      // the most faces at one point that are compared with each other
	defaultCrease           = 0.5     // the cosine of 60°, for files that do not say which edges are sharp
)

var (
	errNoPolygons    = errors.New("has no faces")
	errPolygonCount  = fmt.Errorf("more than the limit of %d triangles or %d vertices", maxTriangles, maxVertices)
	errPolygonParts  = fmt.Errorf("more than the limit of %d materials", maxPolygonParts)
	errPolygonExtent = fmt.Errorf("a vertex lies more than %g units from the origin", maxCoordinate)
)

// polygons is a surface as the text formats give it: faces whose corners index attribute lists.
type polygons struct {
	points  []geom.Vec3
	normals []geom.Vec3
	uvs     [][2]float32
	colours []colour.RGBA
	corners []polygonCorner
	faces   []polygon
}

// polygonCorner indexes the points from 0, and the other lists from 1, so that 0 means none.
type polygonCorner struct{ point, normal, uv, colour int32 }

// polygon is a run of three or more corners, anticlockwise.
type polygon struct {
	from, to int32
	part     int32
	group    int32   // the smoothing group, for a face that has no normals
	crease   float32 // the cosine of the crease angle, beyond which neighbours are not smoothed with it
}

// endFace makes a face of the corners added since the last one, or drops them if they are too few.
func (p *polygons) endFace(face polygon) {
	if len(p.faces) > 0 {
		face.from = p.faces[len(p.faces)-1].to
	}
	face.to = int32(len(p.corners))
	if face.to-face.from < 3 {
		p.corners = p.corners[:face.from]
		return
	}
	p.faces = append(p.faces, face)
}

func (p *polygons) triangles() int { return len(p.corners) - 2*len(p.faces) }

// polygonMesh is triangulated polygons.
type polygonMesh struct {
	vertices []model.Vertex
	points   []int32    // the point that each vertex came from
	indices  [][]uint32 // for each part
}

// triangulate converts the faces to triangles, sharing identical vertices.
func (p *polygons) triangulate(ears *earClipper) (*polygonMesh, error) {
	if p.triangles() > maxTriangles {
		return nil, errPolygonCount
	}
	m := &polygonMesh{}
	smooth := newPolygonSmoother(p)
	latest := make([]uint32, len(p.points)) // a chain of each point's vertices, counted from 1
	var earlier, ring []uint32
	for f, face := range p.faces {
		ring = ring[:0]
		for _, c := range p.corners[face.from:face.to] {
			v := p.vertex(c)
			if v.Normal == (geom.Vec3{}) {
				v.Normal = smooth.normal(f, c.point)
			}
			duplicate := latest[c.point]
			for tries := 0; duplicate > 0 && m.vertices[duplicate-1] != v && tries < maxValence; tries++ {
				duplicate = earlier[duplicate-1]
			}
			if duplicate == 0 || m.vertices[duplicate-1] != v {
				if len(m.vertices) == maxVertices {
					return nil, errPolygonCount
				}
				m.vertices = append(m.vertices, v)
				m.points = append(m.points, c.point)
				earlier = append(earlier, latest[c.point])
				duplicate = uint32(len(m.vertices))
				latest[c.point] = duplicate
			}
			ring = append(ring, duplicate-1)
		}
		for len(m.indices) <= int(face.part) {
			m.indices = append(m.indices, nil)
		}
		var err error
		m.indices[face.part], err = ears.clip(m.indices[face.part], m.vertices, ring, smooth.flat[f])
		if err != nil {
			return nil, err
		}
	}
	return m, nil
}

func (p *polygons) vertex(c polygonCorner) model.Vertex {
	v := model.Vertex{At: p.points[c.point], Paint: model.Paint{Colour: colour.White}}
	if c.normal > 0 {
		v.Normal = p.normals[c.normal-1].Unit()
	}
	if c.uv > 0 {
		v.U, v.V = p.uvs[c.uv-1][0], p.uvs[c.uv-1][1]
	}
	if c.colour > 0 {
		v.Colour = p.colours[c.colour-1]
	}
	return v
}

// finish converts a whole file's polygons to a model, with back faces if it is open. It also returns each vertex's point.
func (p *polygons) finish(s *source, parts []model.Part) (m *model.Model, points []int32, err error) {
	mesh, err := p.triangulate(&earClipper{})
	if err == nil {
		s.backFaces = mesh.addBackFacesIfOpen()
		m, err = mesh.model(parts)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", s.where(), err)
	}
	return m, mesh.points, nil
}

// addBackFacesIfOpen makes the mesh double-sided if much of the surface is missing, as with a sheet, or a gun that was
// made to be seen from one side. It returns how many triangles it added.
func (m *polygonMesh) addBackFacesIfOpen() (backFaces int) {
	const maxOpenFraction = 0.05 // of the area
	var area float32
	var hole geom.Vec3 // over a closed surface, the faces cancel
	for _, indices := range m.indices {
		for t := range slices.Chunk(indices, 3) {
			a := m.vertices[t[0]].At
			b := m.vertices[t[1]].At
			c := m.vertices[t[2]].At
			face := b.Sub(a).Cross(c.Sub(a))
			area += face.Len()
			hole = hole.Add(face)
			backFaces++
		}
	}
	if hole.Len() <= maxOpenFraction*area || backFaces > maxDoubleSidedTriangles {
		return 0
	}
	fronts := m.vertices
	for i, indices := range m.indices {
		for _, index := range slices.Backward(indices) {
			m.indices[i] = append(m.indices[i], uint32(len(fronts))+index)
		}
	}
	for i, v := range fronts {
		v.Normal = v.Normal.Scale(-1)
		m.vertices = append(m.vertices, v)
		m.points = append(m.points, m.points[i])
	}
	return backFaces
}

// model joins the parts that have triangles, given the name and the material of each.
func (m *polygonMesh) model(parts []model.Part) (*model.Model, error) {
	for i := range m.vertices {
		v := &m.vertices[i]
		if near := v.At.Len() <= maxCoordinate; !near { // NaN fails this test too
			return nil, errPolygonExtent
		}
		if unit := geom.Abs(v.Normal.Len()-1) < 0.01; !unit { // its faces have no area
			v.Normal = geom.V(0, 1, 0)
		}
	}
	whole := &model.Model{Mesh: &model.Mesh{Vertices: m.vertices}}
	for i, indices := range m.indices {
		if part := parts[i]; len(indices) > 0 {
			part.From = len(whole.Mesh.Indices)
			whole.Mesh.Indices = append(whole.Mesh.Indices, indices...)
			part.To = len(whole.Mesh.Indices)
			whole.Parts = append(whole.Parts, part)
		}
	}
	if len(whole.Parts) == 0 {
		return nil, errNoPolygons
	}
	return whole, nil
}

// polygonMaterial returns the default material, which is white paint.
func polygonMaterial() assets.Material {
	return assets.Material{Optics: assets.Optics{Colour: colour.White, Roughness: 0.6, Tile: 1}}
}

// polygonColour converts an sRGB colour whose channels run from 0 to 1.
func polygonColour(c geom.Vec3) colour.RGBA {
	channel := func(x float32) colour.RGBA { return colour.RGBA(geom.Clamp(x, 0, 1)*255 + 0.5) }
	return channel(c.X)<<24 | channel(c.Y)<<16 | channel(c.Z)<<8 | 0xff
}

// phongRoughness returns the roughness whose highlight is as wide as that of a Phong exponent.
func phongRoughness(exponent float32) float32 {
	return geom.Sqrt(geom.Sqrt(2 / (max(exponent, 0) + 2)))
}

// phongGlow approximates a diffuse and an emissive colour by one colour and a glow factor.
func phongGlow(lit, emitted geom.Vec3) (geom.Vec3, float32) {
	switch glow := brightest(emitted); {
	case glow <= 0:
		return lit, 0
	case glow < brightest(lit)/2:
		return lit, glow / brightest(lit)
	default:
		return emitted.Scale(1 / max(glow, 1)), geom.Clamp(glow, 1, 100)
	}
}
