package physics

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
)

const (
	mostPoints = 8
	samePoint  = 0.5 // of the smaller body's radius: a new point this near an old one takes over its load
)

// manifold is the contacts of a pair.
type manifold struct {
	a, b     int32
	relative frame // of b in a's, when the points were found
	points   []point
}

// point keeps a point of one body out of a plane of the other. Each is in its own
// body's frame, so it stays true as they move.
type point struct {
	plane    geom.Plane
	at       geom.Vec3
	planeOnB bool
	held     uint8     // substeps for which it has been pressed, up to settled
	force    float32   // newtons, to start the next step with
	drag     geom.Vec3 // the same for friction, in the world's axes
}

// inA returns the point, and the normal from a to b, in a's frame.
func (p *point) inA(b *frame) (at, normal geom.Vec3) {
	if p.planeOnB {
		return p.at, b.axes.apply(p.plane.Normal).Scale(-1)
	}
	return b.axes.apply(p.at).Add(b.at), p.plane.Normal
}

func (p *point) inWorld(a, b *body) geom.Vec3 {
	if p.planeOnB {
		return a.toWorld(p.at)
	}
	return b.toWorld(p.at)
}

// handOver passes each point's load to the nearest of those that replace it.
func (m *manifold) handOver(points []point, relative *frame, radius float32) {
	const sameWay = 0.9 // a cosine
	if !slices.ContainsFunc(m.points, func(p point) bool { return p.held > 0 }) {
		return
	}
	var places, normals [mostPoints]geom.Vec3
	for i := range points {
		places[i], normals[i] = points[i].inA(relative)
	}
	for i := range m.points {
		old := &m.points[i]
		if old.held == 0 {
			continue
		}
		at, normal := old.inA(relative)
		heir, nearest := none, samePoint*samePoint*radius*radius
		for j := range points {
			if d := square(places[j].Sub(at)); d < nearest && normals[j].Dot(normal) > sameWay {
				heir, nearest = j, d
			}
		}
		if heir != none {
			p := &points[heir]
			p.held, p.force, p.drag = max(p.held, old.held), p.force+old.force, p.drag.Add(old.drag)
		}
	}
}

// arena holds one step's manifolds. Each step writes them afresh, packed and in
// the order of the pairs, so that the processor can read ahead.
type arena struct {
	manifolds []manifold
	points    []point
}

func (r *arena) reset() { r.manifolds, r.points = r.manifolds[:0], r.points[:0] }

// store gives a pair a manifold with a copy of some points.
func (r *arena) store(p *pair, relative *frame, points []point) {
	// A full slice is left to those that point into it: copying it would slow the busiest steps.
	if n := len(r.points) + len(points); n > cap(r.points) {
		r.points = make([]point, 0, 2*n)
	}
	if n := len(r.manifolds) + 1; n > cap(r.manifolds) {
		r.manifolds = make([]manifold, 0, 2*n)
	}
	r.points = append(r.points, points...)
	r.manifolds = append(r.manifolds, manifold{p.a, p.b, *relative, r.points[len(r.points)-len(points):]})
	p.manifold = &r.manifolds[len(r.manifolds)-1]
}
