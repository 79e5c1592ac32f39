package states

import (
	"cmp"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// In canvas units.
const (
	minBoardWidth  = 600
	boardHead      = 116
	boardRow       = 27
	boardInset     = 24
	minBoardColumn = 86
	maxBoardColumn = 120
	boardColumnGap = 12
	rankRoom       = 44
	minNameRoom    = 230
	botRoom        = 44 // after a bot's name
	standingHeight = 28
)

// The menu's page has room for the first few columns beside the names.
const (
	pageColumns     = 4
	pageHeadingRoom = 88 // canvas units
)

var (
	rowStyle     = scene.Style{Font: assets.Bold, Size: 18, Colour: colour.White}
	headingStyle = scene.Style{Font: assets.Bold, Size: 16, Colour: colour.Mist, Align: scene.Right}
	teamStyle    = scene.Style{Font: assets.Display, Size: 20, Colour: colour.White}
)

// column is the heading of one of the mode's columns.
type column struct {
	title string
	width float32
}

func columnsOf(mode *sim.ModeRules) (columns []column) {
	for _, c := range mode.Columns {
		title := menu.Fitted(strings.ToUpper(c.Title), headingStyle, maxBoardColumn-boardColumnGap)
		columns = append(columns, column{title, max(minBoardColumn, headingStyle.Width(title)+boardColumnGap)})
	}
	return columns
}

// drawStanding draws the player's standing at the top edge, if the mode has one.
func (s *scoreboard) drawStanding(c *scene.Canvas) {
	style := subline
	style.Colour = colour.White
	strip(c, 0, standingHeight, s.standing, style)
}

// draw shows the board under a title and a line of text.
func (s *scoreboard) draw(c *scene.Canvas, title, text string) {
	var columnsWidth float32
	for _, column := range s.columns {
		columnsWidth += column.width
	}
	plate := scene.Rect{W: max(minBoardWidth, 2*boardInset+rankRoom+minNameRoom+columnsWidth), H: boardHead + float32(len(s.shown))*boardRow + 16}
	plate.X = (c.W - plate.W) / 2
	plate.Y = max(standingHeight, (c.H-plate.H)/2-60)
	room := plate.W - 2*boardInset
	c.Panel(plate, colour.Panel)
	c.Text(menu.Fitted(title, headline, room), c.W/2, plate.Y+34, headline)
	c.Text(menu.Fitted(text, subline, room), c.W/2, plate.Y+68, subline)

	line := scene.Rect{X: plate.X, Y: plate.Y + boardHead, W: plate.W, H: boardRow}
	count := headingStyle
	count.Align = scene.Left
	c.Text(s.count, line.X+boardInset, line.Y-14, count)
	right := line.X + line.W - boardInset - columnsWidth
	for _, column := range s.columns {
		right += column.width
		c.Text(column.title, right, line.Y-14, headingStyle)
	}
	for _, r := range s.shown {
		if r.team != 0 {
			drawTeamRow(c, line, r)
		} else {
			s.drawMemberRow(c, line, r, columnsWidth)
		}
		line.Y += boardRow
	}
}

func drawTeamRow(c *scene.Canvas, line scene.Rect, r row) {
	const barWidth, scoreGap, scoreRoom = 8, 16, 140
	c.Gradient(line, r.team.Fade(0.5), r.team.Fade(0.06))
	c.Fill(scene.Rect{X: line.X, Y: line.Y, W: barWidth, H: line.H}, r.team)
	name := menu.Fitted(r.name, teamStyle, line.W-2*boardInset-scoreRoom)
	middle := line.Y + line.H/2
	c.Text(name, line.X+boardInset, middle, teamStyle)
	c.Text(r.values[0], line.X+boardInset+teamStyle.Width(name)+scoreGap, middle, teamStyle)
}

func (s *scoreboard) drawMemberRow(c *scene.Canvas, line scene.Rect, r row, columnsWidth float32) {
	style := rowStyle
	if r.own {
		style.Colour = colour.Cyan
		c.Fill(line, colour.White.Fade(0.12))
	}
	left, middle := line.X+boardInset, line.Y+line.H/2
	right := line.X + line.W - boardInset - columnsWidth
	c.Text(r.rank, left, middle, style)
	left += rankRoom
	room := right - left
	if r.bot {
		room -= botRoom
	}
	name := menu.Fitted(r.name, style, room)
	c.Text(name, left, middle, style)
	if r.bot {
		c.Text("BOT", left+style.Width(name)+botRoom, middle, headingStyle)
	}
	style.Align = scene.Right
	for i, value := range r.values {
		right += s.columns[i].width
		c.Text(value, right, middle, style.Fit(value, s.columns[i].width-2))
	}
}

// page returns the whole roster as a list that scrolls, and that keeps up to date.
func (s *scoreboard) page(text string) *menu.Page {
	s.listed = &menu.Page{Title: "Scores", Text: text}
	s.list()
	s.listed.Select(max(0, slices.IndexFunc(s.rows, func(r row) bool { return r.own })))
	return s.listed
}

func (s *scoreboard) list() {
	if s.listed == nil {
		return
	}
	s.listed.Columns = nil
	for _, column := range s.columns[:min(len(s.columns), pageColumns)] {
		s.listed.Columns = append(s.listed.Columns, menu.Fitted(column.title, headingStyle, pageHeadingRoom))
	}
	items := s.listed.Items[:0]
	for _, r := range s.rows {
		items = append(items, r.item())
	}
	if len(items) == 0 {
		items = append(items, menu.Item{Label: "Nobody yet"})
	}
	s.listed.Items = items
}

func (r row) item() menu.Item {
	if r.team != 0 {
		return menu.Item{Label: r.name + "   " + r.values[0], Shortened: true}
	}
	label := cmp.Or(r.rank, "–") + "   " + r.name
	if r.bot {
		label += " (bot)"
	}
	values := r.values[:min(len(r.values), pageColumns)]
	if r.rank == "" { // A spectator has a word in the last column.
		values = r.values[len(r.values)-1:]
	}
	return menu.Item{Label: label, Shortened: true, Marked: r.own, Values: func() []string { return values }}
}
