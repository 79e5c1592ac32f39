package states

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/leaderboard"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/client/party"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

// partySession is one round of turns on a ride, all with one seed. It leaves the campaign's progress alone.
type partySession struct {
	offline
	party.Party
	game   *Game
	client *client.Client
	ride   maps.Summary

	notes   []string // on each finished turn, for the standings
	tracked bool     // whether a head has been tracked during the party, so that each turn waits for a face
}

// beginParty loads the ride, and calls the first player.
func (g *Game) beginParty(plan partyPlan) {
	c := g.client
	terms := &client.Terms{Seed: rand.Uint64(), Difficulty: c.NextDifficulty(), Grace: sim.Ticks(party.GraceSeconds)}
	if c.Seed != nil {
		terms.Seed = *c.Seed
	}
	introduction := g.cardFor(plan.ride.Name)
	introduction.heading = "PARTY"
	if !g.changeMap(introduction, terms) {
		return
	}
	s := &partySession{Party: party.Party{Names: slices.Clone(plan.names)}, game: g, client: c, ride: plan.ride}
	s.tracked = c.Host.HeadTracking.Head().Tracked
	g.session = s
	s.callPlayer()
	c.Host.HeadTracking.OfferCalibration()
}

// close has nothing to save, since each turn is saved as it ends.
func (*partySession) close() {}

// callPlayer shows whose turn it is, over the match that has just started.
func (s *partySession) callPlayer() {
	s.client.Input.Untoggle()
	s.game.states = nil
	s.game.Push(newNextUp(s))
}

// restartRide starts the ride again, for the player whose turn it is.
func (s *partySession) restartRide() {
	if s.game.loadMatch(s.client.Play) {
		s.callPlayer()
	}
}

// recordTurn ends the turn with the live score, which is what the room has been watching.
func (s *partySession) recordTurn() {
	name := s.Names[s.Next()]
	points := int(s.client.Match.Score().Points)
	s.EndTurn(points)
	s.client.Report(party.TurnEvent{Number: s.Next(), Name: name, Points: points})
	if s.game.whyUnranked() != "" {
		s.notes = append(s.notes, "not ranked")
		return
	}
	s.notes = append(s.notes, atSpeed(s.client.SlowedTo()))
	s.game.Board.AddTurn(leaderboard.Turn{
		Name: name, Points: points, Map: s.ride.Name, Difficulty: s.client.NextDifficulty(), Date: leaderboard.Date(s.game.Now()),
		Speed: s.client.SlowedTo(),
	})
	s.game.saveBoard()
}

// goOn leads from a turn that is over to the next one, or to the standings.
func (s *partySession) goOn() {
	if !s.Over() {
		s.restartRide()
		return
	}
	s.showStandings()
}

func (s *partySession) showStandings() {
	screen := s.game.newScreen("standings")
	screen.Show(s.standingsPage(screen))
	s.game.Replace(screen)
}

func (s *partySession) label(seat int) string { return party.Label(s.Names[seat], seat) }

func (s *partySession) heading() string {
	return fmt.Sprintf("PARTY, TURN %d OF %d", s.Next()+1, len(s.Names))
}

func (s *partySession) pause() pause {
	loss := func() string { return "The party ends here. Finished turns stay in the table." }
	p := pause{screen: s.game.newScreen("menu"), game: s.game}
	p.first = &menu.Page{Heading: s.heading(), Title: "Paused", Back: s.game.Pop, Items: []menu.Item{
		{Label: "Resume", Do: s.game.Pop},
		p.settingsItem(),
		s.game.screenshotItem(),
		{Label: "Restart this turn", Do: s.restartRide},
		p.confirmed(menu.Item{Label: "Start screen", Do: s.game.start}, loss),
		p.confirmed(p.quitItem(), loss),
	}}
	p.Show(p.first)
	return p
}

// standingsPage names the winner, and lists every turn.
func (s *partySession) standingsPage(on *screen) *menu.Page {
	page := &menu.Page{Heading: "PARTY, " + strings.ToUpper(s.ride.Title), Title: "A tie", Back: s.game.start}
	if leaders := s.Leaders(); len(leaders) == 1 {
		page.Title = fittedName(s.label(leaders[0].Seat)) + " wins"
	}
	for _, standing := range s.Standings() {
		page.Rows = append(page.Rows, menu.Row{
			Rank: standing.Rank, Name: s.label(standing.Seat), Value: grouped(standing.Points), Marked: standing.Rank == 1,
			Note: s.notes[standing.Seat],
		})
	}
	page.Items = []menu.Item{
		{Label: "Another round", Do: func() { s.game.beginParty(partyPlan{s.Names, s.ride}) }},
		{Label: "Best turns", Do: func() { on.Open(s.game.tablePage(on, s.ride, s.Names)) }},
		{Label: "Start screen", Do: s.game.start},
	}
	return page
}

// tablePage shows the best turns on a ride. Those of the players who are present stand out.
func (g *Game) tablePage(on *screen, ride maps.Summary, present []string) *menu.Page {
	difficulty := g.client.NextDifficulty()
	page := &menu.Page{
		Heading: strings.ToUpper(ride.Title + ", " + difficulty), Title: "Best turns",
		Items: []menu.Item{{Label: "Back", Do: on.Close}},
	}
	for i, turn := range g.Board.Table(ride.Name, difficulty) {
		page.Rows = append(page.Rows, menu.Row{
			Rank: i + 1, Name: turn.Name, Note: turn.Date + speedTag(turn.Speed), Value: grouped(turn.Points),
			Marked: party.Taken(turn.Name, present),
		})
	}
	if len(page.Rows) == 0 {
		page.Text = "Nobody has had a turn on this ride yet."
	}
	return page
}
