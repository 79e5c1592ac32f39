package headtrack

import (
	"slices"
	"testing"
	"time"

	"github.com/flinch-game/flinch/sim"
)

func TestOnlyALivingPlayerWhoIsAloneAndUsingTheirHeadIsPaused(t *testing.T) {
	for name, arrange := range map[string]func(*desk){
		"alone":        func(*desk) {},
		"on a server":  func(d *desk) { d.frame.Names = map[sim.Entity]string{} },
		"watching":     func(d *desk) { d.frame.Watched = true },
		"dead":         func(d *desk) { sim.Healths.Get(d.world, d.frame.Player).Now = 0 },
		"switched off": func(d *desk) { d.options.source = off },
		"never found":  func(d *desk) { d.options.camera = "Another" }, // Tracking starts afresh.
	} {
		atDesk(t, func(t *testing.T, d *desk) {
			d.frame.Playing = true
			arrange(d)
			d.marker.Width = 0
			d.run(10 * time.Second)
			if paused := slices.Contains(d.held, "menu"); paused != (name == "alone") {
				t.Errorf("%s: it held %v", name, d.held)
			}
		})
	}
}
