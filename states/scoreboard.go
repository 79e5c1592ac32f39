package states

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/sim"
)

// The board has so many rows at most. The rest are on the menu's page.
const (
	boardRows     = 10
	teamBoardRows = 16 // with the teams' headings
)

// scoreboard is the ranked list of players, by team. Its text is rebuilt only when a score changes.
type scoreboard struct {
	// These are what the rest was built from.
	roster     []protocol.Member
	mode       *sim.ModeRules
	teamScores []int32
	seat       int
	goal       int32

	columns  []column
	rows     []row
	shown    []row  // on the board
	count    string // of the members
	standing string // where each player is a side of their own
	listed   *menu.Page
}

// row is a member, or the heading of a team.
type row struct {
	rank, name string
	values     []string // one for each column; a heading has only the team's score
	own, bot   bool
	team       colour.RGBA // of a heading, or else zero
	priority   int         // The board shows the rows with the lowest.
}

func (s *scoreboard) update(members []protocol.Member, seat int, now *sim.Snapshot) {
	if s.isCurrent(members, seat, now) {
		return
	}
	s.roster = append(s.roster[:0], members...)
	s.mode = now.ModeRules()
	s.seat = seat
	s.goal = now.Match().Goal
	s.teamScores = s.teamScores[:0]
	for i := range s.mode.Teams {
		s.teamScores = append(s.teamScores, now.TeamScore(sim.Team(i+1)))
	}

	var players, spectators []protocol.Member
	for _, m := range members {
		if m.Player == 0 {
			spectators = append(spectators, m)
		} else {
			players = append(players, m)
		}
	}
	s.rank(players)
	s.columns = columnsOf(s.mode)
	s.buildRows(players, spectators)
	s.shown = s.bestRows()
	s.count = fmt.Sprintf("%d PLAYING", len(players))
	if len(spectators) > 0 {
		s.count += fmt.Sprintf(", %d WATCHING", len(spectators))
	}
	s.standing = s.describeStanding(players)
	s.list()
}

func (s *scoreboard) isCurrent(members []protocol.Member, seat int, now *sim.Snapshot) bool {
	for i, score := range s.teamScores {
		if score != now.TeamScore(sim.Team(i+1)) {
			return false
		}
	}
	return s.mode == now.ModeRules() && s.seat == seat && s.goal == now.Match().Goal && slices.Equal(s.roster, members)
}

// rank sorts players by the mode's own columns in turn, then by kills, and then by the fewest deaths.
func (s *scoreboard) rank(players []protocol.Member) {
	deaths := len(s.mode.Columns) - 2 // Kills, deaths and dodges end every mode's columns.
	slices.SortFunc(players, func(a, b protocol.Member) int {
		return cmp.Or(slices.Compare(b.Columns[:deaths], a.Columns[:deaths]), cmp.Compare(a.Columns[deaths], b.Columns[deaths]), cmp.Compare(a.Seat, b.Seat))
	})
}

// buildRows lists the teams from the best down, then the players who have none, and then the spectators.
func (s *scoreboard) buildRows(players, spectators []protocol.Member) {
	s.rows = s.rows[:0]
	var teams []sim.Team
	for i := range s.mode.Teams {
		teams = append(teams, sim.Team(i+1))
	}
	slices.SortStableFunc(teams, func(a, b sim.Team) int { return cmp.Compare(s.teamScores[b-1], s.teamScores[a-1]) })
	for _, team := range teams {
		info := s.mode.Teams[team-1]
		s.rows = append(s.rows, row{name: strings.ToUpper(info.Name), values: []string{fmt.Sprint(s.teamScores[team-1])}, team: info.Colour})
		s.addPlayers(players, func(t sim.Team) bool { return t == team })
	}
	s.addPlayers(players, func(t sim.Team) bool { return !slices.Contains(teams, t) })
	for _, m := range spectators {
		r := s.rowOf(m, protocol.MaxSeats+1)
		r.values[len(r.values)-1] = "watching"
		s.rows = append(s.rows, r)
	}
}

func (s *scoreboard) addPlayers(players []protocol.Member, belongs func(sim.Team) bool) {
	rank := 0
	for _, m := range players {
		if !belongs(m.Team) {
			continue
		}
		rank++
		r := s.rowOf(m, rank)
		r.rank = strconv.Itoa(rank)
		for i := range r.values {
			r.values[i] = fmt.Sprint(m.Columns[i])
		}
		s.rows = append(s.rows, r)
	}
}

func (s *scoreboard) rowOf(m protocol.Member, priority int) row {
	r := row{name: protocol.Plain(m.Name, protocol.MaxNameLength), values: make([]string, len(s.columns)), own: m.Seat == s.seat, bot: m.Bot}
	if m.Bot { // Its row has a mark that says so.
		r.name = strings.TrimPrefix(r.name, "Bot ")
	}
	if !r.own {
		r.priority = priority
	}
	return r
}

// bestRows returns the rows that fit the board: every team's heading, the player's own, and the best of each team.
func (s *scoreboard) bestRows() (best []row) {
	room := boardRows
	if len(s.mode.Teams) > 0 {
		room = teamBoardRows
	}
	order := make([]int, len(s.rows))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(s.rows[a].priority, s.rows[b].priority) })
	for _, i := range slices.Sorted(slices.Values(order[:min(len(order), room)])) {
		best = append(best, s.rows[i])
	}
	return best
}

// describeStanding compares the player with their best rival, where each player is a side of their own.
func (s *scoreboard) describeStanding(ranked []protocol.Member) string {
	if !s.mode.SidesCompete() || len(s.mode.Teams) > 0 {
		return ""
	}
	var parts []string
	if i := slices.IndexFunc(ranked, func(m protocol.Member) bool { return m.Seat == s.seat }); i >= 0 {
		parts = append(parts, fmt.Sprintf("You: %d", ranked[i].Columns[0]))
	}
	if i := slices.IndexFunc(ranked, func(m protocol.Member) bool { return m.Seat != s.seat }); i >= 0 {
		parts = append(parts, fmt.Sprintf("%s: %d", protocol.Plain(ranked[i].Name, protocol.MaxNameLength), ranked[i].Columns[0]))
	}
	if s.goal > 0 {
		parts = append(parts, fmt.Sprintf("first to %d", s.goal))
	}
	return strings.Join(parts, "   ·   ")
}
