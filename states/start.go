package states

import (
	"strings"

	"github.com/flinch-game/flinch/internal/client/campaign"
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
	return g.pushStart()
}

// pushStart shows the start screen over the match that has just been loaded.
func (g *Game) pushStart() *screen {
	screen := g.newScreen("start")
	screen.askThenShow(&menu.Page{
		Title: "FLINCH", Banner: true, Text: "They never miss, unless you move.", Note: strings.Join(g.client.Advice, " "),
		Items: append(g.playItems(screen), screen.settingsItem(), screen.quitItem()),
	})
	g.states = nil
	g.Push(liveScreen{screen})
	return screen
}

// playItems returns the start screen's ways to play. Rides come first, and then leave no room for what lies under More.
func (g *Game) playItems(on *screen) []menu.Item {
	var more []menu.Item
	if g.Campaign.Endless.Map != "" {
		more = append(more, g.endlessItem())
	}
	more = append(more, menu.Item{Label: chaptersTitle, Do: func() { on.Open(g.chaptersPage(on)) }}, g.multiplayerItem(on))
	more = append(more, g.replaysItems(on)...)
	more = append(more, g.modsItems(on)...)

	first, found := campaign.FirstRide(g.client.Host.Content, g.client.Host.Plugins)
	if !found {
		return append([]menu.Item{g.campaignItem()}, more...)
	}
	items := []menu.Item{
		g.rideItem("Ride", first),
		{Label: ridesTitle, Do: func() { on.Open(g.ridesPage(on)) }},
		g.dailyItem(),
		g.partyItem(on),
	}
	if len(g.Campaign.Chapters) > 0 {
		items = append(items, g.campaignItem())
	}
	return append(items, on.submenu(menu.Page{Title: "More", Items: more}))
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
