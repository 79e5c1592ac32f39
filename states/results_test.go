package states

import (
	"testing"

	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/maps"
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
