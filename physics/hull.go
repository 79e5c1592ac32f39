package physics

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
)

const far = 1e30 // metres: beyond anything

// hull is a convex polyhedron that knows which faces meet at each edge.
type hull struct {
	corners []geom.Vec3
	planes  []geom.Plane // of the faces
	loops   []int32      // each face's corners, anticlockwise, after a table of where each face's begin
	edges   []edge

	// A ball that fits inside. It rules out most axes cheaply.
	middle geom.Vec3
	inner  float32
}

// edge runs anticlockwise around its left face.
type edge struct{ from, to, left, right int32 }

func (h *hull) loop(face int) []int32 { return h.loops[h.loops[face]:h.loops[face+1]] }

// hullOf joins up a solid's faces, each of which has its own copy of a corner.
func hullOf(solid *geom.Convex) hull {
	const weld, rounding = 2e-4, 1e-6 // metres, and metres for each metre from the origin
	faces := len(solid.Faces)
	h := hull{planes: make([]geom.Plane, faces), loops: make([]int32, faces+1, 5*faces+1)}
	for i, f := range solid.Faces {
		h.planes[i], h.loops[i] = f.Plane, int32(len(h.loops))
		for _, p := range f.Corners {
			same := weld + rounding*p.Len()
			corner := slices.IndexFunc(h.corners, func(q geom.Vec3) bool { return square(p.Sub(q)) < same*same })
			if corner < 0 {
				corner, h.corners = len(h.corners), append(h.corners, p)
			}
			if !slices.Contains(h.loops[h.loops[i]:], int32(corner)) {
				h.loops = append(h.loops, int32(corner))
			}
		}
	}
	h.loops[faces] = int32(len(h.loops))
	var middle geom.Vec3
	for _, p := range h.corners {
		middle = middle.Along(p, 1/float32(len(h.corners)))
	}
	h.fitBall(middle)
	for left := range faces {
		loop := h.loop(left)
		for i, from := range loop {
			to := loop[(i+1)%len(loop)]
			for right := left + 1; right < faces && from != to; right++ {
				if other := h.loop(right); slices.Contains(other, from) && slices.Contains(other, to) {
					h.edges = append(h.edges, edge{from, to, int32(left), int32(right)})
				}
			}
		}
	}
	return h
}

func (h *hull) fitBall(middle geom.Vec3) {
	h.middle, h.inner = middle, far
	for _, p := range h.planes {
		h.inner = min(h.inner, -p.Height(middle))
	}
}

// place makes h a copy of another hull, carried out of a frame. It reuses h's memory.
func (h *hull) place(from *hull, f *frame) {
	h.loops, h.edges, h.middle, h.inner = from.loops, from.edges, f.toWorld(from.middle), from.inner
	h.corners, h.planes = resized(h.corners, len(from.corners)), resized(h.planes, len(from.planes))
	for i, p := range from.corners {
		h.corners[i] = f.axes.apply(p).Add(f.at)
	}
	for i, p := range from.planes {
		normal := f.axes.apply(p.Normal)
		h.planes[i] = geom.Plane{Normal: normal, Dist: p.Dist + normal.Dot(f.at)}
	}
}

func (h *hull) shift(by geom.Vec3) {
	h.middle = h.middle.Add(by)
	for i, p := range h.corners {
		h.corners[i] = p.Add(by)
	}
	for i, p := range h.planes {
		h.planes[i].Dist += p.Normal.Dot(by)
	}
}

// lowest returns how far along a direction the hull begins.
func (h *hull) lowest(direction geom.Vec3) float32 {
	low := float32(far)
	for _, p := range h.corners {
		low = min(low, direction.Dot(p))
	}
	return low
}

// facing returns the face whose normal is most nearly opposite to a direction.
func (h *hull) facing(direction geom.Vec3) (face int) {
	low := float32(far)
	for i := range h.planes {
		if d := h.planes[i].Normal.Dot(direction); d < low {
			face, low = i, d
		}
	}
	return face
}

// under reports whether a point lies squarely over or under a face.
func (h *hull) under(face int, p geom.Vec3) bool {
	p = p.Along(h.planes[face].Normal, -h.planes[face].Height(p))
	for i := range h.planes {
		if i != face && h.planes[i].Height(p) > 0 {
			return false
		}
	}
	return true
}

// resized returns a slice of some length, in the old one's memory if it fits. What it holds is arbitrary.
func resized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, 2*n)
	}
	return s[:n]
}
