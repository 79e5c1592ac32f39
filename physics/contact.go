package physics

import (
	"math"

	"github.com/flinch-game/flinch/geom"
)

const (
	contactHertz   = 60     // the stiffness of a contact, as a spring's frequency
	contactDamping = 4      // its damping ratio
	partingSpeed   = 1      // m/s: the fastest that an overlap is undone
	allowedOverlap = 0.0001 // metres, so that a resting contact does not come and go

	// A contact starts from its last impulse once it has been pressed for this many
	// substeps. Before that the impulse was a blow, and repeating it would add energy.
	settled = 3
)

// response is how contacts answer an overlap.
type response struct {
	perSecond float32 // substeps
	push      float32 // m/s for each metre of overlap
	mass      float32 // the share of a full correction that is made
	leak      float32 // the share of the impulse so far that is let go
}

// softened returns the response of a damped spring, from Catto's "Soft constraints".
func softened(substep float32) response {
	const omega = 2 * math.Pi * contactHertz
	spring := 2*contactDamping + substep*omega
	leak := 1 / (1 + substep*omega*spring)
	return response{1 / substep, omega / spring, 1 - leak, leak}
}

// constraint is a manifold while it is being solved.
type constraint struct {
	a, b     *body
	contacts []contact
	manifold *manifold
	friction float32
}

type contact struct {
	normal   row
	gap      float32
	held     uint8
	struck   bool // whether it has been pressed in this step
	gripping bool // whether the tangents are up to date
	tangents [2]row
	at       geom.Vec3

	firstGap, firstSpeed float32 // as the step began
}

// row is one direction in which a contact can push b, and a the opposite way.
type row struct {
	direction      geom.Vec3
	leverA, leverB geom.Vec3 // the torque of a unit impulse
	spinA, spinB   geom.Vec3 // and the spin that it gives
	mass, impulse  float32
}

func (r *row) aim(a, b *body, at, direction geom.Vec3) {
	r.direction = direction
	r.leverB = at.Sub(b.at).Cross(direction)
	r.spinB = b.inverseInertia.apply(r.leverB)
	yield := b.inverseMass + r.leverB.Dot(r.spinB)
	if a.state != fixed {
		r.leverA = at.Sub(a.at).Cross(direction)
		r.spinA = a.inverseInertia.apply(r.leverA)
		yield += a.inverseMass + r.leverA.Dot(r.spinA)
	} else {
		r.leverA, r.spinA = geom.Vec3{}, geom.Vec3{}
	}
	r.mass = 1 / yield
}

// speed returns how fast the bodies part along the row.
func (r *row) speed(a, b *body) float32 {
	return r.direction.Dot(b.velocity.Sub(a.velocity)) + r.leverB.Dot(b.spin) - r.leverA.Dot(a.spin)
}

func (r *row) push(a, b *body, impulse float32) {
	b.velocity, b.spin = b.velocity.Along(r.direction, impulse*b.inverseMass), b.spin.Along(r.spinB, impulse)
	if a.state != fixed {
		a.velocity, a.spin = a.velocity.Along(r.direction, -impulse*a.inverseMass), a.spin.Along(r.spinA, -impulse)
	}
}

func (c *constraint) prepare(m *manifold, a, b *body, contacts []contact, substep float32) {
	*c = constraint{a, b, contacts, m, b.friction}
	if a.state != fixed {
		c.friction = geom.Sqrt(a.friction * b.friction)
	}
	for i := range contacts {
		k, p := &contacts[i], &m.points[i]
		k.aim(a, b, p)
		k.held, k.struck, k.firstGap, k.firstSpeed = p.held, false, k.gap, k.normal.speed(a, b)
		k.normal.impulse, k.tangents[0].impulse, k.tangents[1].impulse = p.force*substep, 0, 0
		if p.force > 0 {
			k.grip(a, b)
			k.tangents[0].impulse = p.drag.Dot(k.tangents[0].direction) * substep
			k.tangents[1].impulse = p.drag.Dot(k.tangents[1].direction) * substep
		}
	}
}

// aim measures a contact where the bodies are now.
func (k *contact) aim(a, b *body, p *point) {
	planeOn, pointOn, sign := a, b, float32(1)
	if p.planeOnB {
		planeOn, pointOn, sign = b, a, -1
	}
	arm, normal := pointOn.axes.apply(p.at), planeOn.axes.apply(p.plane.Normal)
	k.at, k.gripping = pointOn.at.Add(arm), false
	k.gap = normal.Dot(pointOn.at.Sub(planeOn.at).Add(arm)) - p.plane.Dist + allowedOverlap
	k.normal.aim(a, b, k.at, normal.Scale(sign))
}

// grip aims the tangents. Most contacts are never pressed, and so need none.
func (k *contact) grip(a, b *body) {
	drag := k.drag()
	n := k.normal.direction
	u := geom.V(n.Y, -n.X, 0)
	if n.Z*n.Z > 0.5 {
		u = geom.V(0, n.Z, -n.Y)
	}
	u = u.Scale(1 / u.Len())
	v := n.Cross(u)
	k.tangents[0].aim(a, b, k.at, u)
	k.tangents[1].aim(a, b, k.at, v)
	k.tangents[0].impulse, k.tangents[1].impulse, k.gripping = drag.Dot(u), drag.Dot(v), true
}

func (k *contact) drag() geom.Vec3 {
	u, v := &k.tangents[0], &k.tangents[1]
	return u.direction.Scale(u.impulse).Along(v.direction, v.impulse)
}

func (c *constraint) warmStart() {
	a, b := c.a, c.b
	for i := range c.contacts {
		k := &c.contacts[i]
		n, u, v := &k.normal, &k.tangents[0], &k.tangents[1]
		switch {
		case n.impulse == 0:
			k.held, u.impulse, v.impulse = 0, 0, 0
		case k.held < settled:
			k.held, n.impulse, u.impulse, v.impulse = k.held+1, 0, 0, 0
		default:
			n.push(a, b, n.impulse)
			u.push(a, b, u.impulse)
			v.push(a, b, v.impulse)
		}
	}
}

// solve is one round of sequential impulses.
func (c *constraint) solve(r *response) {
	a, b := c.a, c.b
	for i := range c.contacts {
		k := &c.contacts[i]
		n := &k.normal
		var change float32
		if speed := n.speed(a, b); k.gap > 0 {
			change = -n.mass * (speed + k.gap*r.perSecond) // a gap may close, but no more
		} else {
			change = -n.mass*r.mass*(speed+max(k.gap*r.push, -partingSpeed)) - r.leak*n.impulse
		}
		if change < -n.impulse {
			change = -n.impulse
		}
		if change != 0 {
			n.impulse, k.struck = n.impulse+change, true
			n.push(a, b, change)
		}
	}
	for i := range c.contacts {
		k := &c.contacts[i]
		u, v, limit := &k.tangents[0], &k.tangents[1], c.friction*k.normal.impulse
		if limit == 0 && u.impulse == 0 && v.impulse == 0 {
			continue
		}
		if !k.gripping {
			k.grip(a, b)
		}
		// One mass for both keeps the friction opposed to the sliding, whichever way the tangents lie.
		mass := u.mass * v.mass / (u.mass + v.mass) * frictionGain
		alongU, alongV := u.impulse-mass*u.speed(a, b), v.impulse-mass*v.speed(a, b)
		if size := alongU*alongU + alongV*alongV; size > limit*limit {
			scale := limit / geom.Sqrt(size)
			alongU, alongV = alongU*scale, alongV*scale
		}
		u.push(a, b, alongU-u.impulse)
		v.push(a, b, alongV-v.impulse)
		u.impulse, v.impulse = alongU, alongV
	}
}

const frictionGain = 1.5

// follow brings the gaps up to date after a substep.
func (c *constraint) follow(substep float32) {
	a, b := c.a, c.b
	for i := range c.contacts {
		if k := &c.contacts[i]; a.turning || b.turning {
			k.aim(a, b, &c.manifold.points[i])
		} else {
			k.gap += k.normal.speed(a, b) * substep
		}
	}
}

// remember keeps the loads for the next step to start from.
func (c *constraint) remember(substep float32) {
	for i := range c.contacts {
		k, p := &c.contacts[i], &c.manifold.points[i]
		p.held, p.force, p.drag = k.held, k.normal.impulse/substep, k.drag().Scale(1/substep)
	}
}

// bounce sends struck contacts apart again, and returns the hardest blow, if any.
func (c *constraint) bounce(gravity geom.Vec3) (at geom.Vec3, speed float32) {
	const rounds = 4 // so that a face that lands flat leaves flat
	a, b := c.a, c.b
	var blows, given [mostPoints]float32
	for i := range c.contacts {
		if k := &c.contacts[i]; k.struck && k.firstSpeed < -impactSpeed {
			blows[i] = -k.firstSpeed
			if a.state == fixed { // it fell on for the rest of the gap
				blows[i] = geom.Sqrt(max(0, blows[i]*blows[i]-2*gravity.Dot(k.normal.direction)*k.firstGap))
			}
			if blows[i] > speed {
				at, speed = k.at, blows[i]
			}
		}
	}
	restitution := max(a.restitution, b.restitution)
	if speed == 0 || restitution == 0 {
		return at, speed
	}
	for range rounds {
		for i := range c.contacts {
			if n := &c.contacts[i].normal; blows[i] > 0 {
				change := max(n.mass*(restitution*blows[i]-n.speed(a, b)), -given[i])
				given[i] += change
				n.push(a, b, change)
			}
		}
	}
	return at, speed
}
