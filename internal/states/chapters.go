package states

import (
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/internal/campaign"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/menu"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
)

const chaptersTitle = "Chapters and free play"

// chaptersPage lists the chapters and then every other map, each with the player's best.
func (s *Stack) chaptersPage(on *screen) *menu.Page {
	page := &menu.Page{Title: "Chapters", Items: []menu.Item{s.difficultyItem()}}
	for _, name := range s.mapNames() {
		label := s.cardFor(name).title
		if i := s.Campaign.Index(name); i != noChapter {
			label = fmt.Sprintf("%d.  %s", i+1, label)
		}
		page.Items = append(page.Items, menu.Item{
			Label: label,
			Do:    func() { s.playMap(name) },
			Values: func() []string {
				return []string{menu.Capitalised(string(s.Progress.Status(name))), spellBest(s.Progress.Best(name, s.client.NextDifficulty()))}
			},
		})
	}
	page.Items = append(page.Items, menu.Item{Label: "Back", Do: on.Close})
	return page
}

// mapNames returns the content's maps: the chapters in order, and then the rest.
func (s *Stack) mapNames() (names []string) {
	for _, chapter := range s.Campaign.Chapters {
		names = append(names, chapter.Map)
	}
	others := slices.DeleteFunc(maps.NamesIn(s.client.Host.Content), func(name string) bool {
		return slices.Contains(names, name) || slices.Contains(s.Campaign.LeftOut, name)
	})
	return append(names, others...)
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
