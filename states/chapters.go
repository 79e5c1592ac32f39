package states

import (
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
)

const chaptersTitle = "Chapters and free play"

// chaptersPage lists the chapters and then every other map but the rides, each with the player's best.
func (g *Game) chaptersPage(on *screen) *menu.Page {
	listedElsewhere := func(m maps.Summary) bool { return m.Kind == maps.Ride && g.Campaign.Index(m.Name) == noChapter }
	entries := entriesOf(slices.DeleteFunc(g.summaries(g.mapNames()), listedElsewhere))
	for i := range entries {
		entry, name := &entries[i], entries[i].name
		if chapter := g.Campaign.Index(name); chapter != noChapter {
			entry.Label = fmt.Sprintf("%d.  %s", chapter+1, entry.Label)
		}
		entry.Do = func() { g.playMap(name) }
		entry.Medal = g.medalOf(name)
		entry.Values = func() []string {
			return []string{menu.Capitalised(string(g.Progress.Status(name))), g.formatBest(g.Progress.Best(name, g.client.NextDifficulty()))}
		}
	}
	return &newMapList(on, "Chapters", []menu.Item{g.difficultyItem()}, entries).Page
}

func (g *Game) formatBest(best campaign.Score) string {
	switch {
	case best.Stage > 0:
		return "Best: " + g.formatStage(best.Stage) + speedTag(best.Speed)
	case best.Points > 0:
		return "Best: " + grouped(best.Points) + speedTag(best.Speed)
	}
	return ""
}

// formatStage names a stage by the plugin's word for it, as in "round 3".
func (g *Game) formatStage(stage int) string {
	return fmt.Sprint(g.client.Host.Rules.StageName, " ", stage)
}

// grouped formats a number with commas between its thousands.
func grouped(n int) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

// setDifficulty changes the setting, and drops the command line's override.
func (g *Game) setDifficulty(name string) {
	g.client.Difficulty = ""
	g.client.Settings.Difficulty = name
}

func (g *Game) difficultyItem() menu.Item {
	chosen := g.client.NextDifficulty()
	item := menu.ItemFor(plugins.Choice{Label: "Difficulty", Value: &chosen, Options: match.Difficulties})
	adjust := item.Adjust
	item.Adjust = func(steps int) {
		adjust(steps)
		g.setDifficulty(chosen)
	}
	return item
}
