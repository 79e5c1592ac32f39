package mud

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

const poolAhead = "entity = [{class = 'mud', at = [0, 0, -6]}]"

func TestItSlowsAPlayerOnlyWhileTheyWade(t *testing.T) {
	m := plugintest.New(t, poolAhead, Plugin())
	m.Show()
	m.Input.Forward = sim.AxisOf(1)
	body := sim.Bodies.Get(m, m.Player)
	for _, leg := range []struct{ seconds, factor float32 }{{0.5, 1}, {1, speedFactor}, {2, 1}} {
		m.Run(leg.seconds)
		if got := body.Velocity.Len() / body.Speed; geom.Abs(got-leg.factor) > 0.01 {
			t.Errorf("at %v the speed is times %g, want %g", sim.Places.Get(m, m.Player).At, got, leg.factor)
		}
	}
}

func TestItSmothersExplosionsAndWorsensOtherHits(t *testing.T) {
	m := plugintest.New(t, poolAhead, Plugin())
	wader := m.Dummy(geom.V(0, 0, -6), 100)
	m.Hurt(sim.Hit{Target: m.Player, Damage: 10})
	m.Hurt(sim.Hit{Target: wader, Damage: 10})
	plugins.Explode(m.World, plugins.Blast{At: sim.Figures.Get(m, wader).Heart(), Radius: 2, Damage: 10})
	m.Run(0)
	hits := plugintest.Events[sim.Hit](m)
	if len(hits) != 3 || hits[0].Damage != 10 || hits[1].Damage != 10*directFactor || hits[2].Damage != 10*splashFactor {
		t.Errorf("the hits were %+v", hits)
	}
}
