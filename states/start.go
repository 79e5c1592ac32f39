package states

import (
	"strings"

	"github.com/flinch-game/flinch/internal/client/menu"
)

// start shows the start screen in place of whatever is on the stack.
func (s *Stack) start() { s.showStart() }

// showStart also returns the screen, unless it fails.
func (s *Stack) showStart() *screen {
	s.waitFor(leaving, s.Close)
	if !s.loadMatch(s.client.Watch) {
		return nil
	}
	screen := s.newScreen("start")
	items := []menu.Item{s.campaignItem()}
	if s.Campaign.Endless.Map != "" {
		items = append(items, s.endlessItem())
	}
	chapters := menu.Item{Label: chaptersTitle, Do: func() { screen.Open(s.chaptersPage(screen)) }}
	screen.askThenShow(&menu.Page{
		Title: "FLINCH", Banner: true, Text: "They never miss, unless you move.", Note: strings.Join(s.client.Advice, " "),
		Items: append(items, chapters, s.multiplayerItem(screen), screen.settingsItem(), screen.quitItem()),
	})
	s.states = nil
	s.Push(live{screen})
	return screen
}

// campaignItem begins the campaign or goes on with it. Where there is none, it plays the map behind the menu.
func (s *Stack) campaignItem() menu.Item {
	if len(s.Campaign.Chapters) == 0 {
		return menu.Item{Label: "Play", Do: s.playFreely}
	}
	due := s.Progress.Due(s.Campaign)
	item := menu.Item{Label: "Continue: " + s.cardFor(s.Campaign.Chapters[due].Map).title, Do: s.continueCampaign}
	switch {
	case !s.Progress.Started(s.Campaign):
		item.Label = "Begin the campaign"
	case due == 0 && s.Progress.Open(s.Campaign) == noChapter:
		item.Label = "Begin the campaign again"
	}
	return item
}

func (s *Stack) endlessItem() menu.Item {
	return menu.Item{Label: "Endless", Do: func() { s.playMap(s.Campaign.Endless.Map) }}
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
