package vehiclesim

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// In metres, radians and seconds.
const (
	maxSubsteps     = 8    // contacts may cut a tick's movement into this many parts
	maxContacts     = 12   // in a tick
	touchGap        = 0.02 // the contact tolerance: a probe this near to a surface touches it
	separationSpeed = 0.05 // steers a probe clear of a contact, so that rounding does not hit it again

	unsnagSpeed = 5    // steers a side off a post that has caught between two probes
	ramSpeed    = 0.3  // above this speed, loose and brittle things are asked to give way
	ramKeeps    = 0.97 // the share of the speed that is kept when they do
)

// A contact is a probe touching something.
type contact struct {
	probe      int
	with       sim.Entity
	at, normal geom.Vec3
	separation float32 // the minimum speed at which the probe must move away
	yields     bool    // whether it takes no speed, as when it has given way
}

// moveSolver moves a vehicle through one tick, with continuous collision detection: the probes are swept along the
// whole path, so nothing is too thin or too fast to be hit.
type moveSolver struct {
	rigidBody
	// poseMotion is the motion that the pose follows. It differs from the vehicle's own while the vehicle pushes something,
	// since that stays in place until its own step.
	poseMotion motion
	contacts   [maxContacts]contact
	count      int
	hardest    impact
}

// slideMove moves the vehicle for one tick, sliding along and bouncing off whatever it hits. It returns the hardest
// impact so far.
func (m rigidBody) slideMove(worst impact) impact {
	j := moveSolver{rigidBody: m, poseMotion: m.motion(), hardest: worst}
	left := float32(dt)
	for range maxSubsteps {
		var room [maxContacts]contact
		free, met := j.sweepProbes(j.poseMotion.integrate(m.Pose, left), room[:0])
		if free > 0 {
			m.Pose = j.poseMotion.integrate(m.Pose, free*left)
		}
		left *= 1 - free
		if len(met) == 0 {
			break
		}
		for _, c := range met {
			j.addContact(c)
		}
		j.resolve()
	}
	return j.hardest
}

// sweepProbes sweeps the probes to a pose. It returns the share of the way that is free, and appends the contacts at its end.
func (m rigidBody) sweepProbes(to geom.Pose, met []contact) (free float32, _ []contact) {
	if !m.mayCollide(to) {
		return 1, met
	}
	var closing, fractions [maxContacts]float32
	free = 1
	for i, p := range m.kind.probes {
		s := geom.Sweep{From: m.Pose.Apply(p.at), To: to.Apply(p.at), Half: p.halves()}
		if s.From == s.To {
			continue
		}
		hit := m.trace(s)
		if !hit.Hit || hit.Fraction >= free && len(met) == maxContacts {
			continue
		}
		met = met[:min(len(met), maxContacts-1)]
		closing[len(met)], fractions[len(met)] = s.From.Sub(s.To).Dot(hit.Normal), hit.Fraction
		met = append(met, contact{probe: i, with: hit.Entity, at: hit.At.Along(hit.Normal, -p.half), normal: hit.Normal, separation: separationSpeed})
		free = min(free, hit.Fraction)
	}
	touching := met[:0]
	for i, c := range met {
		if (fractions[i]-free)*closing[i] < touchGap {
			touching = append(touching, c)
		}
	}
	return free, touching
}

// mayCollide is the broad phase. It reports whether anything lies in the box around the probes' paths to a pose, which
// is rare.
func (m rigidBody) mayCollide(to geom.Pose) bool {
	around := geom.BoxAround(m.Pose.Apply(m.kind.probes[0].at))
	for _, p := range m.kind.probes {
		around = around.Union(geom.BoxAround(m.Pose.Apply(p.at), to.Apply(p.at)).Grown(p.halves()))
	}
	return m.trace(geom.Sweep{From: around.Centre(), To: around.Centre(), Half: around.Size().Scale(0.5).Add(geom.V(touchGap, touchGap, touchGap))}).Hit
}

// hullTouches reports whether the hull itself lies on something.
func (m rigidBody) hullTouches() bool {
	var room [maxContacts]contact
	_, met := m.sweepProbes(geom.Pose{At: m.Pose.At.Raised(-2 * touchGap), Turn: m.Pose.Turn}, room[:0])
	return len(met) > 0
}

// addContact records a contact, and the impact that it causes.
func (j *moveSolver) addContact(c contact) {
	const sameWay = 0.999 // the cosine between two normals of one surface
	known := slices.IndexFunc(j.contacts[:j.count], func(old contact) bool {
		return old.probe == c.probe && old.with == c.with && old.normal.Dot(c.normal) > sameWay
	})
	if known >= 0 { // a turning hull's corners go in arcs, and this one bends back in
		old := &j.contacts[known]
		old.separation = max(separationSpeed, 4*old.separation)
		return
	}
	other := j.fleet.rigidBody(j.world, c.with)
	switch side, hooked := j.snagged(c); {
	case other.Vehicle == nil && j.ram(c):
		c.yields, c.separation = true, -unlimited // only if it is met again is it still in the way
	case hooked:
		c.yields, j.Velocity = true, j.Velocity.Scale(ramKeeps)
		j.recordImpact(side, other)
		j.storeContact(side)
	default:
		j.recordImpact(c, other)
	}
	j.storeContact(c)
}

// snagged reports whether a corner has caught between two probes. Cubes that go round with the hull
// make its sides jagged, so it also returns the contact that a smooth side would have.
func (j *moveSolver) snagged(c contact) (side contact, _ bool) {
	const glancing = 0.25 // the sine of the angle up to which the contact is as good as that one
	p, forward := j.kind.probes[c.probe], c.normal.Dot(j.Nose())
	sheltered := forward < -glancing && !p.front || forward > glancing && !p.back
	if !sheltered || geom.Abs(p.at.X) < touchGap || j.Flying || geom.Abs(c.normal.Dot(j.up())) > glancing {
		return c, false
	}
	c.normal = j.Pose.Turn.Rotate(geom.V(-p.at.X, 0, 0).Unit())
	c.separation = unsnagSpeed
	return c, true
}

func (j *moveSolver) storeContact(c contact) {
	j.count = min(j.count+1, maxContacts)
	j.contacts[j.count-1] = c
}

// ram asks an entity to give way, and reports whether it does.
func (j *moveSolver) ram(c contact) bool {
	if c.with == 0 || -j.Velocity.Dot(c.normal) < ramSpeed || c.normal.Dot(j.up()) > 0.7 && !j.Flying {
		return false
	}
	if i := slices.IndexFunc(j.contacts[:j.count], func(old contact) bool { return old.with == c.with }); i >= 0 && !j.contacts[i].yields {
		return false
	}
	ram := &plugins.Ramming{By: j.instigator(), On: c.with, At: c.at, Velocity: j.Velocity, Radius: 2.5 * j.kind.probes[c.probe].half}
	j.world.Emit(ram)
	if ram.Gave {
		j.Velocity = j.Velocity.Scale(ramKeeps)
	}
	return ram.Gave
}
