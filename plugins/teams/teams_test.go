package teams_test

import (
	"testing"

	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/teams"
	"github.com/flinch-game/flinch/sim"
)

func kill(m *plugintest.Match, victim, by sim.Entity) {
	m.Run(2) // until spawn protection is over
	m.Hurt(sim.Hit{Target: victim, By: by, Damage: 1000})
	m.Run(0)
	m.Respawn(victim)
}

func TestOnlyKillsOfOpponentsScoreAndTheTeamWinsTogether(t *testing.T) {
	m := plugintest.New(t, "", teams.Plugin())
	m.SetMode(m.Mode("teams"), 2)
	gold := m.Join()
	blue := m.Join()
	kill(m, gold, gold)
	kill(m, gold, 0)
	kill(m, blue, m.Player)
	if m.TeamScore(1)+m.TeamScore(2) != 0 {
		t.Fatalf("the match is %+v", m.Match())
	}
	kill(m, blue, gold)
	kill(m, gold, blue)
	kill(m, gold, m.Player)
	if sim.OutcomeFor(m, blue) != sim.Won || sim.OutcomeFor(m, gold) != sim.Lost {
		t.Errorf("the match is %+v", m.Match())
	}
	heard := plugintest.Events[sim.Announcement](m)
	if len(heard) != 2 || heard[0].Text != "Gold takes the lead" || heard[1].Text != "Blue takes the lead" {
		t.Errorf("the announcements are %v", heard)
	}
}
