package physics

import (
	"math"

	"github.com/flinch-game/flinch/geom"
)

const (
	// An island that is coming to rest needs stiffer contacts than one in flight, and has fewer.
	livelyRate  = 240 // substeps a second
	calmRate    = 480
	livelySpeed = 1 // m/s, of an island's fastest body

	// An error shows most in a small island, such as a stack of crates, and there more rounds cost little.
	fewManifolds = 8
	fewRounds    = 2

	// Errors show least in a heap that is still falling, which is also what costs most.
	manyManifolds = 64
	tumultRate    = 180

	staleTurn = 0.05 // radians that a body turns before its inertia and levers are worked out again
)

// solver holds one island's contacts.
type solver struct {
	constraints []constraint
	contacts    []contact
}

// solve moves an island through a step, by the substeps, soft contacts and relaxation of Catto's "Solver2D".
func (w *World) solve(members []int32, manifolds []*manifold, seconds float32) {
	rate := float32(calmRate)
	for _, i := range members {
		b := &w.bodies[i]
		b.start = b.at
		if square(b.velocity) > livelySpeed*livelySpeed {
			rate = livelyRate
		}
	}
	if rate == livelyRate && len(manifolds) > manyManifolds {
		rate = tumultRate
	}
	substeps := max(1, int(math.Ceil(float64(seconds*rate)-0.01)))
	if len(manifolds) == 0 {
		w.bodies[members[0]].fly(w.gravity, seconds, substeps)
		return
	}
	substep := seconds / float32(substeps)
	w.stiffen(members, manifolds, seconds)
	before := w.energy(members)
	w.solver.prepare(w.bodies, manifolds, substep)
	for range substeps {
		w.substep(members, substep)
	}
	for i := range w.solver.constraints {
		w.solver.constraints[i].remember(1 / substep)
	}
	w.bounce(members, before)
	for _, i := range members {
		b := &w.bodies[i]
		b.inverseMass = 1 / b.mass
		b.limit()
		b.renewInertia()
	}
}

func (w *World) substep(members []int32, seconds float32) {
	constraints, perSecond := w.solver.constraints, 1/seconds
	for _, i := range members {
		b := &w.bodies[i]
		if len(members) > 1 {
			b.dampRocking(seconds)
		}
		b.velocity = b.velocity.Along(w.gravity, seconds*b.mass*b.inverseMass)
	}
	for i := range constraints {
		constraints[i].warmStart()
	}
	rounds := 1
	if len(constraints) <= fewManifolds {
		rounds = fewRounds
	}
	for range rounds {
		for i := range constraints {
			constraints[i].press(perSecond)
			if rounds > 1 {
				constraints[i].rub()
			}
		}
	}
	for _, i := range members {
		w.bodies[i].advance(seconds)
	}
	for i := range constraints {
		constraints[i].follow(seconds)
	}
	for range rounds {
		for i := range constraints {
			constraints[i].relax(perSecond)
			constraints[i].rub()
		}
	}
}

func (s *solver) prepare(bodies []body, manifolds []*manifold, substep float32) {
	points := 0
	for _, m := range manifolds {
		points += len(m.points)
	}
	s.constraints, s.contacts = resized(s.constraints, len(manifolds)), resized(s.contacts, points)
	rest := s.contacts
	for i, m := range manifolds {
		s.constraints[i].prepare(m, &bodies[m.a], &bodies[m.b], rest[:len(m.points)], substep)
		rest = rest[len(m.points):]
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
	b.turning = b.turnedSince > staleTurn
	if b.turning {
		b.renewInertia()
	}
}
