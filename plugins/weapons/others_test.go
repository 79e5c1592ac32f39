package weapons

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

func TestEvenTheDeadSeeAnotherPlayersTracerLeaveTheirGun(t *testing.T) {
	plugin := Plugin()
	var fire sim.Buttons
	simulate := plugin.Simulate
	plugin.Simulate = func(r *sim.Rules) error {
		err := simulate(r)
		fire = r.Button("fire")
		return err
	}
	m := plugintest.New(t, "", plugin)
	other, screen := m.Join(), m.Show()
	sim.Places.Get(m, other).At = geom.V(5, 0, -5)
	m.Hurt(sim.Hit{Target: m.Player, Damage: 1000})
	m.Run(0.5)
	m.Command(other, sim.Command{Buttons: fire})
	m.Run(0)
	if glows := screen.Scene.Glows; len(glows) != 1 || glows[0].From.Dist(sim.Figures.Get(m, other).Eye()) > 1 {
		t.Errorf("the glows are %v", glows)
	}
}
