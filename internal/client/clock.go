package client

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// Slow motion, in real seconds.
const (
	slowMotionScale   = 0.3
	slowMotionSeconds = 0.6
	slowCooldown      = 4
	railSlowCooldown  = 30 // on a rail, where slow motion interrupts the beat
)

// clock is the accumulator of the fixed timestep: it turns real time into ticks, and applies slow motion.
type clock struct {
	accumulated            float32 // game seconds that no tick has played yet
	slowLeft, cooldownLeft float32 // seconds of slow motion left, and of its cooldown
}

// advance takes some real seconds. It returns the game seconds that pass, the number of ticks that are due, and the
// interpolation fraction toward the next tick.
func (c *clock) advance(seconds float32) (game float32, ticks int, blend float32) {
	game = seconds * c.timeScale()
	c.slowLeft, c.cooldownLeft = max(0, c.slowLeft-seconds), max(0, c.cooldownLeft-seconds)
	c.accumulated += game
	ticks = int(c.accumulated / sim.TickSeconds)
	c.accumulated -= float32(ticks) * sim.TickSeconds
	return game, ticks, geom.Clamp(c.accumulated/sim.TickSeconds, 0, 1)
}

// timeScale returns game time divided by real time. Slow motion eases out.
func (c *clock) timeScale() float32 {
	return geom.Lerp(1, slowMotionScale, min(1, 3*c.slowLeft/slowMotionSeconds))
}

func (c *clock) slowDown(onRail bool) {
	if c.cooldownLeft > 0 {
		return
	}
	c.slowLeft = slowMotionSeconds
	c.cooldownLeft = slowCooldown
	if onRail {
		c.cooldownLeft = railSlowCooldown
	}
}
