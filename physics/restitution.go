package physics

import "github.com/flinch-game/flinch/geom"

const (
	impactSpeed           = 1 // m/s: slower contacts neither bounce nor are reported
	restitutionIterations = 4 // iterations, so that a face that lands flat leaves flat
)

// applyRestitution reports an island's impacts, and makes them bounce by Newton's law of restitution. With friction or
// several contacts that law can add energy, so it may spend only the energy that the step has lost.
func (w *World) applyRestitution(members []int32, energyBefore float32) {
	spare := float32(0)
	known := false
	for i := range w.solver.constraints {
		c := &w.solver.constraints[i]
		var impactSpeeds [maxManifoldPoints]float32
		hardest := c.findImpacts(&impactSpeeds, w.gravity)
		if hardest == none {
			continue
		}
		at := c.manifold.points[hardest].inWorld(c.a, c.b)
		w.noteImpact(c.manifold.a, at, impactSpeeds[hardest])
		w.noteImpact(c.manifold.b, at, impactSpeeds[hardest])
		if restitution := max(c.a.restitution, c.b.restitution); restitution > 0 {
			if !known {
				spare = energyBefore - w.energy(members)
				known = true
			}
			spare -= c.rebound(&impactSpeeds, restitution, max(0, spare)*restitution*restitution)
		}
	}
}

// energy returns an island's kinetic energy plus its potential energy relative to the start of the step, in joules.
func (w *World) energy(members []int32) (joules float32) {
	for _, i := range members {
		b := &w.bodies[i]
		spin := b.axes.applyTranspose(b.spin)
		joules += (lengthSq(b.velocity)+spin.Dot(b.shape.inertia.apply(spin)))/2/b.inverseMass - w.gravity.Dot(b.at.Sub(b.start))*b.mass
	}
	return joules
}

// findImpacts stores each contact's impact speed, and returns the index of the fastest, or none.
func (c *constraint) findImpacts(impactSpeeds *[maxManifoldPoints]float32, gravity geom.Vec3) (hardest int) {
	hardest = none
	for i := range c.contacts {
		k := &c.contacts[i]
		if !k.struck || k.firstSpeed > -impactSpeed {
			continue
		}
		impactSpeeds[i] = -k.firstSpeed
		if c.a.state == fixed { // gravity accelerated the body across the rest of the gap
			impactSpeeds[i] = geom.Sqrt(max(0, impactSpeeds[i]*impactSpeeds[i]-2*gravity.Dot(k.normal.direction)*k.firstGap))
		}
		if hardest == none || impactSpeeds[i] > impactSpeeds[hardest] {
			hardest = i
		}
	}
	return hardest
}

// rebound pushes the impacting contacts apart, and returns the work done, in joules, which is at most budget.
func (c *constraint) rebound(impactSpeeds *[maxManifoldPoints]float32, restitution, budget float32) (work float32) {
	a, b := c.a, c.b
	var before, given [maxManifoldPoints]float32
	for i := range c.contacts {
		before[i] = c.contacts[i].normal.speed(a, b)
	}
	for range restitutionIterations {
		for i := range c.contacts {
			if n := &c.contacts[i].normal; impactSpeeds[i] > 0 {
				change := max(n.mass*(restitution*impactSpeeds[i]-n.speed(a, b)), -given[i])
				given[i] += change
				n.push(a, b, change)
			}
		}
	}
	// Scaling these impulses by s does linear·s + quadratic·s² of work.
	var linear, quadratic float32
	for i := range c.contacts {
		linear += given[i] * before[i]
		quadratic += given[i] * (c.contacts[i].normal.speed(a, b) - before[i]) / 2
	}
	work = linear + quadratic
	if work <= budget || quadratic <= 0 {
		return work
	}
	share := (geom.Sqrt(linear*linear+4*quadratic*budget) - linear) / (2 * quadratic)
	for i := range c.contacts {
		c.contacts[i].normal.push(a, b, (share-1)*given[i])
	}
	return budget
}
