package menu

import (
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/gfx/icon"
	"github.com/flinch-game/flinch/scene"
)

// These sizes are in canvas units.
const (
	margin           = 64
	narrowWidth      = 340
	wideWidth        = 620 // for a page whose entries have values
	rowHeight        = 40
	lineHeight       = 26
	columnWidth      = 170
	tightColumnWidth = 90
	padding          = 16
	footer           = 70
	noteWidth        = 490
	noteHeight       = 22
	figureGap        = 32
	logoHeight       = 76

	minThumbHeight = 24 // of the scroll bar
)

const deepCyan colour.RGBA = 0x0a84b4ff // shows on white

var (
	bodyStyle     = scene.Style{Font: assets.Body, Size: 18, Colour: colour.Mist}
	noteStyle     = scene.Style{Font: assets.Body, Size: 16, Colour: colour.Mist}
	figureValue   = scene.Style{Font: assets.Display, Size: 38, Colour: colour.Cyan}
	figureCaption = scene.Style{Font: assets.Bold, Size: 16, Colour: colour.Mist}
)

// layout is where a page's parts lie.
type layout struct {
	title              scene.Style
	lines, notes       []string
	titleY, textY      float32
	figuresY, rowsY    float32
	listY, width, edge float32
	column             float32
	rows               int // that fit
}

func layOut(p *Page, c *scene.Canvas) layout {
	l := layout{title: scene.Style{Font: assets.Display, Size: 46, Colour: colour.White}, width: narrowWidth, column: columnWidth}
	switch {
	case p.Banner:
		l.title.Size = logoHeight + 20
	case p.Medals != nil:
		l.width = besideMedalsWidth
	case p.Field != nil || p.Rows != nil || slices.ContainsFunc(p.Items, func(i Item) bool { return i.Values != nil || i.Shortened }):
		l.width = wideWidth
	}
	figures := float32(-figureGap)
	for _, figure := range p.Figures {
		figures += figure.width() + figureGap
	}
	l.edge = margin + max(l.width, 400, l.title.Width(p.Title), figures)
	if p.Medals != nil {
		l.edge = max(l.edge, l.medalsX()+medalCardWidth)
	}
	if p.Note != "" {
		l.notes = noteStyle.Wrap(p.Note, noteWidth)
	}
	if p.NoteLines > 0 {
		l.notes = inLines(noteStyle.Wrap(p.Note, l.width), p.NoteLines, l.width)
	}
	note := float32(len(l.notes))*noteHeight + min(float32(len(l.notes)), 1)*padding
	for paragraph := range strings.SplitSeq(p.Text, "\n") {
		l.lines = append(l.lines, bodyStyle.Wrap(paragraph, l.edge-margin)...)
	}
	l.textY = l.title.Size + 20
	l.figuresY = l.textY + float32(len(l.lines))*lineHeight + min(float32(len(l.lines)), 1)*18
	if slices.ContainsFunc(p.Figures, func(f Figure) bool { return f.Badge != "" }) {
		l.figuresY += lineHeight
	}
	l.listY = l.figuresY + min(float32(len(p.Figures)), 1)*96
	l.rowsY = l.listY
	l.listY += RowsHeight(p.Rows)
	if p.Columns != nil {
		l.listY += lineHeight
		l.column = tightColumnWidth
	}
	l.rows = max(1, min(len(p.Items), int((c.H-footer-36-l.listY-note)/rowHeight)))
	if p.Field != nil {
		l.rows = 1 + boardRows
	}

	top := (c.H - footer + 24 - l.listY - note - float32(l.rows)*rowHeight) / 2
	l.titleY = top + l.title.Size/2
	l.textY = top + l.textY
	l.figuresY = top + l.figuresY
	l.rowsY = top + l.rowsY
	l.listY = top + l.listY
	return l
}

// inLines pads a note's lines to a count, or cuts them short.
func inLines(lines []string, count int, width float32) []string {
	if len(lines) <= count {
		return append(lines, make([]string, count-len(lines))...)
	}
	return append(lines[:count-1], Fitted(strings.Join(lines[count-1:], " "), noteStyle, width))
}

func (l layout) medalsX() float32 { return margin + l.width + medalCardGap }

func (l layout) row(n int) scene.Rect {
	return scene.Rect{X: margin - padding, Y: l.listY + float32(n)*rowHeight, W: l.width + padding, H: rowHeight}
}

// columnEnd returns the right edge of column i, out of the given number of value columns.
func (l layout) columnEnd(i, of int) float32 {
	return margin + l.width - padding - l.column*float32(of-1-i)
}

func (l layout) track(n int) scene.Rect {
	row := l.row(n)
	return scene.Rect{X: row.X + row.W - 290, Y: row.Y + rowHeight/2 - 3, W: 200, H: 6}
}

func (l layout) scrollBar() scene.Rect {
	return scene.Rect{X: margin + l.width + 10, Y: l.listY, W: 4, H: float32(l.rows) * rowHeight}
}

// DrawShade darkens the world behind a page, whose right edge is given.
func DrawShade(c *scene.Canvas, edge float32) {
	shade := colour.Ink.Fade(0.84)
	c.Fill(scene.Rect{W: edge - 60, H: c.H}, shade)
	c.Gradient(scene.Rect{X: edge - 60, W: 120, H: c.H}, shade, shade.Fade(0.8))
	c.Gradient(scene.Rect{X: edge + 60, W: 240, H: c.H}, shade.Fade(0.8), shade.Fade(0))
}

// Draw shows the menu over the left of the world, with prompts for a device.
func (m *Menu) Draw(c *scene.Canvas, device input.Device) {
	p := m.Page()
	l := layOut(p, c)
	DrawShade(c, l.edge)

	if p.Heading != "" {
		c.Text(p.Heading, margin, l.titleY-l.title.Size*0.85, scene.Style{Font: assets.Bold, Size: 16, Colour: colour.Cyan})
	}
	if p.Banner {
		icon.DrawLogo(c, scene.Point{X: margin, Y: l.titleY - logoHeight/2}, logoHeight)
	} else {
		c.Text(p.Title, margin, l.titleY, l.title)
	}
	for i, line := range l.lines {
		c.Text(line, margin, l.textY+(float32(i)+0.3)*lineHeight, bodyStyle)
	}
	x := float32(margin)
	for _, figure := range p.Figures {
		figure.draw(c, x, l.figuresY)
		x += figure.width() + figureGap
	}
	DrawRows(c, p.Rows, scene.Point{X: margin, Y: l.rowsY}, l.width)
	for i, line := range l.notes {
		c.Text(line, margin, l.row(l.rows).Y+padding+(float32(i)+0.5)*noteHeight, noteStyle)
	}
	if p.Medals != nil {
		p.Medals.draw(c, l.medalsX(), l.listY)
	}
	for i, heading := range p.Columns {
		c.Text(heading, l.columnEnd(i, len(p.Columns)), l.listY-lineHeight/2, scene.Style{Font: assets.Bold, Size: 16, Colour: colour.Mist, Align: scene.Right})
	}
	if p.Field != nil {
		p.Field.Draw(c, scene.Rect{X: margin, Y: l.listY, W: l.width, H: rowHeight})
		p.Field.board.shown = device != input.Keyboard
		if p.Field.board.shown {
			p.Field.board.Draw(c, scene.Point{X: margin, Y: l.listY + rowHeight + 12}, l.width)
		}
	}
	for row := range min(l.rows, len(p.Items)-p.top) {
		p.Items[p.top+row].draw(c, l, row, p.top+row == p.selected, m.progress)
	}
	if l.rows < len(p.Items) {
		bar := l.scrollBar()
		c.Fill(bar, colour.White.Fade(0.15))
		thumb := bar
		thumb.H = max(minThumbHeight, bar.H*float32(l.rows)/float32(len(p.Items)))
		thumb.Y += (bar.H - thumb.H) * float32(p.top) / float32(len(p.Items)-l.rows)
		c.Fill(thumb, colour.Mist)
	}
	m.drawPrompts(c, device, l)
}

func (f Figure) width() float32 {
	return max(figureValue.Width(f.Value), figureCaption.Width(f.Caption), noteStyle.Width(f.Detail))
}

func (f Figure) draw(c *scene.Canvas, x, y float32) {
	c.Text(f.Value, x, y+20, figureValue)
	c.Text(f.Caption, x, y+54, figureCaption)
	if f.Detail != "" {
		c.Text(f.Detail, x, y+74, noteStyle)
	}
	if f.Badge != "" {
		style := scene.Style{Font: assets.Bold, Size: 16, Colour: colour.Ink}
		c.Slant(scene.Rect{X: x, Y: y - 28, W: style.Width(f.Badge) + 16, H: 22}, colour.Cyan)
		c.Text(f.Badge, x+8, y-17, style)
	}
}

func (item Item) draw(c *scene.Canvas, l layout, n int, selected bool, progress float32) {
	row := l.row(n)
	label := colour.White
	value := colour.Mist
	accent := colour.Cyan
	if item.Marked {
		label, value = accent, accent
	}
	if selected {
		label = colour.Ink
		value = colour.Ink
		accent = deepCyan
		c.Slant(row, colour.White)
		if progress > 0 {
			c.Slant(scene.Rect{X: row.X, Y: row.Y, W: row.W * progress, H: row.H}, colour.Cyan)
		}
		c.Slant(scene.Rect{X: row.X - 10, Y: row.Y, W: 6, H: row.H}, colour.Cyan)
	}
	y := row.Y + row.H/2
	labelStyle := scene.Style{Font: assets.Bold, Size: 20, Colour: label}
	labelEnd := margin + l.width
	if item.Values != nil {
		values := item.Values()
		for i, text := range values {
			if selected && item.Adjust != nil && item.Gauge == nil {
				text = "‹  " + text + "  ›"
			}
			style := scene.Style{Font: assets.Body, Size: 18, Colour: value, Align: scene.Right}
			c.Text(text, l.columnEnd(i, len(values)), y, style)
			if text != "" {
				labelEnd = min(labelEnd, l.columnEnd(i, len(values))-style.Width(text))
			}
		}
	}
	if item.Medal != nil && item.Medal() != campaign.NoMedal {
		drawMedal(c, item.Medal(), scene.Point{X: row.X + row.W + 2*medalIconRadius + padding, Y: y}, medalIconRadius, 1)
	}
	text := item.Label
	if item.Shortened {
		text = Fitted(text, labelStyle, labelEnd-margin-padding)
	}
	c.Text(text, margin, y, labelStyle)
	if item.Gauge != nil {
		track := l.track(n)
		c.Fill(track, label.Fade(0.22))
		track.W *= item.Gauge()
		c.Fill(track, accent)
		c.Fill(scene.Rect{X: track.X + track.W - 3, Y: y - 9, W: 6, H: 18}, label)
	}
}

// menuControls names the controls that confirm and go back on a device.
func menuControls(device input.Device) (confirm, back string) {
	if device == input.Gamepad {
		return "A", "B"
	}
	return "Enter", "Esc"
}

// DrawBackPrompt says what Back does, on a screen that has no menu.
func DrawBackPrompt(c *scene.Canvas, device input.Device, does string) {
	_, back := menuControls(device)
	NewPrompts(c).Add(does, back)
}

// DrawConfirmPrompt says what Confirm does, on a screen that has no menu.
func DrawConfirmPrompt(c *scene.Canvas, device input.Device, does string) {
	if device != input.Head { // Head tracking shows its own movements.
		confirm, _ := menuControls(device)
		NewPrompts(c).Add(does, confirm)
	}
}

func (m *Menu) drawPrompts(c *scene.Canvas, device input.Device, l layout) {
	confirm, back := menuControls(device)
	prompts := NewPrompts(c)
	switch p := m.Page(); {
	case device == input.Head: // Head tracking shows its own movements, on every screen.
		return
	case p.Field != nil && device == input.Gamepad:
		prompts.Add("Type", confirm)
		prompts.Add("Delete", "X")
		prompts.Add("Done", "Start")
	case p.Field != nil:
		prompts.Add("Done", confirm)
		prompts.Add("Paste", "Ctrl V")
	case p.selected >= len(p.Items):
	case p.Items[p.selected].Adjust != nil:
		prompts.Add("Change", "← →")
		if p.Items[p.selected].Do != nil {
			prompts.Add("Choose", confirm)
		}
	case p.Items[p.selected].Do != nil:
		prompts.Add("Choose", confirm)
		if l.rows < len(p.Items) {
			prompts.Add("Page", "← →")
		}
	}
	if len(m.pages) > 1 || m.Page().Back != nil {
		prompts.Add("Back", back)
	}
}
