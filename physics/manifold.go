package physics

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
)

const (
	maxManifoldPoints = 8
	matchRadius       = 0.5 // of the smaller body's radius: a new point this near an old one inherits its forces
)

// manifold is the contact manifold of a pair.
type manifold struct {
	a, b     int32
	relative frame // b's frame relative to a's, when the points were found
	points   []point
}

// point is a contact point, which keeps a point of one body out of a plane of the other. Each is stored in its own
// body's frame, so it stays valid as they move.
type point struct {
	plane          geom.Plane
	at             geom.Vec3
	planeOnB       bool
	loadedSubsteps uint8     // substeps for which it has carried a load, up to warmStartAfter
	force          float32   // the normal force in newtons, to warm-start the next step
	frictionForce  geom.Vec3 // the friction force, likewise, in world axes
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

// matchPoints passes each old point's forces to the nearest new point, for warm starting.
func (m *manifold) matchPoints(points []point, relative *frame, radius float32) {
	const sameWay = 0.9 // a cosine
	if !slices.ContainsFunc(m.points, func(p point) bool { return p.loadedSubsteps > 0 }) {
		return
	}
	var places, normals [maxManifoldPoints]geom.Vec3
	for i := range points {
		places[i], normals[i] = points[i].inA(relative)
	}
	for i := range m.points {
		old := &m.points[i]
		if old.loadedSubsteps == 0 {
			continue
		}
		at, normal := old.inA(relative)
		match, nearest := none, matchRadius*matchRadius*radius*radius
		for j := range points {
			if d := lengthSq(places[j].Sub(at)); d < nearest && normals[j].Dot(normal) > sameWay {
				match, nearest = j, d
			}
		}
		if match != none {
			p := &points[match]
			p.loadedSubsteps = max(p.loadedSubsteps, old.loadedSubsteps)
			p.force += old.force
			p.frictionForce = p.frictionForce.Add(old.frictionForce)
		}
	}
}

// arena holds one step's manifolds. Each step rewrites them, packed in the order of the pairs, so that the processor
// can prefetch them.
type arena struct {
	manifolds []manifold
	points    []point
}

func (r *arena) reset() { r.manifolds, r.points = r.manifolds[:0], r.points[:0] }

// store gives a pair a manifold with a copy of some points.
func (r *arena) store(p *pair, relative *frame, points []point) {
	// A full slice is abandoned to the manifolds that point into it, as copying it would slow the busiest steps.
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
