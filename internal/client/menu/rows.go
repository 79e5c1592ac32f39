package menu

import (
	"strconv"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/scene"
)

// These sizes of a ranking are in canvas units.
const (
	rankingRowHeight = 30
	rankWidth        = 40
	rowValueWidth    = 110
)

// Row is a line of a ranking. It cannot be selected.
type Row struct {
	Rank        int
	Name, Value string
	Note        string // optional; it stands before the value
	Marked      bool   // whether it stands out
}

// RowsHeight returns the canvas units that a ranking takes, with the gap below it.
func RowsHeight(rows []Row) float32 {
	if len(rows) == 0 {
		return 0
	}
	return float32(len(rows))*rankingRowHeight + padding
}

// DrawRows draws a ranking from its top left corner.
func DrawRows(c *scene.Canvas, rows []Row, at scene.Point, width float32) {
	for i, row := range rows {
		top := at.Y + float32(i)*rankingRowHeight
		y := top + rankingRowHeight/2
		style := scene.Style{Font: assets.Body, Size: 20, Colour: colour.White}
		if row.Marked {
			style.Font = assets.Bold
			style.Colour = colour.Cyan
		}
		noteEnd := at.X + width - rowValueWidth
		noteStart := noteEnd - noteStyle.Width(row.Note)
		c.Fill(scene.Rect{X: at.X, Y: top + rankingRowHeight - 1, W: width, H: 1}, colour.White.Fade(0.12))
		c.Text(strconv.Itoa(row.Rank), at.X, y, style)
		c.Text(Fitted(row.Name, style, noteStart-at.X-rankWidth-padding), at.X+rankWidth, y, style)
		c.Text(row.Note, noteStart, y, noteStyle)
		style.Align = scene.Right
		c.Text(row.Value, at.X+width, y, style)
	}
}
