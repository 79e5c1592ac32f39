package drivers

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	feelerStep  = 3
	feelerReach = 12
	steepest    = 0.5  // rise for each metre
	mountable   = 0.85 // the least upward part of the normal of what is ground, and no wall
	touching    = 0.5
	hardStop    = 6 // a second squared
)

// driveAcross heads for a point over open ground, and goes round what is in the way.
func (c *crew) driveAcross(point geom.Vec3, speed float32) {
	yaw, _ := point.Sub(c.at).Angles()
	if c.every(0.25) {
		c.Swerve = c.findWay(yaw, min(feelerReach+geom.Abs(c.speed), point.Sub(c.at).Flat().Len()))
	}
	if c.Swerve != 0 {
		speed = min(speed, 3*crawlSpeed)
	}
	if !c.before(c.Backing) {
		reach := touching + c.stoppingRoom()
		if room := c.room(1, reach); room < touching && c.speed < crawlSpeed && c.room(-1, 1) == 1 {
			c.Backing = c.after(backFor * (0.5 + c.dice.Float32()))
		} else if room < reach {
			speed = min(speed, crawlSpeed/2.0)
		}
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
	const rise, level = steepest * feelerStep, 0.995
	width, target := c.kind.Size.X+elbowRoom, c.observe(c.Target).entity
	here := sim.Contact{At: c.at.Raised(-c.kind.RideHeight()), Normal: c.vehicle.Pose.Turn.Rotate(geom.V(0, 1, 0))}
	for gone := float32(0); gone < reach; gone += feelerStep {
		next := here.At.Along(way, feelerStep)
		ground := c.trace(c.self, next.Raised(rise), next.Raised(-1.5*rise), 0)
		// On a slope, the feeler is lifted until its uphill edge is clear.
		lift := c.stepHeight() + 0.7*width*max(here.Normal.Flat().Len(), ground.Normal.Flat().Len())
		wall := c.trace(c.self, here.At.Raised(lift), ground.At.Raised(lift), width)
		isLedge := min(here.Normal.Y, ground.Normal.Y) > level && geom.Abs(ground.At.Y-here.At.Y) > c.stepHeight()+0.1
		switch {
		case target != 0 && (ground.Entity == target || wall.Entity == target):
			return reach
		case wall.Hit && wall.Normal.Y < mountable && (wall.Fraction > 0 || gone > 0):
			return gone + wall.Fraction*feelerStep
		case !ground.Hit || ground.Fraction == 0 || isLedge || c.Vehicles.Get(c.now, ground.Entity) != nil:
			return gone
		}
		here = ground
	}
	return reach
}

func (c *crew) stepHeight() float32 { return c.kind.Clearance + 0.08 }

func (c *crew) stoppingRoom() float32 { return touching + c.speed*c.speed/(2*hardStop) }

// room returns how far, up to a reach, it can go forward (1) or back (-1) as it is steered, before a bumper touches.
func (c *crew) room(gear, reach float32) float32 {
	k, pose, least := c.kind, c.vehicle.Pose, reach
	curve := geom.Sin(c.vehicle.Steer) / k.Wheelbase
	for _, side := range [...]float32{-0.4, 0, 0.4} {
		corner := geom.V(side*k.Size.X, 0.1-k.Size.Y/2+reach/20, -gear*(k.Size.Z/2-0.2))
		way := geom.Heading(curve*gear*(reach+k.Size.Z*(1+gear)/2)/2, 0).Scale(gear * reach)
		hit := c.trace(c.self, pose.Apply(corner), pose.Apply(corner.Add(way)), 0.3*k.Size.X)
		if hit.Hit && hit.Normal.Y < mountable && (hit.Fraction > 0 || side == 0) {
			least = min(least, hit.Fraction*reach)
		}
	}
	return least
}
