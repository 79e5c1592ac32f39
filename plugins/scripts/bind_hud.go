package scripts

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/described"
	"github.com/flinch-game/flinch/scene"
)

const (
	drawSteps  = 50 // that a call which draws costs
	maxWidgets = 16
	maxPips    = 32
)

// In canvas units.
const (
	canvasWidth, canvasHeight          = 960, 600 // the least that any window has
	maxCoordinate                      = 4000
	minTextSize, maxTextSize           = 8, 96
	minReadoutHeight, maxReadoutHeight = 20, 80
	maxLineWidth                       = 32
	gaugeHeight                        = 5
)

var (
	fonts      = map[string]assets.Font{"body": assets.Body, "bold": assets.Bold, "display": assets.Display, "mono": assets.Mono}
	alignments = map[string]float32{"left": scene.Left, "centre": scene.Centre, "right": scene.Right}
)

func hudBindings() []binding {
	return []binding{
		bind(about{name: "widget", when: loading, limit: maxWidgets, declares: true, required: 1,
			doc: "Adds a part to the HUD, and calls `draw()` for each frame of play, unless `visible()` is false. The screen is at least 960 by 600 units. The functions below measure from the widget's top left corner, and by default they fill it.",
		}, declareWidget, widgetArgs{Corner: plugins.BottomLeft, W: 190, H: 30}),
		inWidget("draw_readout", 1,
			"Draws a large figure with a caption, as the health is shown. With `share`, from 0 to 1, it has a gauge in the colour `fill`. `alert` puts the caption on a tag of that colour.",
			drawReadout, readoutArgs{Colour: colour.White, Fill: colour.Cyan}),
		inWidget("draw_text", 1,
			"Writes one line, or a number rounded to a whole one. `y` is its middle, and `align` says whether `x` is its \"left\", \"centre\" or \"right\". Without `x`, it stands on the widget's outer side and shrinks to fit. `size` is from 8 to 96, and `font` is \"body\", \"bold\", \"display\" or \"mono\".",
			drawText, textArgs{Colour: colour.White, Size: 18, Font: "bold"}),
		inWidget("draw_tag", 1,
			"Writes one line likewise, on a slanted plate of the colour `fill`.",
			drawTag, tagArgs{textArgs{Colour: colour.Ink, Size: 16, Font: "bold"}, colour.Amber}),
		inWidget("draw_gauge", 1,
			"Draws a bar, of which a share from 0 to 1 is filled, by default along the widget's lower edge. `pips` divides it into up to 32 parts.",
			drawGauge, gaugeArgs{boxArgs: boxArgs{Colour: colour.Cyan}}),
		inWidget("draw_panel", 0, "Draws a dark background with two corners cut off.",
			boxPainter((*scene.Canvas).Panel), boxArgs{Colour: colour.Panel}),
		inWidget("draw_fill", 0, "Draws a rectangle.",
			boxPainter((*scene.Canvas).Fill), boxArgs{Colour: colour.White}),
		inWidget("draw_line", 4, "Draws a line with a dark edge, up to 32 units wide.",
			drawLine, lineArgs{Colour: colour.White, Width: 2}),
	}
}

type widgetArgs struct {
	Draw    starlark.Callable
	Corner  plugins.Corner
	W, H    float32
	Visible starlark.Callable
}

// widgetRoom is where the widget that is drawing lies on the canvas.
type widgetRoom struct {
	scene.Rect
	corner plugins.Corner
}

func declareWidget(m *mod, a widgetArgs) (none, error) {
	if a.W < 0 || a.H < 0 || a.W > canvasWidth || a.H > canvasHeight {
		return nil, fmt.Errorf("w must be from 0 to %d, and h from 0 to %d", canvasWidth, canvasHeight)
	}
	draw, err := m.addSlot(a.Draw, 0)
	var visible slot
	if err == nil && a.Visible != nil {
		visible, err = m.addSlot(a.Visible, 0)
	}
	widget := plugins.Widget{Corner: a.Corner, W: a.W, H: a.H}
	widget.Visible = func(f *plugins.Frame) bool {
		if f.Player == 0 || m.isOff(f.Now) {
			return false
		}
		if a.Visible == nil {
			return true
		}
		result := m.call(inFrame(f), m.function(visible))
		return result != nil && bool(result.Truth())
	}
	widget.Draw = func(f *plugins.Frame, in scene.Rect) {
		m.display.widget = &widgetRoom{in, a.Corner}
		m.call(inFrame(f), m.function(draw))
		m.display.widget = nil
	}
	m.addToPlugin(func(p *plugins.Plugin) { p.Widgets = append(p.Widgets, widget) })
	return nil, err
}

// inWidget binds a function that draws a part of a widget.
func inWidget[A any](name string, required int, doc string, draw func(*mod, *widgetRoom, A) error, defaults A) binding {
	return bind(about{name: name, doc: doc, when: presenting, required: required, steps: drawSteps}, func(m *mod, a A) (none, error) {
		if m.display.widget == nil {
			return nil, errors.New("call it in a function that is given to widget as draw")
		}
		if !m.admit(m.frame, markQuota, 1) {
			return nil, nil
		}
		return nil, draw(m, m.display.widget, a)
	}, defaults)
}

// point converts a widget's coordinates to the canvas's.
func (r *widgetRoom) point(x, y float32) scene.Point {
	return scene.Point{X: r.X + geom.Clamp(x, -maxCoordinate, maxCoordinate), Y: r.Y + geom.Clamp(y, -maxCoordinate, maxCoordinate)}
}

// box is a rectangle in a widget. By default it reaches to the widget's right and lower edges.
type box struct{ X, Y, W, H *float32 }

func (r *widgetRoom) rect(b box) scene.Rect {
	x, y := valueOr(b.X, 0), valueOr(b.Y, 0)
	corner := r.point(x, y)
	return scene.Rect{
		X: corner.X, Y: corner.Y,
		W: geom.Clamp(valueOr(b.W, r.W-x), 0, maxCoordinate), H: geom.Clamp(valueOr(b.H, r.H-y), 0, maxCoordinate),
	}
}

func valueOr[T any](optional *T, otherwise T) T {
	if optional == nil {
		return otherwise
	}
	return *optional
}

// admitFill is admit for a shape, which counts for no more than the screen.
func (m *mod) admitFill(w, h float32) bool {
	return w > 0 && h > 0 && m.admit(m.frame, fillQuota, min(w*h, canvasWidth*canvasHeight))
}

// admitText is admit for a text. Each new word is rasterised, at a cost that goes with its area.
func (m *mod) admitText(f *plugins.Frame, text string, size float32) bool {
	return text != "" && m.admit(f, textQuota, float32(utf8.RuneCountInString(text))*size*size)
}

type boxArgs struct {
	box
	Colour colour.RGBA
}

func boxPainter(paint func(*scene.Canvas, scene.Rect, colour.RGBA)) func(*mod, *widgetRoom, boxArgs) error {
	return func(m *mod, room *widgetRoom, a boxArgs) error {
		if r := room.rect(a.box); m.admitFill(r.W, r.H) {
			paint(&m.frame.Scene.Canvas, r, a.Colour)
		}
		return nil
	}
}

type gaugeArgs struct {
	Share float32
	boxArgs
	Pips uint8
}

func drawGauge(m *mod, room *widgetRoom, a gaugeArgs) error {
	height := valueOr(a.H, gaugeHeight)
	track := room.rect(box{X: a.X, Y: new(valueOr(a.Y, room.H-height)), W: a.W, H: &height})
	switch c := &m.frame.Scene.Canvas; {
	case a.Pips > maxPips:
		return fmt.Errorf("pips must be %d at most", maxPips)
	case !m.admitFill(track.W, track.H):
	case a.Pips == 0:
		c.Gauge(track, a.Share, a.Colour)
	case m.admit(m.frame, markQuota, float32(a.Pips)):
		c.Pips(track, int(a.Pips), a.Share*float32(a.Pips), a.Colour)
	}
	return nil
}

type lineArgs struct {
	X1, Y1, X2, Y2 float32
	Colour         colour.RGBA
	Width          float32
}

func drawLine(m *mod, room *widgetRoom, a lineArgs) error {
	from, to := room.point(a.X1, a.Y1), room.point(a.X2, a.Y2)
	width := min(a.Width, maxLineWidth)
	if m.admitFill(geom.V(to.X-from.X, to.Y-from.Y, 0).Len(), width) {
		m.frame.Scene.Canvas.Stroke(from, to, width, a.Colour)
	}
	return nil
}

// textOf returns what is shown for a text or a number.
func textOf(v starlark.Value) (string, error) {
	if text, ok := v.(starlark.String); ok {
		return oneLine(string(text)), nil
	}
	number, ok := starlark.AsFloat(v)
	if !ok {
		return "", fmt.Errorf("got %s, want text or a number", v.Type())
	}
	return oneLine(strconv.FormatFloat(math.Round(number)+0, 'f', 0, 64)), nil // Adding 0 turns -0 into 0.
}

type readoutArgs struct {
	Figure              starlark.Value
	Caption             string
	Share               *float32
	Unit                string
	Colour, Fill, Alert colour.RGBA
	box
}

func drawReadout(m *mod, room *widgetRoom, a readoutArgs) error {
	figure, err := textOf(a.Figure)
	if err != nil {
		return err
	}
	in := room.rect(a.box)
	in.H = float32(int(geom.Clamp(in.H, minReadoutHeight, maxReadoutHeight)))
	readout := scene.Readout{Figure: figure, Caption: strings.ToUpper(oneLine(a.Caption)), Colour: a.Colour, Alert: a.Alert}
	if a.Unit != "" {
		readout.Unit = " " + oneLine(a.Unit)
	}
	if !m.admitText(m.frame, readout.Figure+readout.Unit+readout.Caption, in.H) {
		return nil
	}
	c := &m.frame.Scene.Canvas
	track := c.Readout(in, readout)
	if a.Share != nil {
		c.Gauge(track, *a.Share, a.Fill)
	}
	return nil
}

type textArgs struct {
	Text        starlark.Value
	X, Y        *float32
	Colour      colour.RGBA
	Size        float32
	Align, Font string
}

type tagArgs struct {
	textArgs
	Fill colour.RGBA
}

func drawText(m *mod, room *widgetRoom, a textArgs) error {
	text, at, style, err := room.layOutText(a)
	if err == nil && m.admitText(m.frame, text, style.Size) {
		m.frame.Scene.Canvas.Text(text, at.X, at.Y, style)
	}
	return err
}

func drawTag(m *mod, room *widgetRoom, a tagArgs) error {
	text, at, style, err := room.layOutText(a.textArgs)
	if err == nil && m.admitText(m.frame, text, style.Size) {
		m.frame.Scene.Canvas.Tag(text, at.X, at.Y, style, a.Fill)
	}
	return err
}

// layOutText fills in the defaults of a line of text. Its size is whole, as each size has glyphs of its own.
func (r *widgetRoom) layOutText(a textArgs) (text string, at scene.Point, style scene.Style, err error) {
	style = scene.Style{Size: float32(int(geom.Clamp(a.Size, minTextSize, maxTextSize))), Colour: a.Colour, Shadow: true}
	text, err = textOf(a.Text)
	if err == nil {
		style.Font, err = choose("font", a.Font, fonts)
	}
	if err == nil && a.Align != "" {
		style.Align, err = choose("alignment", a.Align, alignments)
	}
	if a.X == nil && a.Align == "" {
		style.Align = r.outerSide()
	}
	if a.X == nil && r.W > 0 {
		style.Size = max(minTextSize, style.Fit(text, r.W).Size)
	}
	return text, r.point(valueOr(a.X, style.Align*r.W), valueOr(a.Y, r.H/2)), style, err
}

// outerSide returns the alignment with the nearer edge of the screen.
func (r *widgetRoom) outerSide() float32 {
	switch r.corner {
	case plugins.TopRight, plugins.BottomRight:
		return scene.Right
	case plugins.Middle:
		return scene.Centre
	default:
		return scene.Left
	}
}

// choose returns what a word stands for. The noun is for the error.
func choose[T any](noun, word string, choices map[string]T) (T, error) {
	chosen, ok := choices[word]
	if !ok {
		return chosen, described.Unknown(noun, word, slices.Collect(maps.Keys(choices)))
	}
	return chosen, nil
}
