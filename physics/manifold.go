package physics

import "github.com/flinch-game/flinch/geom"

const (
	mostPoints = 8
	samePoint  = 0.5 // of the smaller body's radius: a new point this near an old one takes over its load
)

// manifold is the contacts of a pair.
type manifold struct {
	a, b     int32
	count    int
	relative frame // of b in a's, when the points were found
	points   [mostPoints]point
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

// renew replaces the points. Each old one hands its load to the nearest new one.
func (m *manifold) renew(points []point, relative *frame, radius float32) {
	const sameWay = 0.9 // a cosine
	var places, normals [mostPoints]geom.Vec3
	for i := range points {
		places[i], normals[i] = points[i].inA(relative)
	}
	for i := range m.count {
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
	m.count, m.relative = copy(m.points[:], points), *relative
}

// pool holds the manifolds that are not in use.
type pool []*manifold

func (free *pool) claim(p *pair) {
	const batch = 64
	if len(*free) == 0 {
		more := new([batch]manifold)
		for i := range more {
			*free = append(*free, &more[batch-1-i])
		}
	}
	last := len(*free) - 1
	p.manifold, *free = (*free)[last], (*free)[:last]
	p.manifold.a, p.manifold.b, p.manifold.count = p.a, p.b, 0
}

func (free *pool) release(p *pair) {
	if p.manifold != nil {
		*free, p.manifold = append(*free, p.manifold), nil
	}
}
