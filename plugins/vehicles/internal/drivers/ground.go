package drivers

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/fleet"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	stuckAfter  = 1.2
	backFor     = 1.5
	backSpeed   = 3.5
	crawlSpeed  = 3
	feelerStep  = 3
	feelerReach = 12
	steepest    = 0.5 // rise for each metre
	patrolRange = 35
	patrolSpeed = 5
)

// driveAt steers straight for a point, at a speed if the turn allows it, and backs out when it is stuck.
func (c *crew) driveAt(point geom.Vec3, speed float32) {
	if c.lasting(&c.Stalled, speed > 1 && geom.Abs(c.speed) < 0.5 && geom.Abs(c.vehicle.Spin.Y) < 0.3 && !c.before(c.Backing)) > stuckAfter {
		c.Backing = c.after(backFor * (0.7 + c.dice.Float32()))
	}
	off := c.bearing(point)
	left := geom.Clamp(2.5*off, -1, 1)
	if c.kind.Chassis == fleet.Wheels {
		left = c.pursue(point)
	}
	if geom.Abs(off) > 20*geom.Degree {
		speed = min(speed, max(crawlSpeed, 5/geom.Abs(off)))
	}
	switch {
	case c.before(c.Backing) && c.kind.Chassis == fleet.Wheels:
		if speed = -backSpeed; c.speed < 0.5 {
			left = -geom.Clamp(4*off, -1, 1)
		}
	case c.before(c.Backing):
		speed, left = -backSpeed, 0
	case c.kind.Chassis == fleet.Tracks && geom.Abs(off) > 50*geom.Degree:
		speed = 0 // it turns on the spot
	}
	c.command.Right = sim.AxisOf(-left)
	c.hold(speed)
}

// pursue returns the share of full left lock that puts the rear axle on an arc through a point: pure pursuit.
func (c *crew) pursue(point geom.Vec3) float32 {
	const longestArc = 14 // metres; a point that is further is turned to as briskly as one that far
	way := point.Sub(c.axle()).Flat()
	yaw, _ := way.Angles()
	off := geom.Clamp(geom.WrapAngle(yaw-c.yaw), -90*geom.Degree, 90*geom.Degree)
	reach := min(way.Len(), longestArc, nearGaze+max(3, geom.Abs(c.speed)))
	return geom.Clamp(geom.Atan2(2*c.kind.Wheelbase*geom.Sin(off), reach)/c.kind.SteerLimit(c.speed), -1, 1)
}

// hold works the pedals for a speed.
func (c *crew) hold(speed float32) {
	if speed == 0 && geom.Abs(c.speed) < 0.8 {
		return // the brakes hold it
	}
	c.command.Forward = sim.AxisOf(geom.Clamp(0.7*(speed-c.speed), -1, 1))
}

// driveAcross heads for a point over open ground, and goes round what is in the way.
func (c *crew) driveAcross(point geom.Vec3, speed float32) {
	yaw, _ := point.Sub(c.at).Angles()
	if c.every(0.25) {
		c.Swerve = c.findWay(yaw, min(feelerReach+geom.Abs(c.speed), point.Sub(c.at).Flat().Len()))
	}
	if c.Swerve != 0 {
		speed = min(speed, 3*crawlSpeed)
	}
	c.driveAt(c.at.Along(geom.Heading(yaw+c.Swerve, 0), feelerReach), speed)
}

// findWay returns the least turn from a yaw that has a clear way. It keeps to the side that it is on, so as to get round.
func (c *crew) findWay(yaw, reach float32) (best float32) {
	const step, steps = 20 * geom.Degree, 8
	side, furthest := float32(1), float32(-1)
	if geom.WrapAngle(c.yaw-yaw) < 0 {
		side = -1
	}
	for i := range 2*steps + 1 {
		turn := side * step * float32(i)
		if c.Swerve == 0 { // either side will do
			turn = side * step * fan(i)
		} else if i > steps {
			turn = -side * step * float32(i-steps)
		}
		free := c.feel(geom.Heading(yaw+turn, 0), reach)
		if free >= reach {
			return turn
		}
		if free > furthest {
			best, furthest = turn, free
		}
	}
	return best
}

// fan counts 0, 1, -1, 2, -2 and so on.
func fan(i int) float32 { return float32((i + 1) / 2 * (i%2*2 - 1)) }

// feel returns how far, up to a reach, it could drive along a level way. Its target is no obstacle.
func (c *crew) feel(way geom.Vec3, reach float32) float32 {
	width, target := c.kind.Size.X+elbowRoom, c.observe(c.Target).entity
	lift := 0.45 + steepest*width/2 // above the ground, at which a slope to the side does not touch
	if c.vehicle.Pose.Turn.Rotate(geom.V(0, 1, 0)).Y > 0.998 {
		lift = 0.6
	}
	here := c.at.Raised(-c.kind.RideHeight())
	for gone := float32(0); gone < reach; gone += feelerStep {
		next := here.Along(way, feelerStep)
		const rise = steepest * feelerStep
		ground := c.trace(c.self, next.Raised(rise), next.Raised(-1.5*rise), 0)
		wall := c.trace(c.self, here.Raised(lift), ground.At.Raised(lift), width)
		if target != 0 && (ground.Entity == target || wall.Entity == target) {
			break
		}
		if !ground.Hit || ground.Fraction == 0 || c.Vehicles.Get(c.now, ground.Entity) != nil {
			return gone
		}
		if wall.Hit && wall.Normal.Y < 0.85 && (wall.Fraction > 0 || gone > 0) {
			return gone + wall.Fraction*feelerStep
		}
		here = ground.At
	}
	return reach
}

// travel heads for a place, by road where that helps.
func (c *crew) travel(place geom.Vec3, speed float32) {
	if !c.driveByRoad(place, speed) {
		c.driveAcross(place, speed)
	}
}

// patrol wanders about its post.
func (c *crew) patrol() {
	if !c.before(c.Until) || c.Goal.Sub(c.at).Flat().Len() < c.kind.Size.Z {
		c.Goal = c.Post.Add(c.scatter(patrolRange))
		c.begin(roaming, 2*patrolRange/patrolSpeed)
	}
	c.driveAcross(c.Goal, patrolSpeed)
}
