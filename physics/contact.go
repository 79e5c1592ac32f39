package physics

import "github.com/flinch-game/flinch/geom"

const allowedOverlap = 0.0001 // metres, so that a resting contact does not come and go

// contact is a manifold's point while it is being solved.
type contact struct {
	normal   row
	gap      float32
	held     uint8
	struck   bool // whether it has been pressed in this step
	gripping bool // whether the tangents are up to date
	at       geom.Vec3

	firstGap, firstSpeed float32 // as the step began

	tangents [2]row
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
	return r.direction.Dot(b.velocity.Sub(a.velocity)) + (r.leverB.Dot(b.spin) - r.leverA.Dot(a.spin))
}

func (r *row) push(a, b *body, impulse float32) {
	b.velocity, b.spin = b.velocity.Along(r.direction, impulse*b.inverseMass), b.spin.Along(r.spinB, impulse)
	if a.state != fixed {
		a.velocity, a.spin = a.velocity.Along(r.direction, -impulse*a.inverseMass), a.spin.Along(r.spinA, -impulse)
	}
}

// aim measures a contact where the bodies are now.
func (k *contact) aim(a, b *body, p *point) {
	planeOn := a
	pointOn := b
	sign := float32(1)
	if p.planeOnB {
		planeOn = b
		pointOn = a
		sign = -1
	}
	arm, normal := pointOn.axes.apply(p.at), planeOn.axes.apply(p.plane.Normal)
	k.at, k.gripping = pointOn.at.Add(arm), false
	k.gap = normal.Dot(pointOn.at.Sub(planeOn.at).Add(arm)) - p.plane.Dist + allowedOverlap
	k.normal.aim(a, b, k.at, normal.Scale(sign))
}

// grip aims the tangents. Most contacts are never pressed, and so need none.
func (k *contact) grip(a, b *body, drag geom.Vec3) {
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

	// One mass for both keeps friction opposed to the sliding, whichever way the tangents lie.
	massU, massV := k.tangents[0].mass, k.tangents[1].mass
	k.tangents[0].mass = frictionGain * massU * massV / (massU + massV)
}

// drag returns the impulse of friction.
func (k *contact) drag() geom.Vec3 {
	u, v := &k.tangents[0], &k.tangents[1]
	return u.direction.Scale(u.impulse).Along(v.direction, v.impulse)
}
