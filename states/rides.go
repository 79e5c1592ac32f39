package states

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

const ridesTitle = "All rides"

// rides returns the content's rides, in order.
func (g *Game) rides() (rides []maps.Summary) {
	host := g.client.Host
	g.waitFor(listing, func() { rides = campaign.Rides(maps.List(host.Content), host.Plugins) })
	return rides
}

func indexOfRide(rides []maps.Summary, name string) int {
	return slices.IndexFunc(rides, func(ride maps.Summary) bool { return ride.Name == name })
}

// rideItem plays a ride. Its label is a verb and the ride's title.
func (g *Game) rideItem(verb string, ride maps.Summary) menu.Item {
	return menu.Item{Label: menu.FittedLabel(verb + ": " + ride.Title), Do: func() { g.playMap(ride.Name) }}
}

// ridesPage lists the rides, each with the player's best.
func (g *Game) ridesPage(on *screen) *menu.Page {
	entries := entriesOf(g.rides())
	for i := range entries {
		name := entries[i].name
		entries[i].Do = func() { g.playMap(name) }
		entries[i].Medal = g.medalOf(name)
		entries[i].Values = func() []string {
			return []string{g.formatBest(g.Progress.Best(name, g.client.NextDifficulty()))}
		}
	}
	list := newMapList(on, "Rides", []menu.Item{g.difficultyItem()}, entries)
	list.Select(len(list.above))
	return &list.Page
}

// adaptToRide changes the results of a match that was on a ride. They offer the next ride, or else the campaign.
func (s *soloSession) adaptToRide(page *menu.Page, m sim.Match) {
	if s.client.Map.Kind != maps.Ride || s.chapter != noChapter {
		return
	}
	page.Heading = "RIDE"
	if m.Outcome == sim.Won {
		page.Title = "Ride complete"
		if !s.ranked || s.best.Points == 0 {
			page.Text = fmt.Sprintf("You made it through %s.", s.client.Map.Title)
		}
	}
	if s.daily != nil {
		s.daily.describe(page, s.score.Points)
	} else if m.Outcome == sim.Won {
		page.Items = slices.Concat(s.game.itemsAfterRide(s.client.MapName), page.Items)
	}
}

// itemsAfterRide returns the entry that leads on from a ride, or none if there is nowhere to go.
func (g *Game) itemsAfterRide(name string) []menu.Item {
	rides := g.rides()
	next := indexOfRide(rides, strings.ToLower(name)) + 1
	switch {
	case next == 0: // It was played from a file.
		return nil
	case next < len(rides):
		return []menu.Item{g.rideItem("Next", rides[next])}
	case len(g.Campaign.Chapters) > 0:
		return []menu.Item{g.campaignItem()}
	}
	return nil
}
