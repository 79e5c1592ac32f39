package states

import (
	"cmp"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/menu"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
)

// start shows the start screen in place of whatever is on the stack.
func (s *Stack) start() { s.showStart() }

// showStart also returns the screen, unless it fails.
func (s *Stack) showStart() *screen {
	s.Close()
	if s.err = s.client.Watch(); s.err != nil {
		return nil
	}
	screen := s.newScreen("start")
	screen.askThenShow(&menu.Page{
		Title: "FLINCH", Banner: true, Text: "They never miss, unless you move.",
		Items: []menu.Item{{Label: "Play", Do: s.play}, s.mapItem(), s.difficultyItem(), s.multiplayerItem(screen), screen.settingsItem(), screen.quitItem()},
	})
	s.states = nil
	s.Push(live{screen})
	return screen
}

// Restart starts the match again on a new version of its map, under whatever menu is open. One that was over goes back to play.
func (s *Stack) Restart(m *maps.Map) error {
	if err := s.client.Restart(m); err != nil {
		return err
	}
	if name := s.top().Name(); name == "dead" || name == "won" {
		s.become([]plugins.State{&play{stack: s}})
	}
	return nil
}

// mapItem chooses among the content's maps, and shows the choice behind the menu. It passes over one that is broken.
func (s *Stack) mapItem() menu.Item {
	c := s.client
	return menu.Item{
		Label:  "Map",
		Values: func() []string { return []string{c.Map.Title} },
		Adjust: func(steps int) {
			names := maps.NamesIn(c.Host.Content)
			at := slices.Index(names, strings.ToLower(c.Map.Name))
			for range names {
				at = (at + steps + 2*len(names)) % len(names)
				m, err := c.Host.LoadMap(names[at], c.Warn)
				if err == nil {
					c.Map, c.MapName = m, names[at]
					s.err = c.Watch()
					return
				}
				c.Warn(err)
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
