package physics

import (
	"math"

	"github.com/flinch-game/flinch/geom"
)

const (
	// An island that is coming to rest needs stiffer contacts than a fast one, and has fewer.
	fastSubstepRate = 240 // substeps a second
	slowSubstepRate = 480
	fastSpeed       = 1 // m/s, of an island's fastest body

	// Errors show most in a small island, such as a stack of crates, where more iterations cost little.
	smallIslandManifolds  = 8
	smallIslandIterations = 2

	// Errors show least in a pile that is still falling, which is also the most expensive case.
	largeIslandManifolds = 64
	pileSubstepRate      = 180

	inertiaUpdateAngle = 0.05 // radians that a body turns before its inertia and lever arms are recomputed
)

// solver holds one island's contacts.
type solver struct {
	constraints []constraint
	contacts    []contact
}

// solve moves an island through a step, by the substeps, soft contacts and relaxation of Catto's "Solver2D".
func (w *World) solve(members []int32, manifolds []*manifold, seconds float32) {
	rate := float32(slowSubstepRate)
	for _, i := range members {
		b := &w.bodies[i]
		b.start = b.at
		if lengthSq(b.velocity) > fastSpeed*fastSpeed {
			rate = fastSubstepRate
		}
	}
	if rate == fastSubstepRate && len(manifolds) > largeIslandManifolds {
		rate = pileSubstepRate
	}
	substeps := max(1, int(math.Ceil(float64(seconds*rate)-0.01)))
	if len(manifolds) == 0 {
		w.bodies[members[0]].integrateFreeFall(w.gravity, seconds, substeps)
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
		w.solver.constraints[i].storeImpulses(1 / substep)
	}
	w.applyRestitution(members, before)
	for _, i := range members {
		b := &w.bodies[i]
		b.inverseMass = 1 / b.mass
		b.limit()
		b.updateInertia()
	}
}

func (w *World) substep(members []int32, seconds float32) {
	constraints := w.solver.constraints
	perSecond := 1 / seconds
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
	iterations := 1
	if len(constraints) <= smallIslandManifolds {
		iterations = smallIslandIterations
	}
	for range iterations {
		for i := range constraints {
			constraints[i].solveNormal(perSecond)
			if iterations > 1 {
				constraints[i].solveFriction()
			}
		}
	}
	for _, i := range members {
		w.bodies[i].integratePosition(seconds)
	}
	for i := range constraints {
		constraints[i].updateGaps(seconds)
	}
	for range iterations {
		for i := range constraints {
			constraints[i].relax(perSecond)
			constraints[i].solveFriction()
		}
	}
}

func (s *solver) prepare(bodies []body, manifolds []*manifold, substep float32) {
	points := 0
	for _, m := range manifolds {
		points += len(m.points)
	}
	s.constraints = resized(s.constraints, len(manifolds))
	s.contacts = resized(s.contacts, points)
	rest := s.contacts
	for i, m := range manifolds {
		s.constraints[i].prepare(m, &bodies[m.a], &bodies[m.b], rest[:len(m.points)], substep)
		rest = rest[len(m.points):]
	}
}

// integrateFreeFall moves a body that has no contacts along its exact parabola.
func (b *body) integrateFreeFall(gravity geom.Vec3, seconds float32, substeps int) {
	b.at = b.at.Along(b.velocity.Along(gravity, seconds/2), seconds)
	b.velocity = b.velocity.Along(gravity, seconds)
	for range substeps {
		b.turn = integrateRotation(b.turn, b.spin.Scale(seconds/float32(substeps)))
	}
	b.axes.setRotation(b.turn)
	b.limit()
	b.updateInertia()
}

func (b *body) integratePosition(seconds float32) {
	b.limit()
	b.at = b.at.Along(b.velocity, seconds)
	b.turn = integrateRotation(b.turn, b.spin.Scale(seconds))
	b.axes.setRotation(b.turn)
	b.turnedSince += b.spin.Len() * seconds
	b.turning = b.turnedSince > inertiaUpdateAngle
	if b.turning {
		b.updateInertia()
	}
}
