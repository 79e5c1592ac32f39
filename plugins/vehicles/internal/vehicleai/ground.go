package vehicleai

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	stuckAfter      = 1.2
	reverseTime     = 1.5
	reverseSpeed    = 3.5
	crawlSpeed      = 3
	contactGap      = 0.5
	hardBraking     = 6    // metres a second squared
	minGroundNormal = 0.85 // a surface whose normal has a smaller Y is a wall
	patrolRange     = 35
	patrolSpeed     = 5
)

// driveAt steers straight for a point, at a speed if the turn allows it, and backs out when it is stuck.
func (c *driver) driveAt(point geom.Vec3, speed float32) {
	if c.heldFor(&c.Stalled, speed > 1 && geom.Abs(c.speed) < 0.5 && geom.Abs(c.vehicle.Spin.Y) < 0.3 && !c.before(c.Backing)) > stuckAfter {
		c.backOff()
	}
	if need := c.stoppingDistance(); c.before(c.Backing) && c.speed < 0 && c.freeDistance(-1, need) < need {
		c.Backing = 0
	}
	off := c.bearing(point)
	left := geom.Clamp(2.5*off, -1, 1)
	if c.kind.Chassis == vehiclesim.Wheels {
		left = c.purePursuit(point)
	}
	if geom.Abs(off) > 20*geom.Degree {
		speed = min(speed, max(crawlSpeed, 5/geom.Abs(off)))
	}
	switch {
	case c.before(c.Backing) && c.kind.Chassis == vehiclesim.Wheels:
		speed = -reverseSpeed
		if c.speed < 0.5 {
			left = -geom.Clamp(4*off, -1, 1)
		}
	case c.before(c.Backing):
		speed, left = -reverseSpeed, 0
	case c.kind.Chassis == vehiclesim.Tracks && geom.Abs(off) > (20+5*c.speed)*geom.Degree:
		speed = 0 // it turns on the spot
	}
	c.command.Right = sim.AxisOf(-left)
	c.holdSpeed(speed)
}

// backOff reverses for a moment, and remembers what was in its way.
func (c *driver) backOff() {
	const avoidTime = 8 // seconds
	c.Backing, c.Planned = c.after(reverseTime*(0.6+c.rng.Float32())), 0
	c.Snag = c.at.Along(c.nose(), c.kind.Size.Z/2+contactGap)
	c.Snagged = c.after(avoidTime)
}

// purePursuit returns the share of full left lock that puts the rear axle on an arc through a point.
func (c *driver) purePursuit(point geom.Vec3) float32 {
	const longestArc = 14 // metres; a point that is further is turned to as briskly as one that far
	way := point.Sub(c.axle()).Flat()
	yaw, _ := way.Angles()
	off := geom.Clamp(geom.WrapAngle(yaw-c.yaw), -90*geom.Degree, 90*geom.Degree)
	reach := min(way.Len(), longestArc, lookAheadBase+max(3, geom.Abs(c.speed)))
	return geom.Clamp(geom.Atan2(2*c.kind.Wheelbase*geom.Sin(off), reach)/c.kind.SteerLimit(c.speed), -1, 1)
}

// holdSpeed sets the throttle and the brake with a proportional controller.
func (c *driver) holdSpeed(speed float32) {
	if speed == 0 && geom.Abs(c.speed) < 0.8 {
		return // the brakes hold it
	}
	c.command.Forward = sim.AxisOf(geom.Clamp(0.7*(speed-c.speed), -1, 1))
}

// driveAcross heads for a point over open ground, and goes round what is in the way.
func (c *driver) driveAcross(point geom.Vec3, speed float32) {
	const fresh = 0.4 // seconds for which a plan holds
	if !c.before(c.Planned) {
		c.navGrid.begin(c, point)
		c.Via, c.Planned = c.navGrid.nextWaypoint(), c.after(fresh)
	}
	speed = min(speed, crawlSpeed+geom.Sqrt(2*hardBraking*max(0, c.Via.Dist(c.at)-c.kind.Size.Z)))
	if !c.before(c.Backing) {
		reach := contactGap + c.stoppingDistance()
		if room := c.freeDistance(1, reach); room < contactGap && c.speed < crawlSpeed && c.freeDistance(-1, 1) == 1 {
			c.backOff()
		} else if room < reach {
			speed = min(speed, crawlSpeed/2.0)
		}
	}
	c.driveAt(c.Via, speed)
}

func (c *driver) stoppingDistance() float32 { return contactGap + c.speed*c.speed/(2*hardBraking) }

// freeDistance returns how far the vehicle can go forward (gear 1) or back (gear -1) at its present steering before a
// bumper touches, up to reach.
func (c *driver) freeDistance(gear, reach float32) float32 {
	k := c.kind
	pose := c.vehicle.Pose
	freeDistance := reach
	curve := geom.Sin(c.vehicle.Steer) / k.Wheelbase
	for _, side := range [...]float32{-0.4, 0, 0.4} {
		corner := geom.V(side*k.Size.X, 0.1-k.Size.Y/2+reach/20, -gear*(k.Size.Z/2-0.2))
		way := geom.Heading(curve*gear*(reach+k.Size.Z*(1+gear)/2)/2, 0).Scale(gear * reach)
		hit := c.trace(c.self, pose.Apply(corner), pose.Apply(corner.Add(way)), 0.3*k.Size.X)
		if hit.Hit && hit.Normal.Y < minGroundNormal && (hit.Fraction > 0 || side == 0) {
			freeDistance = min(freeDistance, hit.Fraction*reach)
		}
	}
	return freeDistance
}

// travel heads for a place, by road where that helps.
func (c *driver) travel(place geom.Vec3, speed float32) {
	if !c.driveByRoad(place, speed) {
		c.driveAcross(place, speed)
	}
}

// patrol drives between random points around the driver's post.
func (c *driver) patrol() {
	if !c.before(c.Until) || c.Goal.Sub(c.at).Flat().Len() < c.kind.Size.Z {
		c.Goal = c.Post.Add(c.randomOffset(patrolRange))
		c.begin(roaming, 2*patrolRange/patrolSpeed)
	}
	c.driveAcross(c.Goal, patrolSpeed)
}
