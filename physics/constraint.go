package physics

import "github.com/flinch-game/flinch/geom"

const (
	// Penetration is resolved by a damped spring, as in Catto's "Soft constraints", as stiff as the substep allows.
	biasFactor      = 1.0 / 6 // the fraction of the penetration that each substep resolves
	impulseDecay    = 0.06    // the fraction of its accumulated impulse that a contact loses in each substep
	maxPushOutSpeed = 1       // m/s: the fastest that penetration is resolved

	touchingGap = 0.0005 // metres: a contact with a wider gap waits for the next substep

	frictionGain      = 1.5   // over-relaxation, between 1, which converges slowly, and 2, which never does
	frictionlessDepth = 0.002 // metres of penetration past which bodies have no friction, so that interlocked ones slide apart

	// A contact is warm-started once it has carried a load for this many substeps. Before that its impulse came from an
	// impact, and repeating it would add energy.
	warmStartAfter = 3
)

// constraint is the solver's form of a manifold. It is solved by sequential impulses.
type constraint struct {
	a, b     *body
	contacts []contact
	manifold *manifold
	friction float32
}

func (c *constraint) prepare(m *manifold, a, b *body, contacts []contact, substep float32) {
	c.a, c.b = a, b
	c.contacts = contacts
	c.manifold = m
	c.friction = b.friction
	if a.state != fixed {
		c.friction = geom.Sqrt(a.friction * b.friction)
	}
	for i := range contacts {
		k, p := &contacts[i], &m.points[i]
		k.update(a, b, p)
		k.loadedSubsteps = p.loadedSubsteps
		k.struck = false
		k.firstGap = k.gap
		k.firstSpeed = k.normal.speed(a, b)
		k.normal.impulse = p.force * substep
		k.tangents[0].impulse = 0
		k.tangents[1].impulse = 0
		if p.force > 0 && p.loadedSubsteps >= warmStartAfter {
			k.updateTangents(a, b, p.frictionForce.Scale(substep))
		}
	}
}

func (c *constraint) warmStart() {
	a, b := c.a, c.b
	for i := range c.contacts {
		k := &c.contacts[i]
		n := &k.normal
		u := &k.tangents[0]
		v := &k.tangents[1]
		switch {
		case n.impulse == 0:
			k.loadedSubsteps = 0
			u.impulse = 0
			v.impulse = 0
		case k.loadedSubsteps < warmStartAfter:
			k.loadedSubsteps++
			n.impulse = 0
			u.impulse = 0
			v.impulse = 0
		default:
			impulse := n.direction.Scale(n.impulse).Add(k.frictionImpulse())
			b.velocity = b.velocity.Along(impulse, b.inverseMass)
			b.spin = b.spin.Add(n.spinB.Scale(n.impulse).Along(u.spinB, u.impulse).Along(v.spinB, v.impulse))
			if a.state != fixed {
				a.velocity = a.velocity.Along(impulse, -a.inverseMass)
				a.spin = a.spin.Sub(n.spinA.Scale(n.impulse).Along(u.spinA, u.impulse).Along(v.spinA, v.impulse))
			}
		}
	}
}

// solveNormal applies the normal impulses. It lets each speculative contact close its gap but no more, and pushes
// penetrating ones apart.
func (c *constraint) solveNormal(perSecond float32) {
	a, b := c.a, c.b
	for i := range c.contacts {
		k := &c.contacts[i]
		n := &k.normal
		speed, closing := n.speed(a, b), k.gap*perSecond
		change := -n.mass * (speed + closing)
		if closing <= 0 {
			change = -n.mass*(1-impulseDecay)*(speed+max(closing*biasFactor, -maxPushOutSpeed)) - impulseDecay*n.impulse
		}
		if change < -n.impulse {
			change = -n.impulse
		}
		if change != 0 {
			n.impulse += change
			k.struck = true
			n.push(a, b, change)
		}
	}
}

// updateGaps updates each contact's separation after a substep.
func (c *constraint) updateGaps(substep float32) {
	a, b := c.a, c.b
	if a.turning || b.turning {
		for i := range c.contacts {
			c.contacts[i].update(a, b, &c.manifold.points[i])
		}
		return
	}
	for i := range c.contacts {
		k := &c.contacts[i]
		k.gap += k.normal.speed(a, b) * substep
	}
}

// relax removes the velocity that resolving penetration added, and stops the contacts that have just closed.
func (c *constraint) relax(perSecond float32) {
	a, b := c.a, c.b
	for i := range c.contacts {
		k := &c.contacts[i]
		n := &k.normal
		if n.impulse == 0 && k.gap > touchingGap {
			continue
		}
		change := max(-n.mass*(n.speed(a, b)+max(k.gap, 0)*perSecond), -n.impulse)
		if change != 0 {
			n.impulse += change
			k.struck = true
			n.push(a, b, change)
		}
	}
}

// solveFriction applies the friction impulses of all the contacts.
func (c *constraint) solveFriction() {
	for i := range c.contacts {
		if k := &c.contacts[i]; k.normal.impulse != 0 || k.tangents[0].impulse != 0 || k.tangents[1].impulse != 0 {
			c.solveTangents(k)
		}
	}
}

// solveTangents stops one contact from sliding, as far as Coulomb's friction cone allows.
func (c *constraint) solveTangents(k *contact) {
	a, b := c.a, c.b
	if !k.hasTangents {
		k.updateTangents(a, b, k.frictionImpulse())
	}
	u := &k.tangents[0]
	v := &k.tangents[1]
	limit := c.friction * k.normal.impulse
	if k.gap < -frictionlessDepth && a.state != fixed {
		limit = 0
	}
	alongU, alongV := u.impulse-u.mass*u.speed(a, b), v.impulse-u.mass*v.speed(a, b)
	if size := alongU*alongU + alongV*alongV; size > limit*limit {
		scale := limit / geom.Sqrt(size)
		alongU, alongV = alongU*scale, alongV*scale
	}
	moreU, moreV := alongU-u.impulse, alongV-v.impulse
	u.impulse, v.impulse = alongU, alongV
	impulse := u.direction.Scale(moreU).Along(v.direction, moreV)
	b.velocity = b.velocity.Along(impulse, b.inverseMass)
	b.spin = b.spin.Add(u.spinB.Scale(moreU).Along(v.spinB, moreV))
	if a.state != fixed {
		a.velocity = a.velocity.Along(impulse, -a.inverseMass)
		a.spin = a.spin.Sub(u.spinA.Scale(moreU).Along(v.spinA, moreV))
	}
}

// storeImpulses saves the impulses in the manifold, as forces, to warm-start the next step.
func (c *constraint) storeImpulses(perSecond float32) {
	for i := range c.contacts {
		k, p := &c.contacts[i], &c.manifold.points[i]
		p.loadedSubsteps = k.loadedSubsteps
		p.force = k.normal.impulse * perSecond
		p.frictionForce = k.frictionImpulse().Scale(perSecond)
	}
}
