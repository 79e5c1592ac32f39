package states

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/scene"
)

// In canvas units.
const (
	boardWidth  = 600
	boardRow    = 28
	boardColumn = 86
	boardInset  = 24
	nameRoom    = 260
	boardRows   = 10 // the best, of which the last gives way to the player's own
)

var (
	scoreColumns = []string{"KILLS", "DEATHS", "DODGES"}
	rowStyle     = scene.Style{Font: assets.Bold, Size: 18, Colour: colour.White}
	headingStyle = scene.Style{Font: assets.Bold, Size: 16, Colour: colour.Mist, Align: scene.Right}
)

// scoreboard is the ranked list of players. Its text is rebuilt only when the roster changes.
type scoreboard struct {
	roster     []protocol.Member
	rows       []row
	own        int    // the player's row, or -1
	count      string // of the members
	standing   string // in a deathmatch
	winnerText string // who won the deathmatch, even if they have since left
	round      uint8
	listed     *menu.Page
}

type row struct {
	rank, name string
	values     []string
	own        bool
}

func (s *scoreboard) update(members []protocol.Member, round protocol.Round) {
	if round.Number != s.round {
		s.round = round.Number
		s.winnerText = ""
	} else if slices.Equal(s.roster, members) && s.count != "" {
		return
	}
	s.roster = append(s.roster[:0], members...)
	s.rows = s.rows[:0]
	s.own = -1
	ranked := slices.SortedFunc(slices.Values(members), func(a, b protocol.Member) int {
		return cmp.Or(cmp.Compare(min(b.Player, 1), min(a.Player, 1)), cmp.Compare(b.Columns[0], a.Columns[0]), cmp.Compare(a.Columns[1], b.Columns[1]), cmp.Compare(a.Seat, b.Seat))
	})
	players := 0
	for i, m := range ranked {
		r := row{name: protocol.Plain(m.Name, protocol.MaxNameLength), values: []string{"", "", "watching"}, own: m.Seat == round.Seat}
		if m.Player != 0 {
			players++
			r.rank = strconv.Itoa(players)
			r.values = []string{fmt.Sprint(m.Columns[0]), fmt.Sprint(m.Columns[1]), fmt.Sprint(m.Columns[2])}
		}
		s.rows = append(s.rows, r)
		if r.own {
			s.own = i
		}
	}
	s.count = fmt.Sprintf("%d PLAYING", players)
	if len(ranked) > players {
		s.count += fmt.Sprintf(", %d WATCHING", len(ranked)-players)
	}
	if players > 0 && round.Goal > 0 && ranked[0].Columns[0] >= round.Goal && s.winnerText == "" {
		s.winnerText = s.rows[0].name + " wins"
		if s.own == 0 {
			s.winnerText = "You win"
		}
	}
	s.standing = standing(ranked[:players], round)
	s.list()
}

// standing compares the player with their best rival.
func standing(ranked []protocol.Member, round protocol.Round) string {
	var parts []string
	if i := slices.IndexFunc(ranked, func(m protocol.Member) bool { return m.Seat == round.Seat }); i >= 0 {
		parts = append(parts, fmt.Sprintf("You: %d", ranked[i].Columns[0]))
	}
	if i := slices.IndexFunc(ranked, func(m protocol.Member) bool { return m.Seat != round.Seat }); i >= 0 {
		parts = append(parts, fmt.Sprintf("%s: %d", protocol.Plain(ranked[i].Name, protocol.MaxNameLength), ranked[i].Columns[0]))
	}
	if round.Goal > 0 {
		parts = append(parts, fmt.Sprintf("first to %d", round.Goal))
	}
	return strings.Join(parts, "   ·   ")
}

// drawStanding draws the deathmatch standing at the top edge, clear of the notices.
func (s *scoreboard) drawStanding(c *scene.Canvas) {
	style := subline
	style.Colour = colour.White
	strip(c, 0, 28, s.standing, style)
}

// draw shows the leading players, and always the player's own row.
func (s *scoreboard) draw(c *scene.Canvas, title, text string) {
	const head = 116
	shown := min(len(s.rows), boardRows)
	plate := scene.Rect{X: (c.W - boardWidth) / 2, W: boardWidth, H: head + float32(shown)*boardRow + 16}
	plate.Y = max(36, (c.H-plate.H)/2-60)
	c.Panel(plate, colour.Panel)
	c.Text(menu.Fitted(title, headline, boardWidth-2*boardInset), c.W/2, plate.Y+34, headline)
	c.Text(text, c.W/2, plate.Y+68, subline)

	left, y := plate.X+boardInset, plate.Y+head
	columns := func(values []string, y float32, style scene.Style) {
		style.Align = scene.Right
		for i, value := range values {
			c.Text(value, plate.X+plate.W-boardInset-boardColumn*float32(len(values)-1-i), y, style)
		}
	}
	columns(scoreColumns, y-14, headingStyle)
	count := headingStyle
	count.Align = scene.Left
	c.Text(s.count, left, y-14, count)
	for i := range shown {
		r := s.rows[i]
		style := rowStyle
		if i == shown-1 {
			r = s.rows[max(i, s.own)]
		}
		if r.own {
			style.Colour = colour.Cyan
			c.Fill(scene.Rect{X: plate.X, Y: y, W: plate.W, H: boardRow}, colour.White.Fade(0.12))
		}
		c.Text(r.rank, left, y+boardRow/2, style)
		c.Text(menu.Fitted(r.name, style, nameRoom), left+44, y+boardRow/2, style)
		columns(r.values, y+boardRow/2, style)
		y += boardRow
	}
}

// page returns the whole roster as a list that scrolls, and that keeps up to date.
func (s *scoreboard) page(text string) *menu.Page {
	s.listed = &menu.Page{Title: "Scores", Text: text, Columns: scoreColumns}
	s.list()
	s.listed.Select(max(0, s.own))
	return s.listed
}

func (s *scoreboard) list() {
	if s.listed == nil {
		return
	}
	items := s.listed.Items[:0]
	for _, r := range s.rows {
		label := cmp.Or(r.rank, "–") + "   " + menu.Fitted(r.name, rowStyle, nameRoom)
		items = append(items, menu.Item{Label: label, Marked: r.own, Values: func() []string { return r.values }})
	}
	if len(items) == 0 {
		items = append(items, menu.Item{Label: "Nobody yet"})
	}
	s.listed.Items = items
}
