package weapons

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/scene"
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

func TestABoltIsSeenToLeaveTheGunInTheFrameOfItsShot(t *testing.T) {
	m := plugintest.New(t, "", Plugin())
	m.SetMode(sim.Deathmatch, 0)
	m.Respawn(m.Player)
	screen := m.Show()
	m.Run(0.5)
	m.Hold("fire", 0)
	if !slices.ContainsFunc(screen.Scene.Glows, func(g scene.Glow) bool { return g.From.Dist(g.To) > 5 }) {
		t.Errorf("the glows are %v", screen.Scene.Glows)
	}
}
