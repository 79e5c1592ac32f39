package physics

import "github.com/flinch-game/flinch/geom"

const linearSlop = 0.0001 // metres of allowed penetration, so that a resting contact does not come and go

// contact is the solver's form of a manifold point.
type contact struct {
	normal         row
	gap            float32
	loadedSubsteps uint8
	struck         bool // whether it has had a normal impulse in this step
	hasTangents    bool // whether the tangents are up to date
	at             geom.Vec3

	firstGap, firstSpeed float32 // at the start of the step

	tangents [2]row
}

// row is one row of the constraint Jacobian: a direction in which a contact pushes b, and pushes a the opposite way.
type row struct {
	direction      geom.Vec3
	leverA, leverB geom.Vec3 // the torque of a unit impulse
	spinA, spinB   geom.Vec3 // the angular velocity that a unit impulse gives
	mass, impulse  float32
}

func (r *row) update(a, b *body, at, direction geom.Vec3) {
	r.direction = direction
	r.leverB = at.Sub(b.at).Cross(direction)
	r.spinB = b.inverseInertia.apply(r.leverB)
	inverseMass := b.inverseMass + r.leverB.Dot(r.spinB)
	if a.state != fixed {
		r.leverA = at.Sub(a.at).Cross(direction)
		r.spinA = a.inverseInertia.apply(r.leverA)
		inverseMass += a.inverseMass + r.leverA.Dot(r.spinA)
	} else {
		r.leverA, r.spinA = geom.Vec3{}, geom.Vec3{}
	}
	r.mass = 1 / inverseMass
}

// speed returns the bodies' relative velocity along the row, which is positive if they are separating.
func (r *row) speed(a, b *body) float32 {
	return r.direction.Dot(b.velocity.Sub(a.velocity)) + (r.leverB.Dot(b.spin) - r.leverA.Dot(a.spin))
}

func (r *row) push(a, b *body, impulse float32) {
	b.velocity = b.velocity.Along(r.direction, impulse*b.inverseMass)
	b.spin = b.spin.Along(r.spinB, impulse)
	if a.state != fixed {
		a.velocity = a.velocity.Along(r.direction, -impulse*a.inverseMass)
		a.spin = a.spin.Along(r.spinA, -impulse)
	}
}

// update recomputes a contact's position, gap and normal from the bodies' current poses.
func (k *contact) update(a, b *body, p *point) {
	planeOn := a
	pointOn := b
	sign := float32(1)
	if p.planeOnB {
		planeOn = b
		pointOn = a
		sign = -1
	}
	arm := pointOn.axes.apply(p.at)
	normal := planeOn.axes.apply(p.plane.Normal)
	k.at = pointOn.at.Add(arm)
	k.hasTangents = false
	k.gap = normal.Dot(pointOn.at.Sub(planeOn.at).Add(arm)) - p.plane.Dist + linearSlop
	k.normal.update(a, b, k.at, normal.Scale(sign))
}

// updateTangents computes the friction rows. Most contacts never carry a load, and so never need them.
func (k *contact) updateTangents(a, b *body, frictionImpulse geom.Vec3) {
	n := k.normal.direction
	u := geom.V(n.Y, -n.X, 0)
	if n.Z*n.Z > 0.5 {
		u = geom.V(0, n.Z, -n.Y)
	}
	u = u.Scale(1 / u.Len())
	v := n.Cross(u)
	k.tangents[0].update(a, b, k.at, u)
	k.tangents[1].update(a, b, k.at, v)
	k.tangents[0].impulse = frictionImpulse.Dot(u)
	k.tangents[1].impulse = frictionImpulse.Dot(v)
	k.hasTangents = true

	// One effective mass for both rows keeps friction opposed to the sliding, whichever way the tangents lie.
	massU, massV := k.tangents[0].mass, k.tangents[1].mass
	k.tangents[0].mass = frictionGain * massU * massV / (massU + massV)
}

// frictionImpulse returns the accumulated friction impulse, in world axes.
func (k *contact) frictionImpulse() geom.Vec3 {
	u, v := &k.tangents[0], &k.tangents[1]
	return u.direction.Scale(u.impulse).Along(v.direction, v.impulse)
}
