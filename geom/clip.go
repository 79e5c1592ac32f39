package geom

import (
	"math"
	"slices"
)

// point is a Vec3 in float64, as clipping a face out of a huge square needs the precision.
type point [3]float64

func widen(v Vec3) point { return point{float64(v.X), float64(v.Y), float64(v.Z)} }

func (p point) along(d point, t float64) point {
	return point{p[0] + d[0]*t, p[1] + d[1]*t, p[2] + d[2]*t}
}

func (p point) dot(q point) float64 { return p[0]*q[0] + p[1]*q[1] + p[2]*q[2] }

func (p point) cross(q point) point {
	return point{p[1]*q[2] - p[2]*q[1], p[2]*q[0] - p[0]*q[2], p[0]*q[1] - p[1]*q[0]}
}

// A clipper holds the two polygons that clipping passes between, so that their memory is reused.
type clipper struct {
	polygon, spare []point
	room           []Vec3 // for the corners of the faces to come
}

func newClipper(faces int) clipper {
	const usualCorners = 16 // of one face, at most
	polygons := make([]point, 2*usualCorners)
	// By Euler's formula, a solid has at most 3F - 6 edges, and each gives two faces a corner.
	return clipper{polygons[:0:usualCorners], polygons[usualCorners:usualCorners], make([]Vec3, 0, 6*max(faces-2, 0))}
}

// clipFace returns the part of a plane that lies behind all the others, and
// whether that part is bounded.
func (c *clipper) clipFace(face Plane, planes []Plane) (corners []Vec3, closed bool) {
	const hugeExtent, weld = 1e6, 1e-4 // metres
	tangent, _ := face.Normal.Tangents()
	n := widen(face.Normal)
	v := n.cross(widen(tangent))
	u := v.cross(n)
	centre := point{}.along(n, float64(face.Dist)/n.dot(n))
	c.polygon = append(c.polygon[:0],
		centre.along(u, -hugeExtent).along(v, -hugeExtent), centre.along(u, hugeExtent).along(v, -hugeExtent),
		centre.along(u, hugeExtent).along(v, hugeExtent), centre.along(u, -hugeExtent).along(v, hugeExtent))
	for _, p := range planes {
		if !p.matches(face) {
			c.keepBehind(p)
		}
	}
	corners = c.room
	for _, p := range c.polygon {
		if math.Sqrt(p.dot(p)) > hugeExtent/2 {
			return nil, false
		}
		corner := Vec3{float32(p[0]), float32(p[1]), float32(p[2])}
		if len(corners) == 0 || min(corner.Dist(corners[0]), corner.Dist(corners[len(corners)-1])) > weld {
			corners = append(corners, corner)
		}
	}
	c.room = corners[len(corners):]
	return slices.Clip(corners), true
}

// keepBehind is one step of Sutherland-Hodgman clipping. It keeps the part of the polygon that is behind a plane.
func (c *clipper) keepBehind(plane Plane) {
	n, dist := widen(plane.Normal), float64(plane.Dist)
	height := func(p *point) float64 { return n[0]*p[0] + n[1]*p[1] + n[2]*p[2] - dist }
	cuts := false
	for i := range c.polygon {
		cuts = cuts || height(&c.polygon[i]) > 0
	}
	if !cuts {
		return
	}
	kept := c.spare[:0]
	ha := height(&c.polygon[0])
	for i := range c.polygon {
		a, b := &c.polygon[i], &c.polygon[0]
		if i+1 < len(c.polygon) {
			b = &c.polygon[i+1]
		}
		hb := height(b)
		if ha <= 0 {
			kept = append(kept, *a)
		}
		if ha*hb < 0 {
			kept = append(kept, a.along(b.along(*a, -1), ha/(ha-hb)))
		}
		ha = hb
	}
	c.polygon, c.spare = kept, c.polygon
}
