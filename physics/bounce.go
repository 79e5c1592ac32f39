package physics

import "github.com/flinch-game/flinch/geom"

const (
	impactSpeed  = 1 // m/s: slower contacts neither bounce nor are reported
	bounceRounds = 4 // so that a face that lands flat leaves flat
)

// bounce reports an island's impacts, and sends them apart again by Newton's law. With friction
// or several contacts that law can make energy, so it may spend only what the step has lost.
func (w *World) bounce(members []int32, energyBefore float32) {
	spare, known := float32(0), false
	for i := range w.solver.constraints {
		c := &w.solver.constraints[i]
		var blows [mostPoints]float32
		hardest := c.findBlows(&blows, w.gravity)
		if hardest == none {
			continue
		}
		at := c.manifold.points[hardest].inWorld(c.a, c.b)
		w.noteImpact(c.manifold.a, at, blows[hardest])
		w.noteImpact(c.manifold.b, at, blows[hardest])
		if restitution := max(c.a.restitution, c.b.restitution); restitution > 0 {
			if !known {
				spare, known = energyBefore-w.energy(members), true
			}
			spare -= c.rebound(&blows, restitution, max(0, spare)*restitution*restitution)
		}
	}
}

// energy returns an island's joules of motion, and of height above where the step began.
func (w *World) energy(members []int32) (joules float32) {
	for _, i := range members {
		b := &w.bodies[i]
		spin := b.axes.undo(b.spin)
		joules += (square(b.velocity)+spin.Dot(b.shape.inertia.apply(spin)))/2/b.inverseMass - w.gravity.Dot(b.at.Sub(b.start))*b.mass
	}
	return joules
}

// findBlows notes how fast each contact was struck, and returns the hardest, or none.
func (c *constraint) findBlows(blows *[mostPoints]float32, gravity geom.Vec3) (hardest int) {
	hardest = none
	for i := range c.contacts {
		k := &c.contacts[i]
		if !k.struck || k.firstSpeed > -impactSpeed {
			continue
		}
		blows[i] = -k.firstSpeed
		if c.a.state == fixed { // it fell on for the rest of the gap
			blows[i] = geom.Sqrt(max(0, blows[i]*blows[i]-2*gravity.Dot(k.normal.direction)*k.firstGap))
		}
		if hardest == none || blows[i] > blows[hardest] {
			hardest = i
		}
	}
	return hardest
}

// rebound parts the struck contacts, and returns the joules that it took, which are at most a budget.
func (c *constraint) rebound(blows *[mostPoints]float32, restitution, budget float32) (work float32) {
	a, b := c.a, c.b
	var before, given [mostPoints]float32
	for i := range c.contacts {
		before[i] = c.contacts[i].normal.speed(a, b)
	}
	for range bounceRounds {
		for i := range c.contacts {
			if n := &c.contacts[i].normal; blows[i] > 0 {
				change := max(n.mass*(restitution*blows[i]-n.speed(a, b)), -given[i])
				given[i] += change
				n.push(a, b, change)
			}
		}
	}
	// A share s of these impulses does linear·s + quadratic·s² of work.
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
