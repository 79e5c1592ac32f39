package states

import (
	"fmt"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	silenceWarningTicks = sim.TicksPerSecond // ticks without a snapshot
	netStatsInterval    = 0.5                // seconds
)

// netStats is the ping and the packet loss as text, which is updated slowly enough to be read.
type netStats struct {
	text string
	left float32 // seconds
}

// drawOverlay warns when snapshots have stopped arriving, and shows the ping and the packet loss if the setting is on.
func (s *onlineSession) drawOverlay(c *scene.Canvas, seconds float32) {
	if s.Silence() > silenceWarningTicks {
		alarm := headline
		alarm.Size, alarm.Colour = 22, colour.Amber
		caption(c, 0.12*c.H, alarm, "Connection interrupted", "Waiting for the server…")
	}
	if !s.client.Settings.Ping {
		return
	}
	s.netStats.left -= seconds
	if s.netStats.left <= 0 {
		ping, loss := s.Quality()
		s.netStats = netStats{fmt.Sprintf("Ping %d ms   Loss %.0f%%", ping.Milliseconds(), 100*loss), netStatsInterval}
	}
	style := subline
	style.Size = 14
	strip(c, c.H-20, 20, s.netStats.text, style)
}
