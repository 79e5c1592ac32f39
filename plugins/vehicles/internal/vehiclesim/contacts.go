package vehiclesim

// In metres, radians and seconds.
const (
	restitution          = 0.2 // a share of the closing speed
	restitutionThreshold = 2
	wallFriction         = 0.12 // low, so that a vehicle scrapes along
	roofFriction         = 0.6
	maxImpactSpin        = 5 // the most spin that a collision leaves
)

// resolve solves the contact constraints by sequential impulses, for the vehicle and those that it touches. Then it
// solves for the motion that the pose follows in the rest of the tick.
func (j *moveSolver) resolve() {
	contacts := j.contacts[:j.count]
	var pushes [maxContacts]contactConstraint
	for i, c := range contacts {
		pushes[i] = j.constraintAt(c)
	}
	body := j.motion()
	for range solverIterations {
		for i, c := range contacts {
			if !c.yields {
				pushes[i].solve(&body)
			}
		}
	}
	j.Velocity, j.Spin = body.velocity, body.spin
	if !j.Flying {
		j.Spin = clampLength(j.Spin, maxImpactSpin)
	}

	j.poseMotion = j.motion()
	for i, c := range contacts {
		pushes[i].normal = j.rowAt(j.Pose.Apply(j.kind.probes[c.probe].at), c.normal)
	}
	for range solverIterations {
		for i, c := range contacts {
			pushes[i].normal.solve(&j.poseMotion, c.separation, 0, 0, unlimited)
		}
	}
}

// contactConstraint holds the normal and friction rows of one contact.
type contactConstraint struct {
	normal, tangent constraintRow
	goal, friction  float32
	other           *Vehicle      // the other vehicle, if the contact is with one
	theirs          constraintRow // the other vehicle's normal row
}

func (j *moveSolver) constraintAt(c contact) contactConstraint {
	body := j.motion()
	touch := c.at
	if j.Flying { // its spin is the pilot's doing, and a wing must not vault it off the ground
		touch = j.Pose.At
	}
	p := contactConstraint{normal: j.rowAt(touch, c.normal), friction: wallFriction}
	closing := -p.normal.speed(&body)
	sliding := j.Velocity.Add(j.Spin.Cross(touch.Sub(j.Pose.At)))
	if other := j.fleet.rigidBody(j.world, c.with); other.Vehicle != nil {
		theirs := other.motion()
		p.other, p.theirs = other.Vehicle, other.rowAt(c.at, c.normal)
		closing += p.theirs.speed(&theirs)
		sliding = sliding.Sub(other.Velocity)
	}
	if closing > restitutionThreshold {
		p.goal = restitution * closing
	}
	if c.normal.Y > 0.7 && !j.Grounded && !j.Flying {
		p.friction = roofFriction
	}
	p.tangent = j.rowAt(touch, sliding.Along(c.normal, -sliding.Dot(c.normal)).Unit())
	if p.tangent.inverseMass == 0 {
		p.tangent, p.friction = p.normal, 0
	}
	return p
}

func (p *contactConstraint) solve(body *motion) {
	var along float32
	if p.other == nil {
		p.normal.solve(body, p.goal, 0, 0, unlimited)
	} else {
		theirs := p.other.motion()
		more := max((p.goal+p.theirs.speed(&theirs)-p.normal.speed(body))/(p.normal.inverseMass+p.theirs.inverseMass), -p.normal.impulse)
		p.normal.applyImpulse(body, more)
		p.theirs.applyImpulse(&theirs, -more)
		if more != 0 {
			p.other.Velocity = theirs.velocity
			p.other.Spin = theirs.spin
			p.other.still = 0
		}
		along = p.other.Velocity.Dot(p.tangent.axis)
	}
	p.tangent.solve(body, along, 0, -p.friction*p.normal.impulse, p.friction*p.normal.impulse)
}
