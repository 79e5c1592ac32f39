package vehicleai

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/weapons"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	orbitRadius    = 130
	cruiseHeight   = 70 // above the ground
	minPassHeight  = 14
	lookAheadTime  = 2.2 // the path must be clear for this long
	attackRunRange = 190 // the distance at which it turns in on a ground target
	breakOffRange  = 45
	headOnTime     = 0.7 // how much sooner it breaks off from a target that flies at it
	minFlightTime  = 1   // for a hostile missile, so that the player has time to roll
	passSeconds    = 9
	maxDivePitch   = 35 * geom.Degree
	climbPitch     = 35 * geom.Degree
)

// orbit flies in circles round the driver's post.
func (c *driver) orbit() {
	yaw, _ := c.at.Sub(c.Post).Angles()
	c.cruise(c.Post.Along(geom.Heading(yaw+50*geom.Degree, 0), orbitRadius), 0)
	c.evade()
}

// cruise flies toward a place, at its usual height over the ground.
func (c *driver) cruise(place geom.Vec3, throttle float32) {
	const span = 1000 // metres up and down, within which it looks for the ground
	ahead := c.at.Along(c.vehicle.Velocity.Flat(), lookAheadTime)
	height := c.Post.Y
	if ground := c.trace(c.self, ahead.Raised(cruiseHeight), ahead.Raised(-span), 0); ground.Hit {
		height = ground.At.Y + cruiseHeight
	}
	yaw, _ := place.Sub(c.at).Angles()
	c.fly(yaw, geom.Clamp((height-c.at.Y)/cruiseHeight, -maxDivePitch/2, climbPitch), throttle)
}

// fly turns the nose toward some angles, unless it must pull up or turn from a wall.
func (c *driver) fly(yaw, pitch, throttle float32) {
	if c.every(0.1) {
		c.avoidObstacles(yaw)
	}
	if c.before(c.Backing) {
		_, now := c.nose().Angles()
		yaw = c.Escape
		pitch = max(climbPitch, min(now+climbPitch/2, 2*climbPitch))
	}
	if !c.vehicle.Flying || c.speed < c.kind.MinSpeed/2 { // it is taking off
		yaw, throttle = c.yaw, 1
	}
	c.command.Yaw = yaw
	c.command.Pitch = pitch
	c.command.Forward = sim.AxisOf(throttle)
}

// avoidObstacles pulls up if the ground is near, or if anything lies ahead or in the turn toward a yaw. It turns away
// from what is too steep to climb.
func (c *driver) avoidObstacles(yaw float32) {
	const step, steps = 25 * geom.Degree, 5
	if other, near := c.nearMiss(); near {
		c.Backing = c.after(0.4)
		c.Escape = c.yaw - float32(math.Copysign(3*step, float64(c.bearing(other))))
		return
	}
	_, pitch := c.nose().Angles()
	reach := max(c.speed, c.kind.MinSpeed) * lookAheadTime
	target := c.observe(c.Target).entity
	isClear := func(turn, pitch float32) bool {
		hit := c.trace(c.self, c.at, c.at.Along(geom.Heading(c.yaw+turn, pitch), reach).Raised(-minPassHeight/2), 2*c.kind.Size.X)
		return !hit.Hit || target != 0 && hit.Entity == target
	}
	wish := geom.Clamp(geom.WrapAngle(yaw-c.yaw), -2*step, 2*step)
	low := c.trace(c.self, c.at, c.at.Along(c.nose(), reach/4).Raised(-minPassHeight), 0).Hit
	if !low && isClear(0, pitch) && (geom.Abs(wish) < step/2 || isClear(wish/2, pitch) && isClear(wish, pitch)) {
		return
	}
	side := float32(math.Copysign(1, float64(c.vehicle.Spin.Y)))
	c.Backing, c.Escape = c.after(0.5), c.yaw
	for i := range 2*steps + 1 {
		if turn := side * step * fan(i); isClear(turn, climbPitch/2) {
			c.Escape += 1.5 * turn
			return
		}
	}
}

// fan counts 0, 1, -1, 2, -2 and so on.
func fan(i int) float32 { return float32((i + 1) / 2 * (i%2*2 - 1)) }

// nearMiss returns where another aircraft will be as it passes, if that is soon and too close.
func (c *driver) nearMiss() (geom.Vec3, bool) {
	const soon = 0.9 // seconds
	for e, v := range c.Vehicles.All(c.now) {
		to := v.Pose.At.Sub(c.at)
		passing := geom.Capsule{A: to, B: to.Along(v.Velocity.Sub(c.vehicle.Velocity), soon)}.Nearest(geom.Vec3{})
		if e != c.self && v.Flying && passing != to && passing.Len() < 2*c.kind.Size.X {
			return c.at.Add(passing), true
		}
	}
	return geom.Vec3{}, false
}

// dogfight makes passes at the target, and flies clear between them.
func (c *driver) dogfight() {
	q := c.observe(c.Target)
	switch c.Phase {
	case charging:
		c.attackRun(q)
	case leaving:
		c.cruise(c.Goal, 0.6)
		if hasRoom := q.flies || q.at.Sub(c.at).Flat().Len() > attackRunRange; hasRoom && !c.before(c.Until) {
			c.Phase = closing
		}
	default:
		c.cruise(q.at, 0.3)
		facing := geom.Abs(c.bearing(q.at)) < 30*geom.Degree
		if q.distance < 1.6*attackRunRange && (q.flies || facing) && c.sees(q) && c.hasAttackSlot() {
			c.begin(charging, passSeconds)
		} else if q.at.Sub(c.at).Flat().Len() < 1.5*breakOffRange {
			c.breakAway()
		}
	}
	c.evade()
}

func (c *driver) attackRun(q observation) {
	yaw, pitch := q.at.Along(q.velocity, 0.1).Sub(c.at).Angles()
	way := q.at.Sub(c.at).Unit()
	off, oncoming := way.Dot(c.nose()), -way.Dot(q.velocity)
	if !c.before(c.Until) || q.distance < breakOffRange+max(0, oncoming*headOnTime) && off > 0 || !q.flies && (off < 0 || pitch < -1.3*maxDivePitch) {
		c.breakAway()
	}
	throttle := float32(-0.3)
	if q.flies && q.distance > attackRunRange/2 && off > 0.7 {
		throttle = 1
	}
	c.fly(yaw, pitch, throttle)
	for i := range c.kind.Guns {
		switch gun := &c.kind.Guns[i]; {
		case q.distance > gun.Range:
		case gun.Round != vehiclesim.Missile:
			c.pullTrigger(i, off > geom.Cos(onTarget))
		case q.walks && c.vehicle.Rider == 0: // nobody on foot could get away from one
		case q.distance < (gun.Speed+oncoming)*minFlightTime && c.vehicle.Rider == 0:
		case !c.before(c.Loaded) && c.isLocked():
			c.pullTrigger(i, true)
			c.Loaded = c.after(1.5 * c.skill.cooldown) // time to roll from one before the next
		}
	}
}

func (c *driver) isLocked() bool {
	sight := c.Sights.Get(c.now, c.self)
	return sight != nil && sight.Locked(c.now.Tick())
}

// breakAway ends an attack run.
func (c *driver) breakAway() {
	const beyond = 10 * attackRunRange
	c.Goal = c.at.Along(geom.Heading(c.yaw+(c.rng.Float32()-0.5), 0), beyond)
	if c.at.Sub(c.Post).Flat().Len() > 2*attackRunRange {
		c.Goal = c.at.Along(c.Post.Sub(c.at).Flat().Unit(), beyond)
	}
	c.begin(leaving, c.skill.cooldown)
}

// evade may roll to dodge an incoming missile. It decides once for each missile.
func (c *driver) evade() {
	seconds, coming := c.Incoming(c.now, c.self)
	due := coming && seconds < weapons.RollWindow/2
	if due && !c.Missile && c.rng.Float32() < c.skill.evasion {
		c.command.Buttons |= sim.SidestepLeft << c.rng.IntN(2)
	}
	c.Missile = due
}

// land sinks straight ahead, with the throttle closed.
func (c *driver) land() {
	c.command.Pitch, c.command.Forward = -maxDivePitch/2, sim.AxisOf(-1)
}
