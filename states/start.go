package states

import (
	"strings"

	"github.com/flinch-game/flinch/internal/client/menu"
)

// start shows the start screen in place of whatever is on the stack.
func (g *Game) start() { g.showStart() }

// showStart shows the start screen and returns it, or returns nil if the match behind it fails to load.
func (g *Game) showStart() *screen {
	g.waitFor(leaving, g.Close)
	if !g.loadMatch(g.client.Watch) {
		return nil
	}
	screen := g.newScreen("start")
	items := []menu.Item{g.campaignItem()}
	if g.Campaign.Endless.Map != "" {
		items = append(items, g.endlessItem())
	}
	chapters := menu.Item{Label: chaptersTitle, Do: func() { screen.Open(g.chaptersPage(screen)) }}
	items = append(items, chapters, g.multiplayerItem(screen))
	items = append(items, g.replaysItems(screen)...)
	screen.askThenShow(&menu.Page{
		Title: "FLINCH", Banner: true, Text: "They never miss, unless you move.", Note: strings.Join(g.client.Advice, " "),
		Items: append(items, screen.settingsItem(), screen.quitItem()),
	})
	g.states = nil
	g.Push(liveScreen{screen})
	return screen
}

// campaignItem begins the campaign or goes on with it. Where there is none, it plays the map behind the menu.
func (g *Game) campaignItem() menu.Item {
	if len(g.Campaign.Chapters) == 0 {
		return menu.Item{Label: "Play", Do: g.playFreely}
	}
	due := g.Progress.Due(g.Campaign)
	item := menu.Item{Label: "Continue: " + g.cardFor(g.Campaign.Chapters[due].Map).title, Do: g.continueCampaign}
	switch {
	case !g.Progress.Started(g.Campaign):
		item.Label = "Begin the campaign"
	case due == 0 && g.Progress.Open(g.Campaign) == noChapter:
		item.Label = "Begin the campaign again"
	}
	return item
}

func (g *Game) endlessItem() menu.Item {
	return menu.Item{Label: "Endless", Do: func() { g.playMap(g.Campaign.Endless.Map) }}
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
