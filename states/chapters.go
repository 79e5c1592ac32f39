package states

import (
	"fmt"

	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/plugins"
)

const chaptersTitle = "Chapters and free play"

// chaptersPage lists the chapters and then every other map, each with the player's best.
func (s *Stack) chaptersPage(on *screen) *menu.Page {
	entries := s.mapEntries(s.mapNames())
	for i := range entries {
		entry, name := &entries[i], entries[i].name
		if chapter := s.Campaign.Index(name); chapter != noChapter {
			entry.Label = fmt.Sprintf("%d.  %s", chapter+1, entry.Label)
		}
		entry.Do = func() { s.playMap(name) }
		entry.Values = func() []string {
			return []string{menu.Capitalised(string(s.Progress.Status(name))), spellBest(s.Progress.Best(name, s.client.NextDifficulty()))}
		}
	}
	return &newMapList(on, "Chapters", []menu.Item{s.difficultyItem()}, entries).Page
}

func spellBest(best campaign.Score) string {
	switch {
	case best.Wave > 0:
		return fmt.Sprint("Best: wave ", best.Wave)
	case best.Points > 0:
		return "Best: " + grouped(best.Points)
	}
	return ""
}

// grouped spells a number with commas between its thousands.
func grouped(n int) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

// setDifficulty changes the setting, to which the command line's gives way.
func (s *Stack) setDifficulty(name string) {
	s.client.Difficulty, s.client.Settings.Difficulty = "", name
}

func (s *Stack) difficultyItem() menu.Item {
	chosen := s.client.NextDifficulty()
	item := menu.ItemFor(plugins.Choice{Label: "Difficulty", Value: &chosen, Options: match.Difficulties})
	adjust := item.Adjust
	item.Adjust = func(steps int) {
		adjust(steps)
		s.setDifficulty(chosen)
	}
	return item
}
