package headtrack

import (
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

// flinchAt has a bolt fired at the player of a match, whose head flinches 0.2 s later. The server may be the match itself.
func flinchAt(server, m *plugintest.Match, tr *tracking) {
	head := &marker{Sighting: facetrack.Sighting{Width: 1}}
	tr.sources = append(tr.sources, poseSource{name: "marker", open: func() (facetrack.PoseSource, error) { return head, nil }})
	tr.options.source = "marker"
	m.Show()
	for tick := sim.Ticks(-4); tick < sim.Ticks(2); tick++ {
		if tick == 0 {
			from := sim.Figures.Get(server, m.Player).Eye().Along(geom.Heading(m.Input.Yaw, 0), 13)
			server.Launch(sim.Aim{Target: m.Player, From: from, Chest: true, Speed: 13, Damage: 1})
		}
		<-time.After(time.Second / sim.TicksPerSecond)
		head.X = 0.5 * math.Sin(math.Pi*float64(geom.Clamp((tick.Seconds()-0.2)/0.4, 0, 1)))
		m.Input.Lean = sim.AxisOf(tr.Head().Lean)
		m.Run(0)
	}
}

func TestAFlinchIsADodgeOnAServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tr := new(tracking)
		server := plugintest.New(t, "", tr.plugin())
		server.SetMode(sim.Coop, 0)
		guest := server.Connect()
		sim.Places.Get(server, server.Player).At.X = 50
		flinchAt(server, guest, tr)
		if dodges, flicks := plugintest.Events[sim.Dodge](guest), plugintest.Events[gestureEvent](guest); len(dodges) != 1 || len(flicks) > 0 {
			t.Errorf("got %v and %v", dodges, flicks)
		}
	})
}

func TestARiderUnderFireCanStillFlick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tr := new(tracking)
		m := plugintest.New(t, "", tr.plugin())
		sim.Rides.Set(m.World, m.Player, sim.Ride{Vehicle: m.Dummy(geom.V(5, 0, 5), 100)})
		flinchAt(m, m, tr)
		if flicks := plugintest.Events[gestureEvent](m); len(flicks) != 1 {
			t.Errorf("got %v", flicks)
		}
	})
}
