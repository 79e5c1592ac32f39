package lesson

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// The card lies between the health and the ammunition, well below any bolt. In canvas units.
const (
	cardWidest, cardHeight = 500, 100
	cardNarrowest          = 440 // with less room, the host raises the corners
	cornerRoom, margin     = 226, 20
	portraitWidth          = 96
)

// control is a group of actions whose keys a card shows, followed by their purpose.
type control struct {
	actions []string
	purpose string
	whole   string // the prompt to try first, as one stick may cover all the actions
}

var (
	leans  = []string{"lean_left", "lean_right"}
	ducks  = []string{"duck"}
	moving = []control{{[]string{"forward", "left", "back", "right"}, "move", "move"}}
	aiming = []control{{[]string{"look_left", "look_right"}, "aim", "look"}, {actions: []string{"fire"}, purpose: "fire"}}
)

func keys(actions []string, purpose string) []control {
	return []control{{actions: actions, purpose: purpose}}
}

// card is the instructions of a step. While the head is tracked, headTitle and headLine replace the title and the
// controls.
type card struct {
	title               string
	controls            []control
	headTitle, headLine string
	praise              string
}

var cards = [...]card{
	leanLeft: {
		title: "Lean to the left", controls: keys(leans[:1], "hold it down"), praise: "That's it!",
		headTitle: "Lean your head to the left", headLine: "Your real head, shoulders too",
	},
	leanRight: {
		title: "Now to the right", controls: keys(leans[1:], "hold it down"), praise: "Good!",
		headTitle: "Lean your head to the right", headLine: "As if to look round a corner",
	},
	dodgeBolts: {
		title: "Lean when the bolt leaves", controls: keys(leans, "once it has fired"), praise: "You can dodge!",
		headLine: "Head aside, once it has fired",
	},
	duckDown: {
		title: "Duck down", controls: keys(ducks, "hold it down"), praise: "Good. Stand up again",
		headTitle: "Duck your head", headLine: "Sink down in your seat",
	},
	dodgeRows: {
		title: "Duck under the row", controls: keys(ducks, "once it has fired"), praise: "Not a scratch!",
		headLine: "Head down, once it has fired",
	},
	shootBack: {title: "Its shield is down: shoot it", controls: aiming, praise: "Got it!"},
	walk:      {title: "Walk into the ring", controls: moving, praise: "Well done"},
	clearUp:   {title: "Dodge, and shoot back", controls: aiming, praise: "You are ready"},
	over:      {},
}

func (c *coach) drawCard(f *plugins.Frame, _ scene.Rect) {
	canvas := &f.Scene.Canvas
	in := scene.Rect{Y: canvas.H - margin - cardHeight, W: max(cardNarrowest, min(cardWidest, canvas.W-2*cornerRoom)), H: cardHeight}
	in.X = (canvas.W - in.W) / 2
	_, lesson := c.course(f.Now)
	shown, wanted := c.choose(f, lesson)
	if !wanted {
		return
	}
	if shown != c.shown {
		c.shown, c.shownSince = shown, f.Time()
	}
	canvas.Panel(in, colour.Panel)
	c.drawPortrait(f, scene.Rect{X: in.X, Y: in.Y, W: portraitWidth, H: in.H}, lesson)
	words := scene.Rect{X: in.X + portraitWidth + 6, Y: in.Y, W: in.W - portraitWidth - 26, H: in.H}
	c.drawTitle(f, words)
	c.drawControls(f, words)
	if lesson != nil {
		c.drawProgress(f, words, lesson)
	}
	if c.hint.active(f) {
		style := scene.Style{Font: assets.Bold, Size: 20, Colour: colour.Ink, Align: scene.Centre}
		canvas.Tag(c.hint.text, canvas.W/2, in.Y-22, style.Fit(c.hint.text, canvas.W-80), colour.Amber)
	}
}

// choose returns the step whose card is to be shown, if any. Outside a lesson, a drill's card is shown as a reminder.
func (c *coach) choose(f *plugins.Frame, lesson *course) (shown step, wanted bool) {
	switch {
	case f.Watched:
		return over, false
	case lesson != nil:
		return lesson.Step, lesson.Step != over && lesson.Step.suits(f.Moves) && f.Now.Tick() >= lesson.Began
	case sim.VehicleOf(f.Now, f.Player) != 0, sim.Rails.Get(f.Now, f.Player) != nil:
		return over, false
	case !f.Moves.Lean:
		return duckDown, c.hint.active(f)
	case c.attempt.wide && f.Moves.Duck:
		return dodgeRows, c.rows <= rowsToLearn
	case c.hint.text == tooWide:
		return dodgeRows, c.hint.active(f)
	}
	return dodgeBolts, c.hint.active(f)
}

// charge returns how far the teacher's wind-up has come, and whether it is in one.
func (c *coach) charge(f *plugins.Frame) (share float32, windingUp bool) {
	if !c.shown.isDrill() || f.Time() >= c.fires || c.attempt.bolt != 0 {
		return 0, false
	}
	return (f.Time() - c.windsUp) / (c.fires - c.windsUp), true
}

func (c *coach) drawTitle(f *plugins.Frame, in scene.Rect) {
	card, canvas := &cards[c.shown], &f.Scene.Canvas
	text := card.title
	style := scene.Style{Font: assets.Display, Size: 27, Colour: colour.White}
	switch charge, windingUp := c.charge(f); {
	case c.cheer.active(f):
		text = c.cheer.text
		style.Colour = colour.Mint
		style.Size = 31
	case c.attempt.bolt != 0:
		text = c.attempt.prompt(f)
		style.Colour = colour.Amber
		style.Size = 34
	case windingUp:
		text = "Wait for it..."
		if max(geom.Abs(f.Look.Lean), f.Look.Duck) > offCentre {
			text = "Upright, and wait"
		}
		bar := scene.Rect{X: in.X + style.Width(text) + 14, Y: in.Y + 20, H: 8}
		bar.W = in.X + in.W - bar.X
		canvas.Gauge(bar, charge, colour.Amber)
	case card.headTitle != "" && f.Time() < c.trackedUntil:
		text = card.headTitle
	}
	canvas.Text(text, in.X, in.Y+24, style.Fit(text, in.W))
}

func (c *coach) drawControls(f *plugins.Frame, in scene.Rect) {
	card, canvas := &cards[c.shown], &f.Scene.Canvas
	at := scene.Point{X: in.X, Y: in.Y + 61}
	plain := scene.Style{Font: assets.Bold, Size: 18, Colour: colour.Mist}
	if card.headLine != "" && f.Time() < c.trackedUntil {
		canvas.Text(card.headLine, at.X, at.Y, plain.Fit(card.headLine, in.W))
		return
	}
	for _, control := range card.controls {
		if whole := f.Prompt(control.whole); whole != "" {
			at.X += keyCap(canvas, whole, at, false)
		} else {
			for _, action := range control.actions {
				at.X += keyCap(canvas, f.Prompt(action), at, f.Value(action) > 0.5)
			}
		}
		canvas.Text(control.purpose, at.X+2, at.Y, plain)
		at.X += plain.Width(control.purpose) + 16
	}
}

// keyCap draws a key from the middle of its left side, and returns the width that it takes.
func keyCap(c *scene.Canvas, label string, at scene.Point, down bool) float32 {
	const gap = 6
	face := colour.White
	if down {
		face = colour.Cyan
	}
	return c.Tag(label, at.X, at.Y, scene.Style{Font: assets.Bold, Size: 19, Colour: colour.Ink}, face).W + gap
}

// drawProgress draws a bar for each step along the card's foot. That of a drill has a part for each dodge.
func (c *coach) drawProgress(f *plugins.Frame, in scene.Rect, lesson *course) {
	const rise, height = 14, 4
	var parts, filled int
	for s := range over {
		own := max(1, int(steps[s].goal))
		switch p := c.pupils.Get(f.Now, f.Player); {
		case s < lesson.Step || s == lesson.Step && lesson.Passed != 0:
			filled += own
		case s == lesson.Step && p != nil:
			filled += int(p.Done)
		}
		parts += own
	}
	f.Scene.Canvas.Pips(scene.Rect{X: in.X, Y: in.Y + in.H - rise, W: in.W, H: height}, parts, float32(filled), colour.Mint)
}
