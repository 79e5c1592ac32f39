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

// drawOverlay shows the ping and the loss if they are wanted, and in any case that snapshots have stopped.
func (s *onlineSession) drawOverlay(c *scene.Canvas, seconds float32) {
	if s.Silence() > worrying {
		alarm := headline
		alarm.Size, alarm.Colour = 22, colour.Amber
		caption(c, 0.12*c.H, alarm, "Connection interrupted", "Waiting for the server…")
	}
	if !s.client.Settings.Ping {
		return
	}
	s.gauge.left -= seconds
	if s.gauge.left <= 0 {
		ping, loss := s.Quality()
		s.gauge = gauge{fmt.Sprintf("Ping %d ms   Loss %.0f%%", ping.Milliseconds(), 100*loss), gaugeEvery}
	}
	style := subline
	style.Size = 14
	strip(c, c.H-20, 20, s.gauge.text, style)
}
