package states

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/menu"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
)

// start shows the start screen in place of whatever is on the stack.
func (s *Stack) start() {
	if s.err = s.client.Watch(); s.err != nil {
		return
	}
	screen := s.newScreen("start")
	screen.askThenShow(&menu.Page{
		Title: "FLINCH", Banner: true, Text: "They never miss, unless you move.",
		Items: []menu.Item{{Label: "Play", Do: s.play}, s.mapItem(), s.difficultyItem(), screen.settingsItem(), screen.quitItem()},
	})
	s.states = nil
	s.Push(live{screen})
}

// mapItem chooses among the built-in maps, and shows the choice behind the menu.
func (s *Stack) mapItem() menu.Item {
	c, names := s.client, maps.Names()
	return menu.Item{
		Label:  "Map",
		Values: func() []string { return []string{c.Map.Title} },
		Adjust: func(steps int) {
			next := names[(slices.Index(names, c.Map.Name)+steps+2*len(names))%len(names)]
			if c.Map, s.err = c.Host.LoadMap(next, c.Warn); s.err == nil {
				s.err = c.Watch()
			}
		},
	}
}

func (s *Stack) difficultyItem() menu.Item {
	c := s.client
	chosen := cmp.Or(c.Difficulty, c.Settings.Difficulty)
	item := menu.ItemFor(plugins.Choice{Label: "Difficulty", Value: &chosen, Options: match.Difficulties})
	show, adjust := item.Values, item.Adjust
	item.Values = func() []string {
		chosen = cmp.Or(c.Difficulty, c.Settings.Difficulty)
		return show()
	}
	item.Adjust = func(steps int) {
		adjust(steps)
		c.Difficulty, c.Settings.Difficulty = "", chosen // the command line's gives way
	}
	return item
}

// askThenShow puts the plugins' questions one by one, and then shows a page.
func (s *screen) askThenShow(page *menu.Page) {
	c := s.client
	if len(c.Questions) == 0 {
		s.Show(page)
		return
	}
	q := c.Questions[0]
	answer := func(yes bool) func() {
		return func() {
			c.Questions = c.Questions[1:]
			s.askThenShow(page)
			q.Answer(yes)
		}
	}
	s.Show(&menu.Page{Title: q.Title, Text: q.Text, Items: []menu.Item{{Label: q.Yes, Do: answer(true)}, {Label: q.No, Do: answer(false)}}})
}
