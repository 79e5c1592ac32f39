package vehicleai

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	huntSpeed  = 17
	maxRunUp   = 42
	minRunUp   = 9
	commitTime = 0.8 // this long before it reaches a person it stops steering, so that they can step aside
	chargeTime = 5
	carBoost   = 1.5 // scales its speed when the target is a vehicle
)

// ram hunts the target, lines up with a warning, charges, and draws off to come again.
func (c *driver) ram() {
	q := c.observe(c.Target)
	off := geom.Abs(c.bearing(q.at))
	switch c.Phase {
	case roaming, closing:
		c.lineUp(q, off)
	case warning:
		// It creeps at a person, and keeps pace with a car.
		c.driveAt(q.at, max(crawlSpeed, q.velocity.Dot(c.nose())))
		if !c.before(c.Until) {
			c.begin(charging, chargeTime)
		}
	case charging:
		c.charge(q, off)
	case leaving:
		c.driveAcross(c.Goal, huntSpeed/2)
		if !c.before(c.Until) {
			c.Phase, c.Route.Legs = closing, 0
		}
	}
	// A person has enough to do with the car itself.
	c.aimGuns(q, !q.walks && q.distance < 1.5*maxRunUp && c.sees(q))
}

func (c *driver) lineUp(q observation, off float32) {
	if c.every(0.25) {
		c.Phase = roaming
		if q.distance < maxRunUp && c.hasClearRun(q) {
			c.Phase = closing
		}
	}
	switch ready := !c.before(c.Loaded) && c.hasAttackSlot(); {
	case c.Phase == roaming:
		c.travel(q.foot, huntSpeed)
	case q.distance < minRunUp && q.velocity.Len() < huntSpeed/2:
		c.withdraw(q)
	case !ready && q.distance < maxRunUp/2:
		c.driveAt(q.at, 0)
	case ready && off < 25*geom.Degree && !c.before(c.Backing):
		c.begin(warning, c.skill.warning)
		c.windUpTicks, c.Route.Legs = sim.Ticks(c.skill.warning), 0
	default:
		c.Route.Legs = 0
		c.driveAcross(q.at, huntSpeed/2)
	}
}

// hasClearRun reports whether nothing lies between the vehicle and a target.
func (c *driver) hasClearRun(q observation) bool {
	const lunge = 3 // metres, as they may stand by a wall
	c.navGrid.begin(c, q.at)
	return geom.Abs(q.at.Y-c.at.Y) < 1.5+q.distance/4 && c.navGrid.isClear(q.at.Along(c.at.Sub(q.at).Unit(), min(lunge, q.distance)))
}

func (c *driver) charge(q observation, off float32) {
	if crashed := c.before(c.Backing); crashed || !c.before(c.Until) || off > 80*geom.Degree {
		c.Loaded = c.after(c.skill.cooldown)
		c.withdraw(q)
		return
	}
	speed, seconds := c.skill.ramSpeed, q.distance/max(c.speed, crawlSpeed)
	point := q.at
	switch {
	case !q.walks:
		speed = max(carBoost*speed, q.velocity.Len()+speed/2)
		point = point.Along(q.velocity, min(seconds/2, 1))
	case seconds < commitTime:
		point = c.at.Along(c.nose(), maxRunUp)
	}
	c.driveAt(point, speed)
	if c.Stalled != 0 && q.distance < minRunUp {
		c.Backing = c.after(reverseTime)
	}
}

// withdraw gains room for another run-up.
func (c *driver) withdraw(q observation) {
	const seconds = 2.5
	c.begin(leaving, seconds)
	c.Goal = c.at.Along(c.nose(), maxRunUp)
	if geom.Abs(c.bearing(q.at)) < 60*geom.Degree {
		c.Goal, c.Backing = q.at, c.after(seconds) // it backs away, and keeps its nose on them
	}
}
