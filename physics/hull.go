package physics

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
)

const far = 1e30 // metres: stands in for infinity

// hull is a convex polyhedron with edge-face adjacency.
type hull struct {
	corners []geom.Vec3
	planes  []geom.Plane // of the faces
	loops   []int32      // a table of each face's offset, followed by each face's corner indices, anticlockwise
	edges   []edge

	// The centre and radius of a sphere that fits inside. It rules out most axes cheaply.
	middle geom.Vec3
	inner  float32
}

// edge runs anticlockwise around its left face.
type edge struct{ from, to, left, right int32 }

func (h *hull) loop(face int) []int32 { return h.loops[h.loops[face]:h.loops[face+1]] }

// hullOf builds a hull from a solid by welding the copies of a corner that its faces have.
func hullOf(solid *geom.Convex) hull {
	const weld, rounding = 2e-4, 1e-6 // metres, and metres for each metre from the origin
	faces := len(solid.Faces)
	h := hull{planes: make([]geom.Plane, faces), loops: make([]int32, faces+1, 5*faces+1)}
	h.corners = make([]geom.Vec3, 0, 2*max(faces-2, 0)) // By Euler's formula, there are no more than these.
	h.edges = make([]edge, 0, 3*max(faces-2, 0))
	for i, f := range solid.Faces {
		h.planes[i] = f.Plane
		h.loops[i] = int32(len(h.loops))
		for _, p := range f.Corners {
			same := weld + rounding*p.Len()
			corner := slices.IndexFunc(h.corners, func(q geom.Vec3) bool { return lengthSq(p.Sub(q)) < same*same })
			if corner < 0 {
				corner = len(h.corners)
				h.corners = append(h.corners, p)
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
	h.fitInnerSphere(middle)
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

func (h *hull) fitInnerSphere(middle geom.Vec3) {
	h.middle = middle
	h.inner = far
	for _, p := range h.planes {
		h.inner = min(h.inner, -p.Height(middle))
	}
}

// setTransformed makes h a copy of another hull, transformed from a frame's local space to its parent's. It reuses h's memory.
func (h *hull) setTransformed(from *hull, f *frame) {
	h.loops = from.loops
	h.edges = from.edges
	h.middle = f.toWorld(from.middle)
	h.inner = from.inner
	h.corners = resized(h.corners, len(from.corners))
	h.planes = resized(h.planes, len(from.planes))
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

// minProjection returns the minimum of the hull's projection onto a direction.
func (h *hull) minProjection(direction geom.Vec3) float32 {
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

// projectsOnto reports whether a point's projection onto a face's plane lies within the face.
func (h *hull) projectsOnto(face int, p geom.Vec3) bool {
	p = p.Along(h.planes[face].Normal, -h.planes[face].Height(p))
	for i := range h.planes {
		if i != face && h.planes[i].Height(p) > 0 {
			return false
		}
	}
	return true
}

// resized returns a slice of length n, in the memory of s if it fits. Its contents are arbitrary.
func resized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, 2*n)
	}
	return s[:n]
}
