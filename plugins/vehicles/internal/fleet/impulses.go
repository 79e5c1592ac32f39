package fleet

// In metres, radians and seconds.
const (
	rebound      = 0.2 // of the closing speed
	reboundAbove = 2
	wallFriction = 0.12 // low, so that a vehicle scrapes along
	roofFriction = 0.6
	mostSpin     = 5 // that a knock leaves
)

// resolve gives the vehicle, and those that it touches, the impulses that part them. Then it finds the way on.
func (j *journey) resolve() {
	contacts := j.contacts[:j.count]
	var pushes [mostContacts]push
	for i, c := range contacts {
		pushes[i] = j.pushAt(c)
	}
	body := j.motion()
	for range sweeps {
		for i, c := range contacts {
			if !c.yields {
				pushes[i].solve(&body)
			}
		}
	}
	j.Velocity, j.Spin = body.velocity, body.spin
	if !j.Flying {
		j.Spin = limited(j.Spin, mostSpin)
	}

	j.way = j.motion()
	for i, c := range contacts {
		pushes[i].normal = j.row(j.Pose.Apply(j.kind.probes[c.probe].at), c.normal)
	}
	for range sweeps {
		for i, c := range contacts {
			pushes[i].normal.solve(&j.way, c.clearing, 0, 0, unlimited)
		}
	}
}

// A push is the rows of a contact.
type push struct {
	normal, rub    row
	goal, friction float32
	other          *Vehicle // if that is what it touches
	theirs         row      // along the normal
}

func (j *journey) pushAt(c contact) push {
	body := j.motion()
	touch := c.at
	if j.Flying { // its spin is the pilot's doing, and a wing must not vault it off the ground
		touch = j.Pose.At
	}
	p := push{normal: j.row(touch, c.normal), friction: wallFriction}
	closing, sliding := -p.normal.speed(&body), j.Velocity.Add(j.Spin.Cross(touch.Sub(j.Pose.At)))
	if other := j.fleet.machine(j.world, c.with); other.Vehicle != nil {
		theirs := other.motion()
		p.other, p.theirs = other.Vehicle, other.row(c.at, c.normal)
		closing, sliding = closing+p.theirs.speed(&theirs), sliding.Sub(other.Velocity)
	}
	if closing > reboundAbove {
		p.goal = rebound * closing
	}
	if c.normal.Y > 0.7 && !j.Grounded && !j.Flying {
		p.friction = roofFriction
	}
	p.rub = j.row(touch, sliding.Along(c.normal, -sliding.Dot(c.normal)).Unit())
	if p.rub.give == 0 {
		p.rub, p.friction = p.normal, 0
	}
	return p
}

func (p *push) solve(body *motion) {
	var along float32
	if p.other == nil {
		p.normal.solve(body, p.goal, 0, 0, unlimited)
	} else {
		theirs := p.other.motion()
		more := max((p.goal+p.theirs.speed(&theirs)-p.normal.speed(body))/(p.normal.give+p.theirs.give), -p.normal.impulse)
		p.normal.push(body, more)
		p.theirs.push(&theirs, -more)
		if more != 0 {
			p.other.Velocity = theirs.velocity
			p.other.Spin = theirs.spin
			p.other.still = 0
		}
		along = p.other.Velocity.Dot(p.rub.way)
	}
	p.rub.solve(body, along, 0, -p.friction*p.normal.impulse, p.friction*p.normal.impulse)
}
