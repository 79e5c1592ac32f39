package vehicleai

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	minStandOff = 30
	maxStandOff = 75
	battleSpeed = 6
	onTarget    = 4 * geom.Degree
)

// standOff keeps a target at the range that suits a gun, circles it, and shoots.
func (c *driver) standOff() {
	q := c.observe(c.Target)
	visible := c.sees(q)
	if !visible || q.distance > maxStandOff {
		c.travel(q.foot, c.kind.TopSpeed)
	} else {
		if !c.before(c.Until) {
			aside := 90 * geom.Degree * float32(2*c.rng.IntN(2)-1)
			if q.distance < minStandOff {
				aside *= 1.6
			}
			yaw, _ := q.at.Sub(c.at).Angles()
			c.Goal = c.at.Along(geom.Heading(yaw+aside, 0), maxStandOff)
			c.begin(closing, 5+3*c.rng.Float32())
		}
		c.driveAcross(c.Goal, battleSpeed)
	}
	c.aimGuns(q, visible && !q.flies)
}

// aimGuns turns the turret toward a target and fires each gun that is ready. A shell is preceded by a wind-up.
func (c *driver) aimGuns(q observation, mayFire bool) {
	if len(c.kind.Guns) == 0 {
		return
	}
	barrel, point := c.vehicle.Barrel(c.kind), q.at
	if gun := &c.kind.Guns[0]; gun.Round == vehiclesim.Shell {
		point = c.shellAimPoint(q, barrel.At, gun)
	} else {
		point = point.Along(c.Error, q.distance)
		if c.every(0.25) {
			c.Error = c.randomOffset(c.skill.spread)
		}
	}
	c.command.Yaw, c.command.Pitch = point.Sub(barrel.At).Angles()
	yaw, _ := barrel.Turn.Forward().Angles()
	laid := mayFire && geom.Abs(geom.WrapAngle(yaw-c.command.Yaw)) < onTarget
	for i := range c.kind.Guns {
		switch gun := &c.kind.Guns[i]; {
		case gun.Round != vehiclesim.Shell:
			c.pullTrigger(i, laid && q.distance < min(gun.Range, maxStandOff) && c.Fires == 0)
		case c.Fires != 0 && !c.before(c.Fires):
			c.pullTrigger(i, q.distance > gun.Radius)
			c.Fires = 0
			c.Loaded = c.after(max(gun.Interval-c.skill.warning, c.skill.cooldown*(0.75+c.rng.Float32()/2)))
		case c.Fires == 0 && laid && !c.before(c.Loaded) && q.distance < 2*maxStandOff:
			c.windUpTicks = sim.Ticks(c.skill.warning)
			c.Fires = c.now.Tick() + c.windUpTicks
			c.Error = c.randomOffset(c.skill.spread)
		}
	}
}

// shellAimPoint returns where to aim so that a shell lands where the target will be. A shell goes to the end of the
// line of sight, so this picks the better of the ground at that place and the target itself.
func (c *driver) shellAimPoint(q observation, from geom.Vec3, gun *vehiclesim.Gun) geom.Vec3 {
	spot := q.foot.Along(q.velocity.Flat(), q.distance/gun.Speed).Along(c.Error, q.distance)
	if ground := c.trace(q.entity, spot.Raised(gun.Radius/2), spot.Raised(-gun.Radius), 0); ground.Hit && ground.Fraction > 0 {
		spot = ground.At
	}
	if c.collision.Shot(c.now, c.self, from, from.Lerp(spot, 2), 0).At.Dist(spot) < gun.Radius/2 {
		return spot
	}
	return q.at.Raised(0.4)
}

func (c *driver) pullTrigger(gun int, fires bool) {
	if fires {
		c.command.Buttons |= c.Triggers[gun]
	}
}
