package modelfile

import "github.com/flinch-game/flinch/geom"

// polygonSmoother generates the vertex normals that a file leaves out.
type polygonSmoother struct {
	faces  []polygon
	flat   []geom.Vec3 // each face's own normal
	area   []float32
	start  []int32 // where each point's faces begin in around
	around []int32
}

func newPolygonSmoother(p *polygons) *polygonSmoother {
	s := &polygonSmoother{
		faces: p.faces, flat: make([]geom.Vec3, len(p.faces)), area: make([]float32, len(p.faces)),
		start: make([]int32, len(p.points)+1), around: make([]int32, len(p.corners)),
	}
	for _, c := range p.corners {
		s.start[c.point]++
	}
	for i := range p.points {
		s.start[i+1] += s.start[i]
	}
	for f, face := range p.faces {
		corners := p.corners[face.from:face.to]
		var sum, last geom.Vec3
		for _, c := range corners {
			s.start[c.point]--
			s.around[s.start[c.point]] = int32(f)
			spoke := p.points[c.point].Sub(p.points[corners[0].point])
			sum, last = sum.Add(last.Cross(spoke)), spoke
		}
		s.flat[f] = sum.Unit()
		s.area[f] = sum.Len() / 2
	}
	return s
}

// normal returns the normal of a face at one of its points.
func (s *polygonSmoother) normal(face int, point int32) geom.Vec3 {
	neighbours := s.around[s.start[point]:s.start[point+1]]
	if len(neighbours) > maxValence {
		return s.flat[face]
	}
	var sum geom.Vec3
	for _, other := range neighbours {
		if s.faces[other].group == s.faces[face].group && s.flat[other].Dot(s.flat[face]) >= s.faces[face].crease {
			sum = sum.Along(s.flat[other], s.area[other])
		}
	}
	if sum == (geom.Vec3{}) {
		return s.flat[face]
	}
	return sum.Unit()
}
