package states

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/maps"
)

const (
	minSearchableMaps = 20 // A list of fewer maps has no search.
	maxSearchLength   = 40 // characters
)

// mapEntry is a row of a list of maps.
type mapEntry struct {
	menu.Item
	name string
}

// mapNames returns the content's maps: the chapters in order, and then the rest.
func (g *Game) mapNames() (names []string) {
	for _, chapter := range g.Campaign.Chapters {
		names = append(names, chapter.Map)
	}
	others := slices.DeleteFunc(maps.NamesIn(g.client.Host.Content), func(name string) bool {
		return slices.Contains(names, name) || slices.Contains(g.Campaign.LeftOut, name)
	})
	return append(names, others...)
}

// summaries returns the summaries of some maps, without those that no plugin can play.
func (g *Game) summaries(names []string) (playable []maps.Summary) {
	byName := map[string]maps.Summary{}
	g.waitFor(listing, func() {
		for _, m := range maps.List(g.client.Host.Content) {
			byName[m.Name] = m
		}
	})
	for _, name := range names {
		if m, found := byName[name]; found && campaign.Playable(m.Kind, g.client.Host.Plugins) {
			playable = append(playable, m)
		}
	}
	return playable
}

// entriesOf returns a row for each of some maps, with only its label. Maps that share a title show their names too.
func entriesOf(list []maps.Summary) []mapEntry {
	uses := map[string]int{}
	for _, m := range list {
		uses[m.Title]++
	}
	entries := make([]mapEntry, len(list))
	for i, m := range list {
		label := m.Title
		if uses[label] > 1 {
			label = fmt.Sprintf("%s (%s)", label, m.Name)
		}
		entries[i] = mapEntry{menu.Item{Label: label, Shortened: true}, m.Name}
	}
	return entries
}

// mapList is a page of maps, below some other items. A long one can be searched.
type mapList struct {
	menu.Page
	on      *screen
	above   []menu.Item
	entries []mapEntry
	query   string
	found   int
}

func newMapList(on *screen, title string, above []menu.Item, entries []mapEntry) *mapList {
	l := &mapList{Page: menu.Page{Title: title}, on: on, above: above, entries: entries}
	if len(entries) >= minSearchableMaps {
		l.above = append(l.above, l.searchItem())
	}
	l.filter("")
	return l
}

func (l *mapList) searchItem() menu.Item {
	search := func(query string) {
		l.on.Close()
		l.filter(query)
		if l.found > 0 {
			l.Select(len(l.above))
		}
	}
	return menu.Item{
		Label: "Search",
		Values: func() []string {
			if l.query == "" {
				return []string{grouped(len(l.entries)) + " maps"}
			}
			return []string{fmt.Sprintf("%s: %s of %s", l.query, grouped(l.found), grouped(len(l.entries)))}
		},
		Do: func() {
			l.on.Open(&menu.Page{
				Title: "Search", Text: "Type a part of a map's title or name, or nothing for all maps.",
				Field: &menu.Field{Text: l.query, MaxLength: maxSearchLength, Done: search},
			})
		},
	}
}

// filter lists the maps that have each word of a query in their label or their name.
func (l *mapList) filter(query string) {
	l.query = strings.TrimSpace(query)
	words := strings.Fields(strings.ToLower(query))
	l.Items = slices.Clone(l.above)
	for _, entry := range l.entries {
		text := strings.ToLower(entry.Label) + " " + entry.name
		if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
			l.Items = append(l.Items, entry.Item)
		}
	}
	l.found = len(l.Items) - len(l.above)
	l.Items = append(l.Items, menu.Item{Label: "Back", Do: l.on.Close})
}
