package survivor

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/weapons"
	"github.com/flinch-game/flinch/sim"
)

func list() []plugins.Plugin { return []plugins.Plugin{weapons.Plugin(), Plugin()} }

func TestEachLifeHasItsGunAndTheLastPlayerWithALifeWins(t *testing.T) {
	plugintest.Check(t, "", list, func(m *plugintest.Match) {
		m.SetMode(m.Mode("survivor"), 0)
		rival := m.Connect()
		m.Input.Pitch = sim.MaxPitch
		m.Input.Buttons = m.Button("fire")
		for !m.ModeRules().Eliminated(&m.Snapshot, m.Player) {
			m.Respawn(m.Player)
			m.Run(0.5)
			m.Hurt(sim.Hit{Target: m.Player, Damage: 1000})
		}
		m.Run(0.2)
		var fired []string
		for _, shot := range plugintest.Events[sim.Fire](m) {
			fired = append(fired, shot.Weapon)
		}
		if !slices.Equal(slices.Compact(fired), guns) || sim.OutcomeFor(rival, rival.Player) != sim.Won {
			t.Errorf("the player fired %q, and the match is %+v", fired, rival.Match())
		}
	})
}

func TestALatecomerIsOutAndTheRoundEndsSoThatTheyCanPlayTheNext(t *testing.T) {
	m := plugintest.New(t, "", list()...)
	m.SetMode(m.Mode("survivor"), 0)
	m.Run(entrySeconds + 1)
	late := m.Connect()
	if !late.ModeRules().Eliminated(&late.Snapshot, late.Player) || sim.OutcomeFor(m, m.Player) != sim.Won {
		t.Errorf("the match is %+v", m.Match())
	}
}
