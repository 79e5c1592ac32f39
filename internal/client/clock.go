package client

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// Slow motion, in real seconds.
const (
	slowPace     = 0.3
	slowFor      = 0.6
	slowCooldown = 4
)

// clock turns real time into ticks.
type clock struct {
	owed         float32 // game seconds that no tick has played yet
	slow, resume float32 // left of the slow motion, and until there can be another
}

// advance returns the game time that passes in some real time, the ticks that
// fall due in it, and how far it is then toward the next.
func (c *clock) advance(seconds float32) (game float32, ticks int, blend float32) {
	game = seconds * c.pace()
	c.slow, c.resume = max(0, c.slow-seconds), max(0, c.resume-seconds)
	c.owed += game
	ticks = int(c.owed / sim.TickSeconds)
	c.owed -= float32(ticks) * sim.TickSeconds
	return game, ticks, geom.Clamp(c.owed/sim.TickSeconds, 0, 1)
}

// pace is game time over real time. Slow motion eases out.
func (c *clock) pace() float32 { return geom.Lerp(1, slowPace, min(1, 3*c.slow/slowFor)) }

func (c *clock) slowDown() {
	if c.resume == 0 {
		c.slow, c.resume = slowFor, slowCooldown
	}
}
