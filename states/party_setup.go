package states

import (
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/client/party"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/maps"
)

// partyPlan is what the players have chosen. It is kept from one party to the next.
type partyPlan struct {
	names []string
	ride  maps.Summary
}

// partySetup is the page on which a party is planned. Up, Down and Confirm alone can work all of it.
type partySetup struct {
	menu.Page
	*partyPlan
	game  *Game
	on    *screen
	rides []maps.Summary
}

func (g *Game) partyItem(on *screen) menu.Item {
	return menu.Item{Label: "Party", Do: func() {
		if rides := g.rides(); len(rides) > 0 {
			on.Open(g.partyPage(on, rides))
		}
	}}
}

func (g *Game) partyPage(on *screen, rides []maps.Summary) *menu.Page {
	s := &partySetup{partyPlan: &g.partyPlan, game: g, on: on, rides: rides}
	s.Title = "Party"
	s.Text = fmt.Sprintf("Take turns in the seat: %d seconds each, against the same attacks.", party.TurnSeconds)
	s.ride = rides[max(0, indexOfRide(rides, s.ride.Name))]
	for len(s.names) < party.MinPlayers {
		s.names = append(s.names, s.suggestions()[0])
	}
	s.list()
	return &s.Page
}

func (s *partySetup) suggestions() []string { return party.Suggestions(s.game.Board.Names(), s.names) }

// list makes the page's entries, which follow the players.
func (s *partySetup) list() {
	s.Items = []menu.Item{{Label: "Start", Do: func() { s.game.beginParty(*s.partyPlan) }}}
	for seat, name := range s.names {
		s.Items = append(s.Items, menu.Item{
			Label:  fmt.Sprint("Player ", seat+1),
			Values: func() []string { return []string{fittedValue(name)} },
			Do:     func() { s.on.Open(s.namePage(seat)) },
		})
	}
	if len(s.names) < party.MaxPlayers {
		s.Items = append(s.Items, menu.Item{Label: "Add a player", Do: func() { s.on.Open(s.namePage(len(s.names))) }})
	}
	table := menu.Item{Label: "Best turns", Do: func() { s.on.Open(s.game.tablePage(s.on, s.ride, nil)) }}
	s.Items = append(s.Items, s.rideChoice(), s.game.difficultyItem(), table, menu.Item{Label: "Back", Do: s.on.Close})
}

func (s *partySetup) rideChoice() menu.Item {
	return menu.Item{
		Label:  "Ride",
		Values: func() []string { return []string{fittedValue(s.ride.Title)} },
		Adjust: func(steps int) {
			count := len(s.rides)
			s.ride = s.rides[(indexOfRide(s.rides, s.ride.Name)+steps+count)%count]
		},
	}
}

// namePage offers names for a seat, which may be the first free one.
func (s *partySetup) namePage(seat int) *menu.Page {
	page := &menu.Page{Title: fmt.Sprint("Player ", seat+1), Text: "Pick a name, or type your own."}
	page.Items = []menu.Item{{Label: "Type a name", Do: func() { s.on.Open(s.typingPage(seat)) }}}
	if seat < len(s.names) && len(s.names) > party.MinPlayers {
		page.Items = append(page.Items, menu.Item{Label: "Remove this player", Do: func() { s.remove(seat) }})
	}
	page.Items = append(page.Items, menu.Item{Label: "Back", Do: s.on.Close})
	for _, name := range s.suggestions() {
		page.Items = append(page.Items, menu.Item{Label: name, Marked: true, Shortened: true, Do: func() { s.rename(seat, name) }})
	}
	return page
}

func (s *partySetup) typingPage(seat int) *menu.Page {
	page := &menu.Page{Title: fmt.Sprint("Player ", seat+1), Text: "Type a name."}
	done := func(typed string) {
		name := protocol.Plain(typed, protocol.MaxNameLength)
		others := slices.Concat(s.names[:seat], s.names[min(seat+1, len(s.names)):])
		if party.Taken(name, others) {
			page.Text = "Another player has that name."
			return
		}
		s.on.Close()
		if name != "" {
			s.rename(seat, name)
		}
	}
	page.Field = &menu.Field{MaxLength: protocol.MaxNameLength, Done: done}
	return page
}

// rename gives a seat a name, and returns from the page of names.
func (s *partySetup) rename(seat int, name string) {
	if seat == len(s.names) {
		s.names = append(s.names, name)
	} else {
		s.names[seat] = name
	}
	s.list()
	s.on.Close()
}

func (s *partySetup) remove(seat int) {
	s.names = slices.Delete(s.names, seat, seat+1)
	s.list()
	s.on.Close()
}
