package states

import (
	"fmt"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	worrying   = sim.TicksPerSecond // without a snapshot
	gaugeEvery = 0.5                // seconds
)

// gauge is the line's quality in words, which change seldom enough to be read.
type gauge struct {
	text string
	left float32 // seconds
}

// drawConnection shows the ping and the loss if they are wanted, and in any case that snapshots have stopped.
func (v *visit) drawConnection(c *scene.Canvas, wanted bool, seconds float32) {
	if v.Silence() > worrying {
		alarm := headline
		alarm.Size, alarm.Colour = 22, colour.Amber
		caption(c, 0.12*c.H, alarm, "Connection interrupted", "Waiting for the server…")
	}
	if !wanted {
		return
	}
	v.gauge.left -= seconds
	if v.gauge.left <= 0 {
		ping, loss := v.Quality()
		v.gauge = gauge{fmt.Sprintf("Ping %d ms   Loss %.0f%%", ping.Milliseconds(), 100*loss), gaugeEvery}
	}
	style := subline
	style.Size = 14
	strip(c, c.H-20, 20, v.gauge.text, style)
}
