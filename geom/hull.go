package geom

// Hull is a convex solid given only by its planes. Unlike a [Convex] it has no precomputed faces or bounds, so it is
// cheap to make for a single query.
type Hull []Plane

// Bevelled returns the hull with extra planes that touch it along its edges and at its extremes, given its
// corners and the directions of its edges. Without them, a swept box stops short of a sharp edge. Rays do not need them.
func (h Hull) Bevelled(corners, edges []Vec3) Hull {
	box := BoxAround(corners[0], corners...).planes()
	h = append(h, box[:]...)
	for _, edge := range edges {
		for _, axis := range [...]Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
			normal := edge.Unit().Cross(axis)
			if a := normal.Unit().abs(); normal.Len() < 0.01 || max(a.X, a.Y, a.Z) > 0.9999 {
				continue // the bounding box already has this plane
			}
			normal = normal.Unit()
			low, high := normal.Dot(corners[0]), normal.Dot(corners[0])
			for _, c := range corners {
				low, high = min(low, normal.Dot(c)), max(high, normal.Dot(c))
			}
			h = append(h, Plane{normal, high}, Plane{normal.Scale(-1), -low})
		}
	}
	return h
}

// Sweep returns where s first touches the solid.
func (h Hull) Sweep(s Sweep) (Hit, bool) { return sweepPlanes(h, s) }
