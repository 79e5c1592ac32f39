package physics

import "github.com/flinch-game/flinch/geom"

const (
	// An overlap is a damped spring, as in Catto's "Soft constraints", and as stiff as the substep allows.
	partingShare = 1.0 / 6 // of an overlap, undone in each substep
	leak         = 0.06    // the share of its impulse that a contact lets go in each
	partingSpeed = 1       // m/s: the fastest that an overlap is undone

	arrived = 0.0005 // metres: a contact with a wider gap waits for the next substep

	frictionGain = 1.5   // between 1, which is slow to converge, and 2, which never does
	tangled      = 0.002 // metres of overlap past which bodies have no friction, so that a knot of them slips undone

	// A contact starts from its last impulse once it has been pressed for this many
	// substeps. Before that the impulse was a blow, and repeating it would add energy.
	settled = 3
)

// constraint is a manifold while it is being solved, by sequential impulses.
type constraint struct {
	a, b     *body
	contacts []contact
	manifold *manifold
	friction float32
}

func (c *constraint) prepare(m *manifold, a, b *body, contacts []contact, substep float32) {
	c.a, c.b, c.contacts, c.manifold, c.friction = a, b, contacts, m, b.friction
	if a.state != fixed {
		c.friction = geom.Sqrt(a.friction * b.friction)
	}
	for i := range contacts {
		k, p := &contacts[i], &m.points[i]
		k.aim(a, b, p)
		k.held, k.struck, k.firstGap, k.firstSpeed = p.held, false, k.gap, k.normal.speed(a, b)
		k.normal.impulse = p.force * substep
		k.tangents[0].impulse = 0
		k.tangents[1].impulse = 0
		if p.force > 0 && p.held >= settled {
			k.grip(a, b, p.drag.Scale(substep))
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
			k.held = 0
			u.impulse = 0
			v.impulse = 0
		case k.held < settled:
			k.held = k.held + 1
			n.impulse = 0
			u.impulse = 0
			v.impulse = 0
		default:
			impulse := n.direction.Scale(n.impulse).Add(k.drag())
			b.velocity = b.velocity.Along(impulse, b.inverseMass)
			b.spin = b.spin.Add(n.spinB.Scale(n.impulse).Along(u.spinB, u.impulse).Along(v.spinB, v.impulse))
			if a.state != fixed {
				a.velocity = a.velocity.Along(impulse, -a.inverseMass)
				a.spin = a.spin.Sub(n.spinA.Scale(n.impulse).Along(u.spinA, u.impulse).Along(v.spinA, v.impulse))
			}
		}
	}
}

// press lets each gap close, but no more, and pushes each overlap apart.
func (c *constraint) press(perSecond float32) {
	a, b := c.a, c.b
	for i := range c.contacts {
		k := &c.contacts[i]
		n := &k.normal
		speed, closing := n.speed(a, b), k.gap*perSecond
		change := -n.mass * (speed + closing)
		if closing <= 0 {
			change = -n.mass*(1-leak)*(speed+max(closing*partingShare, -partingSpeed)) - leak*n.impulse
		}
		if change < -n.impulse {
			change = -n.impulse
		}
		if change != 0 {
			n.impulse, k.struck = n.impulse+change, true
			n.push(a, b, change)
		}
	}
}

// follow brings the gaps up to date after a substep.
func (c *constraint) follow(substep float32) {
	a, b := c.a, c.b
	if a.turning || b.turning {
		for i := range c.contacts {
			c.contacts[i].aim(a, b, &c.manifold.points[i])
		}
		return
	}
	for i := range c.contacts {
		k := &c.contacts[i]
		k.gap += k.normal.speed(a, b) * substep
	}
}

// relax takes back the speed that parting overlaps gave, and stops what has just arrived.
func (c *constraint) relax(perSecond float32) {
	a, b := c.a, c.b
	for i := range c.contacts {
		k := &c.contacts[i]
		n := &k.normal
		if n.impulse == 0 && k.gap > arrived {
			continue
		}
		change := max(-n.mass*(n.speed(a, b)+max(k.gap, 0)*perSecond), -n.impulse)
		if change != 0 {
			n.impulse, k.struck = n.impulse+change, true
			n.push(a, b, change)
		}
	}
}

// rub applies friction.
func (c *constraint) rub() {
	for i := range c.contacts {
		if k := &c.contacts[i]; k.normal.impulse != 0 || k.tangents[0].impulse != 0 || k.tangents[1].impulse != 0 {
			c.stopSliding(k)
		}
	}
}

// stopSliding does so as far as Coulomb's cone allows.
func (c *constraint) stopSliding(k *contact) {
	a, b := c.a, c.b
	if !k.gripping {
		k.grip(a, b, k.drag())
	}
	u := &k.tangents[0]
	v := &k.tangents[1]
	limit := c.friction * k.normal.impulse
	if k.gap < -tangled && a.state != fixed {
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
	b.velocity, b.spin = b.velocity.Along(impulse, b.inverseMass), b.spin.Add(u.spinB.Scale(moreU).Along(v.spinB, moreV))
	if a.state != fixed {
		a.velocity, a.spin = a.velocity.Along(impulse, -a.inverseMass), a.spin.Sub(u.spinA.Scale(moreU).Along(v.spinA, moreV))
	}
}

// remember keeps the loads for the next step to start from.
func (c *constraint) remember(perSecond float32) {
	for i := range c.contacts {
		k, p := &c.contacts[i], &c.manifold.points[i]
		p.held, p.force, p.drag = k.held, k.normal.impulse*perSecond, k.drag().Scale(perSecond)
	}
}
