package physics

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
)

// trueGap tries every axis that could part two bodies.
func trueGap(a, b *body) float32 {
	var relative frame
	var other hull
	relative.setRelative(&a.frame, &b.frame)
	other.setTransformed(&b.shape.hull, &relative)
	h, gap := &a.shape.hull, float32(-far)
	try := func(n geom.Vec3) {
		if back := n.Scale(-1); n != back {
			gap = max(gap, other.minProjection(n)+h.minProjection(back), other.minProjection(back)+h.minProjection(n))
		}
	}
	for _, hull := range []*hull{h, &other} {
		for _, p := range hull.planes {
			try(p.Normal)
		}
	}
	for _, e := range h.edges {
		for _, f := range other.edges {
			try(h.corners[e.to].Sub(h.corners[e.from]).Cross(other.corners[f.to].Sub(other.corners[f.from])).Unit())
		}
	}
	return gap
}

func TestTheBestAxisIsAsGoodAsAny(t *testing.T) {
	d := newRNG(1)
	planes := make([]geom.Plane, 40)
	for i := range planes {
		planes[i] = geom.Plane{Normal: d.direction(), Dist: 0.2}
	}
	rock := NewShape(must(geom.NewConvex(planes))) // of more than 64 edges
	for i := range 3000 {
		a, b := body{shape: d.shard()}, body{shape: d.shard()}
		if i%10 == 0 {
			b.shape = rock
		}
		a.set(geom.Pose{Turn: d.turn()}, geom.Vec3{}, geom.Vec3{})
		b.set(geom.Pose{At: d.direction().Scale(d.between(0, 0.6) * (a.shape.outer + b.shape.outer)), Turn: d.turn()}, geom.Vec3{}, geom.Vec3{})
		c := collider{a: &a.shape.hull}
		c.relative.setRelative(&a.frame, &b.frame)
		c.b.setTransformed(&b.shape.hull, &c.relative)
		near(t, "the gap", min(c.bestAxis().gap, speculativeMargin), min(trueGap(&a, &b), speculativeMargin), edgeBias+faceBias)
	}
}
