package bot_test

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/match"
)

// minWins is how many matches in ten the dodger must win on each map.
var minWins = map[string]int32{"easy": 9, "normal": 9, "hard": 7}

func chapters(t *testing.T) []campaign.Chapter {
	t.Helper()
	h := load(t)
	story, err := campaign.Load(h.Content, h.Plugins)
	if err != nil {
		t.Fatal(err)
	}
	return story.Chapters
}

func TestTheDodgerFinishesTheCampaignAtEachDifficulty(t *testing.T) {
	const tries = 3
	for _, chapter := range chapters(t) {
		t.Run(chapter.Map, func(t *testing.T) {
			t.Parallel()
			on, driven := venueOf(t, chapter.Map), false
			for _, difficulty := range match.Difficulties {
				r := trial{kind: "dodger", difficulty: difficulty, matches: seeds(tries), untilWon: !*long}.play(t, on)
				if r.won == 0 || *long && r.won < minWins[difficulty] {
					t.Errorf("on %s it has %+v", difficulty, r)
				}
				driven = driven || len(r.kills) > 1
			}
			if slices.Contains(chapter.Needs, "vehicles") && !driven {
				t.Error("it never fought both on foot and from a vehicle")
			}
		})
	}
}

func TestWithoutDodgingSeveralChaptersAreMostlyLost(t *testing.T) {
	needLong(t)
	var lost []string
	for _, chapter := range chapters(t) {
		stander := trial{kind: "stander", difficulty: "normal", matches: longSeeds}
		if !chapter.Lesson && 2*stander.play(t, venueOf(t, chapter.Map)).won < longSeeds {
			lost = append(lost, chapter.Map)
		}
	}
	if len(lost) < 2 {
		t.Errorf("the stander mostly lost only %v", lost)
	}
}

func TestDodgingWinsWhereStandingLosesAndHalvesTheHits(t *testing.T) {
	dodger, stander := playPlaza(t, "dodger", nil), playPlaza(t, "stander", nil)
	if dodger.won <= stander.won || 2*dodger.hits > stander.hits || stander.dodges != 0 {
		t.Errorf("the dodger has %+v, and the stander %+v", dodger, stander)
	}
}

func TestTheDodgerWalksTheValleyWithoutVehicles(t *testing.T) {
	needLong(t)
	walk := trial{kind: "dodger", difficulty: "normal", matches: longSeeds}
	if r := walk.play(t, venueOf(t, "valley", "vehicles")); r.won < minWins["normal"] {
		t.Errorf("got %+v", r)
	}
}
