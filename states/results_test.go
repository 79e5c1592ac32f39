package states

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

func TestTheResultsShowGrazesTheClosestDodgeAndAMedalThatIsSaved(t *testing.T) {
	j := newCampaignRig(t)
	j.choose("Enter")
	j.score = sim.Score{Dodges: 9, Grazes: 7, BestMargin: 0.032}
	j.Map.Medals = maps.Medals{Bronze: 100, Silver: 1000, Gold: 5000}
	j.end(sim.Won, 6)
	j.expectText("1,200", "with 600 bonus", "GRAZES", "7", "closest 3 cm", "Gold", "5,000")
	j.reopen()
	if got := j.game.medalOf("school")(); got != campaign.Silver {
		t.Errorf("the list of maps has the medal %v", got)
	}
}

func TestAnEndlessMatchEarnsItsMedalByTheStage(t *testing.T) {
	j := newCampaignRig(t)
	j.click("Endless")
	j.wave = 4
	j.end(sim.Lost, 90)
	j.expectText("wave 6", "wave 10")
	if got := j.game.medalOf("pit")(); got != campaign.Bronze {
		t.Errorf("wave 4 earned the medal %v", got)
	}
}

func TestTheTipAfterADeathIsAboutTheAttackThatCausedIt(t *testing.T) {
	damage := float32(999)
	script := func(w *sim.World) {
		for player := range sim.Players.All(w) {
			switch w.Tick() {
			case 10:
				wall := sim.Outline{Form: sim.Wall, A: sim.Offset{Right: 0.3, Up: -1}, B: sim.Offset{Right: 1, Up: 1}}
				w.Strike(sim.Strike{Outline: wall, Target: player, Origin: geom.V(0, 1.6, -9), Damage: damage}, 60)
			case 80:
				w.Hurt(sim.Hit{Target: player, Damage: 999})
			}
		}
	}
	r := newRig(t, "", plugins.Plugin{Name: "script", Simulate: func(rules *sim.Rules) error {
		rules.AddSystem(script)
		return nil
	}})
	for _, want := range []string{"A wall has one gap", "An arrow points"} {
		r.runUntil("the results", func() bool { return r.state() == "dead" })
		r.run(0)
		r.expectText(want)
		damage = 1
		r.click("Try again")
	}
}
