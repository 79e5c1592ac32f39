package console

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/scene"
)

const prompt = "> "

// In canvas units, but for the shares.
const (
	heightShare   = 0.62 // of the screen
	margin        = 20
	textSize      = 14
	minTextPixels = 11
	lineSpacing   = 1.25 // times the size of the text
	inputHeight   = 32
	edgeHeight    = 3
	tabHeight     = 26
	keyboardWidth = 560
)

// In seconds.
const (
	dropSeconds = 0.14
	blinkPeriod = 1
)

var inks = [...]colour.RGBA{Output: colour.Mist, Echo: colour.White, Problem: colour.Amber}

// monoStyle returns the console's type, whose characters are a whole number of pixels wide, and so all equally sharp.
func monoStyle(c *scene.Canvas) scene.Style {
	ems := assets.Mono.Advance('0')
	pixels := float32(int(max(textSize*c.Scale, minTextPixels)*ems + 0.5))
	return scene.Style{Font: assets.Mono, Size: pixels / ems / c.Scale, Colour: colour.White}
}

// Status is what the console says on its lower edge.
type Status struct {
	Device   input.Device
	Unranked bool // whether the match is out of the records
}

// Draw moves the console by some real seconds, and draws what shows of it.
func (c *Console) Draw(canvas *scene.Canvas, seconds float32, status Status) {
	goal := float32(0)
	if c.Open {
		goal = 1
	}
	c.dropped = geom.Approach(c.dropped, goal, seconds/dropSeconds)
	if c.dropped == 0 {
		return
	}
	c.blink += seconds
	height := heightShare * canvas.H
	hidden := (1 - c.dropped) * (1 - c.dropped)
	bottom := height - hidden*(height+tabHeight)
	style := monoStyle(canvas)
	top := colour.Ink
	foot := colour.Ink.Mix(colour.Slate, 0.12).Fade(0.97)
	canvas.Quad([4]scene.Point{{}, {X: canvas.W}, {X: canvas.W, Y: max(0, bottom)}, {Y: max(0, bottom)}}, [4]colour.RGBA{top, top, foot, foot})
	field := scene.Rect{Y: bottom - inputHeight, W: canvas.W, H: inputHeight}
	c.drawLog(canvas, scene.Rect{X: margin, Y: bottom - height + 6, W: canvas.W - 2*margin, H: height - inputHeight - 12}, style)
	c.drawLine(canvas, field, style)
	drawEdge(canvas, bottom, status)
	if c.Open && status.Device != input.Keyboard {
		c.drawKeyboard(canvas, bottom+tabHeight+4)
	}
}

func (c *Console) drawLog(canvas *scene.Canvas, in scene.Rect, style scene.Style) {
	pitch := lineSpacing * style.Size
	c.rewrap(int(in.W / style.Width("0")))
	c.visible = int(in.H / pitch)
	c.scroll = max(0, min(c.scroll, len(c.rows)-c.visible))
	end := len(c.rows) - c.scroll
	shown := c.rows[max(0, end-c.visible):end]
	for i, row := range shown {
		style.Colour = inks[row.kind]
		canvas.Text(row.text, in.X, in.Y+in.H-(float32(len(shown)-i)-0.5)*pitch, style)
	}
	if len(c.rows) > c.visible {
		const width, minThumb = 4, 16
		track := scene.Rect{X: in.X + in.W + margin/2 - width/2, Y: in.Y, W: width, H: in.H}
		thumb := track
		thumb.H = max(minThumb, track.H*float32(c.visible)/float32(len(c.rows)))
		thumb.Y += (track.H - thumb.H) * (1 - float32(c.scroll)/float32(len(c.rows)-c.visible))
		canvas.Fill(track, colour.White.Fade(0.08))
		canvas.Fill(thumb, colour.Cyan)
	}
}

// rewrap brings the rows up to date. A reader who has scrolled back keeps their place as lines are added.
func (c *Console) rewrap(columns int) {
	if columns == c.columns && c.rowsOf == c.log.added {
		return
	}
	before := len(c.rows)
	c.rows = c.log.wrapped(columns)
	if c.scroll > 0 {
		c.scroll += len(c.rows) - before
	}
	c.columns = columns
	c.rowsOf = c.log.added
}

// drawLine draws as much of the line as fits, around its cursor.
func (c *Console) drawLine(canvas *scene.Canvas, field scene.Rect, style scene.Style) {
	canvas.Fill(field, colour.White.Fade(0.07))
	y := field.Y + field.H/2
	x := margin + style.Width(prompt)
	room := c.columns - len(prompt) - 1
	first := max(0, c.line.cursor-room)
	canvas.Text(string(c.line.text[first:min(first+room, len(c.line.text))]), x, y, style)
	if int(2*c.blink/blinkPeriod)%2 == 0 {
		x += style.Width(string(c.line.text[first:c.line.cursor]))
		canvas.Fill(scene.Rect{X: x - 1, Y: y - 0.6*style.Size, W: 2, H: 1.2 * style.Size}, colour.Cyan)
	}
	style.Colour = colour.Cyan
	canvas.Text(prompt, margin, y, style)
}

// drawEdge draws the lower edge, from which hang the title, the keys and the state of the records.
func drawEdge(canvas *scene.Canvas, y float32, status Status) {
	const padding = 14
	title := scene.Style{Font: assets.Display, Size: 16, Colour: colour.Ink, Spacing: 0.06}
	note := scene.Style{Font: assets.Body, Size: 16, Colour: colour.Mist}
	x := float32(margin)
	tab := func(text string, style scene.Style, fill colour.RGBA) {
		width := style.Width(text) + 2*padding
		canvas.Slant(scene.Rect{X: x, Y: y, W: width, H: tabHeight}, fill)
		canvas.Text(text, x+padding, y+(tabHeight+edgeHeight)/2, style)
		x += width
	}
	tab("CONSOLE", title, colour.Cyan)
	tab(keyHints(status.Device), note, colour.Panel)
	if status.Unranked {
		tab("NOT RANKED", title, colour.Amber)
	}
	canvas.Fill(scene.Rect{Y: y, W: canvas.W, H: edgeHeight}, colour.Cyan)
}

func keyHints(device input.Device) string {
	if device == input.Gamepad {
		return "Start runs    Y completes    LB, RB recall    LT, RT scroll    B closes"
	}
	return "Tab completes    ↑ ↓ recall    Page up scrolls    Esc closes"
}

func (c *Console) drawKeyboard(canvas *scene.Canvas, y float32) {
	const padding = 2
	at := scene.Point{X: (canvas.W - keyboardWidth) / 2, Y: min(y, canvas.H-menu.KeyboardHeight-padding)}
	canvas.Fill(scene.Rect{X: at.X - padding, Y: at.Y - padding, W: keyboardWidth + 2*padding, H: menu.KeyboardHeight + 2*padding}, colour.Ink)
	c.keyboard.Draw(canvas, at, keyboardWidth)
}
