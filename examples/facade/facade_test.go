package facade

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

func TestFourKillsBuyHealthAndLeaveChange(t *testing.T) {
	var purse Purse
	auditor := plugins.Plugin{Name: "auditor", Uses: []plugins.Need{plugins.Use(&purse)}}
	m := plugintest.New(t, "", Bounty(), auditor, Bank()) // in any order
	m.Hurt(sim.Hit{Target: m.Player, Damage: 60})
	for range 4 {
		m.Hurt(sim.Hit{Target: m.Dummy(geom.V(0, 0, -5), 1), By: m.Player, Damage: 1})
	}
	if coins, health := purse.Coins(m, m.Player), sim.Healths.Get(m, m.Player); coins != 10 || health.Now != health.Max {
		t.Errorf("%d coins, and %+v", coins, health)
	}
}
