package physics

import (
	"math"

	"github.com/flinch-game/flinch/geom"
)

const (
	substepRate = 240  // Hz
	staleTurn   = 0.02 // radians that a body turns before its inertia and levers are worked out again
	impactSpeed = 1    // m/s: slower contacts neither bounce nor are reported
)

// solver moves one island through a step, by the substeps with soft contacts and
// relaxation of Catto's "Solver2D".
type solver struct {
	substep     float32 // seconds
	constraints []constraint
	contacts    []contact
}

func (w *World) solve(members []int32, manifolds []*manifold, seconds float32) {
	substeps := max(1, int(math.Ceil(float64(seconds*substepRate)-0.01)))
	s := &w.solver
	s.substep = seconds / float32(substeps)
	for _, i := range members {
		w.bodies[i].start = w.bodies[i].at
	}
	if len(manifolds) == 0 {
		w.bodies[members[0]].fly(w.gravity, seconds, substeps)
		return
	}
	s.prepare(w.bodies, manifolds)
	soft, rigid := softened(s.substep), response{perSecond: 1 / s.substep, mass: 1}
	fall := w.gravity.Scale(s.substep)
	for range substeps {
		for _, i := range members {
			w.bodies[i].velocity = w.bodies[i].velocity.Add(fall)
		}
		for i := range s.constraints {
			s.constraints[i].warmStart()
		}
		for i := range s.constraints {
			s.constraints[i].solve(&soft)
		}
		for _, i := range members {
			w.bodies[i].advance(s.substep)
		}
		for i := range s.constraints {
			s.constraints[i].follow(s.substep)
		}
		// Solving again, without the push, takes back the speed that parting overlaps gave.
		for i := range s.constraints {
			s.constraints[i].solve(&rigid)
		}
	}
	for i := range s.constraints {
		c := &s.constraints[i]
		c.remember(s.substep)
		if at, speed := c.bounce(w.gravity); speed > 0 {
			w.noteImpact(c.manifold.a, at, speed)
			w.noteImpact(c.manifold.b, at, speed)
		}
	}
	for _, i := range members {
		w.bodies[i].limit()
		w.bodies[i].renewInertia()
	}
}

func (s *solver) prepare(bodies []body, manifolds []*manifold) {
	points := 0
	for _, m := range manifolds {
		points += m.count
	}
	s.constraints, s.contacts = resized(s.constraints, len(manifolds)), resized(s.contacts, points)
	rest := s.contacts
	for i, m := range manifolds {
		s.constraints[i].prepare(m, &bodies[m.a], &bodies[m.b], rest[:m.count], s.substep)
		rest = rest[m.count:]
	}
}

// fly moves a body that touches nothing along its exact parabola.
func (b *body) fly(gravity geom.Vec3, seconds float32, substeps int) {
	b.at = b.at.Along(b.velocity.Along(gravity, seconds/2), seconds)
	b.velocity = b.velocity.Along(gravity, seconds)
	for range substeps {
		b.turn = turned(b.turn, b.spin.Scale(seconds/float32(substeps)))
	}
	b.axes.setRotation(b.turn)
	b.limit()
	b.renewInertia()
}

func (b *body) advance(seconds float32) {
	b.limit()
	b.at = b.at.Along(b.velocity, seconds)
	b.turn = turned(b.turn, b.spin.Scale(seconds))
	b.axes.setRotation(b.turn)
	b.turnedSince += b.spin.Len() * seconds
	if b.turning = b.turnedSince > staleTurn; b.turning {
		b.renewInertia()
	}
}

// keepOutOfStatics stops any centre of mass that the step carried into a static, as
// happens to a body struck in mid-step. With its centre outside, it is pushed out the right way.
func (w *World) keepOutOfStatics(members []int32) {
	for _, i := range members {
		b := &w.bodies[i]
		skin := b.shape.inner / 2
		if square(b.at.Sub(b.start)) < skin*skin/4 {
			continue
		}
		way := grown(geom.Box{Min: least(b.start, b.at), Max: most(b.start, b.at)}, skin)
		w.found = w.statics.within(w.found[:0], &way)
		for _, static := range w.found {
			if fraction, _, ok := w.bodies[static].shape.hull.entry(b.start, b.at, skin); ok {
				b.at = b.start.Lerp(b.at, fraction)
			}
		}
	}
}
