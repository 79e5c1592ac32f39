package states

import (
	"github.com/flinch-game/flinch/internal/menu"
)

// start shows the start screen in place of whatever is on the stack.
func (s *Stack) start() {
	if s.err = s.client.Watch(); s.err != nil {
		return
	}
	screen := s.newScreen("start")
	screen.askThenShow(&menu.Page{
		Title: "FLINCH", Banner: true, Text: "They never miss, unless you move.",
		Items: []menu.Item{{Label: "Play", Do: s.play}, screen.settingsItem(), screen.quitItem()},
	})
	s.states = nil
	s.Push(live{screen})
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
