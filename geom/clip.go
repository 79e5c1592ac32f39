package geom

import "math"

// point is a Vec3 in float64: cutting a face out of a vast square needs the digits.
type point [3]float64

func widen(v Vec3) point { return point{float64(v.X), float64(v.Y), float64(v.Z)} }

func (p point) along(d point, t float64) point {
	return point{p[0] + d[0]*t, p[1] + d[1]*t, p[2] + d[2]*t}
}

func (p point) dot(q point) float64 { return p[0]*q[0] + p[1]*q[1] + p[2]*q[2] }

func (p point) cross(q point) point {
	return point{p[1]*q[2] - p[2]*q[1], p[2]*q[0] - p[0]*q[2], p[0]*q[1] - p[1]*q[0]}
}

// clipFace returns the part of a plane that lies behind all the others, and
// whether that part is bounded.
func clipFace(face Plane, planes []Plane) (corners []Vec3, closed bool) {
	const vast, weld = 1e6, 1e-4 // metres
	tangent, _ := face.Normal.Tangents()
	n := widen(face.Normal)
	v := n.cross(widen(tangent))
	u := v.cross(n)
	centre := point{}.along(n, float64(face.Dist)/n.dot(n))
	polygon := []point{
		centre.along(u, -vast).along(v, -vast), centre.along(u, vast).along(v, -vast),
		centre.along(u, vast).along(v, vast), centre.along(u, -vast).along(v, vast),
	}
	for _, p := range planes {
		if !p.matches(face) {
			polygon = keepBehind(polygon, p)
		}
	}
	for _, p := range polygon {
		if math.Sqrt(p.dot(p)) > vast/2 {
			return nil, false
		}
		corner := Vec3{float32(p[0]), float32(p[1]), float32(p[2])}
		if len(corners) == 0 || min(corner.Dist(corners[0]), corner.Dist(corners[len(corners)-1])) > weld {
			corners = append(corners, corner)
		}
	}
	return corners, true
}

// keepBehind is one step of Sutherland and Hodgman's polygon clipping.
func keepBehind(polygon []point, plane Plane) []point {
	n, dist := widen(plane.Normal), float64(plane.Dist)
	kept := make([]point, 0, len(polygon)+1)
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		ha, hb := n.dot(a)-dist, n.dot(b)-dist
		if ha <= 0 {
			kept = append(kept, a)
		}
		if ha*hb < 0 {
			kept = append(kept, a.along(b.along(a, -1), ha/(ha-hb)))
		}
	}
	return kept
}
