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
	cardWidest, cardHeight = 600, 128
	cardNarrowest          = 440 // with less room, the host raises the corners
	cornerRoom, margin     = 260, 20
	portraitWidth          = 116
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
	canvas.Fill(in, colour.Ink.Fade(0.82))
	c.drawPortrait(f, scene.Rect{X: in.X, Y: in.Y + 8, W: portraitWidth, H: in.H - 8}, lesson)
	words := scene.Rect{X: in.X + portraitWidth + 6, Y: in.Y + 8, W: in.W - portraitWidth - 22, H: in.H - 8}
	c.drawTitle(f, words)
	c.drawControls(f, words)
	if lesson != nil {
		c.drawProgress(f, in, lesson)
	}
	if c.hint.active(f) {
		style := fitted(scene.Style{Font: assets.Bold, Size: 22, Colour: colour.Ink, Align: scene.Centre}, c.hint.text, canvas.W-80)
		width := max(in.W, style.Width(c.hint.text)+32)
		canvas.Fill(scene.Rect{X: (canvas.W - width) / 2, Y: in.Y - 46, W: width, H: 40}, colour.Amber)
		canvas.Text(c.hint.text, canvas.W/2, in.Y-26, style)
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
	style := scene.Style{Font: assets.Display, Size: 31, Colour: colour.White}
	switch charge, windingUp := c.charge(f); {
	case c.cheer.active(f):
		text = c.cheer.text
		style.Colour = colour.Mint
		style.Size = 38
	case c.attempt.bolt != 0:
		text = c.attempt.prompt(f)
		style.Colour = colour.Amber
		style.Size = 42
	case windingUp:
		text = "Wait for it..."
		if max(geom.Abs(f.Look.Lean), f.Look.Duck) > offCentre {
			text = "Upright, and wait"
		}
		bar := scene.Rect{X: in.X + style.Width(text) + 14, Y: in.Y + 25, H: 14}
		bar.W = in.X + in.W - bar.X
		canvas.Fill(bar, colour.White.Fade(0.2))
		bar.W *= charge
		canvas.Fill(bar, colour.Amber)
	case card.headTitle != "" && f.Time() < c.trackedUntil:
		text = card.headTitle
	}
	canvas.Text(text, in.X, in.Y+32, fitted(style, text, in.W))
}

func (c *coach) drawControls(f *plugins.Frame, in scene.Rect) {
	card, canvas := &cards[c.shown], &f.Scene.Canvas
	at := scene.Point{X: in.X, Y: in.Y + 84}
	plain := scene.Style{Font: assets.Bold, Size: 20, Colour: colour.Mist}
	if card.headLine != "" && f.Time() < c.trackedUntil {
		canvas.Text(card.headLine, at.X, at.Y, fitted(plain, card.headLine, in.W))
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
	const height, travel, gap = 40, 5, 7
	style := scene.Style{Font: assets.Bold, Size: 26, Colour: colour.Ink, Align: scene.Centre}
	face := colour.White
	if len(label) > 2 {
		style.Size = 19
	}
	top := scene.Rect{X: at.X, Y: at.Y - height/2 - 1, W: max(height+2, style.Width(label)+16), H: height}
	c.Fill(scene.Rect{X: top.X, Y: top.Y + travel, W: top.W, H: top.H}, colour.Slate.Mix(colour.Mist, 0.4))
	if down {
		top.Y, face = top.Y+travel-1, colour.Cyan
	}
	c.Fill(top, face)
	c.Text(label, top.X+top.W/2, top.Y+height/2, style)
	return top.W + gap
}

// drawProgress draws a bar for each step along the card's top. That of a drill has a part for each dodge.
func (c *coach) drawProgress(f *plugins.Frame, in scene.Rect, lesson *course) {
	const gap, height = 4, 8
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
	width := (in.W + gap) / float32(parts)
	for i := range parts {
		ink := colour.Mint
		if i == filled {
			ink = colour.White.Fade(0.7 + 0.2*geom.Sin(4*f.Time()))
		} else if i > filled {
			ink = colour.Slate
		}
		f.Scene.Canvas.Fill(scene.Rect{X: in.X + float32(i)*width, Y: in.Y, W: width - gap, H: height}, ink)
	}
}

// fitted returns a style that is small enough for a text to fit a width.
func fitted(style scene.Style, text string, width float32) scene.Style {
	if wide := style.Width(text); wide > width {
		style.Size = float32(int(style.Size * width / wide))
	}
	return style
}
