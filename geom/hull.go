package geom

// Hull is the solid behind some planes. It is quicker to make than a [Convex], but
// a swept box may stop a little short of its slanted edges.
type Hull []Plane

// Within returns the hull with the planes of a box around it added, which keeps
// swept boxes from hitting thin air beyond its sharp corners.
func (h Hull) Within(b Box) Hull {
	planes := b.planes()
	return append(h, planes[:]...)
}

// Sweep returns where s first touches the solid.
func (h Hull) Sweep(s Sweep) (Hit, bool) { return sweepPlanes(h, s) }
