package modelfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

const vrmlSides = 24 // around a sphere, a cone or a cylinder

// vrmlList is one of an IndexedFaceSet's lists, with the way that corners find their entries in it.
type vrmlList struct {
	numbers []float32
	width   int       // numbers to an entry
	indices []float32 // none, if the entries are in order
	perFace bool
}

func vrmlListOf(set *vrmlNode, name, field string, width int) vrmlList {
	l := vrmlList{set.child(name).field(field).numbers, width, set.field(name + "Index").numbers, !set.flag(name + "PerVertex")}
	if len(l.indices) == 0 && !l.perFace {
		l.indices = set.field("coordIndex").numbers
	}
	return l
}

// entry returns the entry for a place in coordIndex, or nil if the list has none.
func (l *vrmlList) entry(face, corner int) []float32 {
	if l.perFace {
		corner = face
	}
	index := float32(corner)
	if len(l.indices) > 0 {
		if corner >= len(l.indices) {
			return nil
		}
		index = l.indices[corner]
	}
	if index < 0 || float64(index) >= float64(len(l.numbers)/l.width) {
		return nil
	}
	return l.numbers[int(index)*l.width:][:l.width]
}

// vrmlFaceSet copies only the entries that the faces use, as many sets may share one long list.
// Every face is triangulated as if it might be concave, so the field convex does not matter.
func vrmlFaceSet(set *vrmlNode) (*polygons, error) {
	points, normals := vrmlListOf(set, "coord", "point", 3), vrmlListOf(set, "normal", "vector", 3)
	colours, uvs := vrmlListOf(set, "color", "color", 3), vrmlListOf(set, "texCoord", "point", 2)
	p := &polygons{}
	copied := map[float32]int32{}
	if len(points.numbers) == 0 {
		return p, nil
	}
	face := 0
	start := 0
	anticlockwise := set.flag("ccw")
	style := polygon{crease: geom.Cos(geom.Clamp(set.number("creaseAngle", 0), 0, math.Pi))}
	closeFace := func() {
		if len(p.corners) == start {
			return
		} else if !anticlockwise {
			slices.Reverse(p.corners[start:])
		}
		p.endFace(style)
		face++
		start = len(p.corners)
	}
	for i, index := range points.indices {
		if index < 0 {
			closeFace()
			continue
		} else if p.triangles() > maxTriangles+1 || len(p.points) > maxVertices || i > 2*maxPolygonCorners {
			return nil, errPolygonCount
		}
		point, known := copied[index]
		if !known {
			x := points.entry(face, i)
			if x == nil {
				return nil, fmt.Errorf("coordIndex names point %.0f, but there are %d", index, len(points.numbers)/3)
			}
			point = int32(len(p.points))
			copied[index] = point
			p.points = append(p.points, vrmlVector(x))
		}
		c := polygonCorner{point: point}
		if x := normals.entry(face, i); x != nil {
			p.normals = append(p.normals, vrmlVector(x))
			c.normal = int32(len(p.normals))
		}
		if x := colours.entry(face, i); x != nil {
			p.colours = append(p.colours, polygonColour(vrmlVector(x)))
			c.colour = int32(len(p.colours))
		}
		if x := uvs.entry(face, i); x != nil {
			p.uvs = append(p.uvs, [2]float32(x))
			c.uv = int32(len(p.uvs))
		}
		p.corners = append(p.corners, c)
	}
	closeFace()
	if len(p.uvs) == 0 && len(p.points) > 0 {
		vrmlProjectTexture(p)
	}
	return p, nil
}

// vrmlProjectTexture lays the texture along the two longest sides of the surface's box, as the standard asks.
func vrmlProjectTexture(p *polygons) {
	box := geom.BoxAround(p.points[0], p.points...)
	size := box.Size()
	axes := []geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}}
	slices.SortStableFunc(axes, func(a, b geom.Vec3) int { return cmp.Compare(size.Dot(b), size.Dot(a)) })
	longest := cmp.Or(size.Dot(axes[0]), 1)
	for _, point := range p.points {
		within := point.Sub(box.Min)
		p.uvs = append(p.uvs, [2]float32{within.Dot(axes[0]) / longest, within.Dot(axes[1]) / longest})
	}
	for i := range p.corners {
		p.corners[i].uv = p.corners[i].point + 1
	}
}

// vrmlCorner adds a point with its own normal and texture coordinates.
func vrmlCorner(p *polygons, at, normal geom.Vec3, u, v float32) polygonCorner {
	p.points = append(p.points, at)
	p.normals = append(p.normals, normal)
	p.uvs = append(p.uvs, [2]float32{u, v})
	count := int32(len(p.points))
	return polygonCorner{point: count - 1, normal: count, uv: count}
}

func vrmlBox(n *vrmlNode) *polygons {
	p := &polygons{}
	size := n.vector("size", 2)
	for _, normal := range []geom.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
		right, up := normal.Tangents()
		for _, uv := range [][2]float32{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
			at := normal.Scale(0.5).Along(right, uv[0]-0.5).Along(up, uv[1]-0.5).Mul(size)
			p.corners = append(p.corners, vrmlCorner(p, at, normal, uv[0], uv[1]))
		}
		p.endFace(polygon{})
	}
	return p
}

// vrmlRing is a circle about the Y axis, on a surface whose normal there has parts out and up.
type vrmlRing struct{ radius, y, out, up, v float32 }

// vrmlAround returns the direction of a side. Textures start at the back, and run anticlockwise.
func vrmlAround(side int) geom.Vec3 {
	return geom.Heading(2*math.Pi*float32(side%vrmlSides)/vrmlSides, 0)
}

// vrmlLathe joins rings, from the bottom up.
func vrmlLathe(p *polygons, rings ...vrmlRing) {
	var below []polygonCorner
	for r, ring := range rings {
		var above []polygonCorner
		for side := range vrmlSides + 1 {
			out := vrmlAround(side)
			above = append(above, vrmlCorner(p, out.Scale(ring.radius).Raised(ring.y), out.Scale(ring.out).Raised(ring.up), float32(side)/vrmlSides, ring.v))
		}
		for side := 0; r > 0 && side < vrmlSides; side++ {
			p.corners = append(p.corners, below[side])
			if rings[r-1].radius != 0 {
				p.corners = append(p.corners, below[side+1])
			}
			if ring.radius != 0 {
				p.corners = append(p.corners, above[side+1])
			}
			p.corners = append(p.corners, above[side])
			p.endFace(polygon{})
		}
		below = above
	}
}

func vrmlSphere(n *vrmlNode) *polygons {
	const bands = vrmlSides / 2
	p := &polygons{}
	radius := n.number("radius", 1)
	rings := make([]vrmlRing, bands+1)
	for i := range rings {
		v := float32(i) / bands
		out, up := geom.Sin(math.Pi*min(v, 1-v)), -geom.Cos(math.Pi*v)
		rings[i] = vrmlRing{radius * out, radius * up, out, up, v}
	}
	vrmlLathe(p, rings...)
	return p
}

// vrmlCylinder returns a cylinder, or a cone if the top radius is zero.
func vrmlCylinder(n *vrmlNode, bottom, top float32) *polygons {
	p := &polygons{}
	height := n.number("height", 2)
	if n.flag("side") {
		vrmlLathe(p, vrmlRing{bottom, -height / 2, height, bottom - top, 0}, vrmlRing{top, height / 2, height, bottom - top, 1})
	}
	addCap := func(radius float32, up int) {
		for side := range vrmlSides {
			out := vrmlAround(up * side)
			y := float32(up)
			p.corners = append(p.corners, vrmlCorner(p, out.Scale(radius).Raised(y*height/2), geom.V(0, y, 0), (1+out.X)/2, (1-y*out.Z)/2))
		}
		p.endFace(polygon{})
	}
	if n.flag("bottom") {
		addCap(bottom, -1)
	}
	if n.flag("top") && top != 0 {
		addCap(top, 1)
	}
	return p
}
