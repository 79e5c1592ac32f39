package rides

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

const beatsInBar = 4

// sectionAt returns the latest title that the path has passed.
func (c *course) sectionAt(beat float32) (title string) {
	for i := range c.points {
		if p := &c.points[i]; p.title != "" && float32(p.beat) <= max(0, beat) {
			title = p.title
		}
	}
	return title
}

// drawProgress shows the part of the ride, the beat, and how far it is to the end and to each stop.
func (d *display) drawProgress(f *plugins.Frame, in scene.Rect) {
	const pipPitch, rowHeight, trackHeight = 11, 11, 4 // canvas units
	c := &f.Scene.Canvas
	title := d.shown.sectionAt(d.beat)
	if title == "" {
		title = f.Map.Title
	}
	title = d.texts.Upper(title)
	bar := scene.Rect{X: in.X + in.W - beatsInBar*pipPitch, Y: in.Y + 2, W: beatsInBar * pipPitch, H: rowHeight - 4}
	c.Text(title, in.X, in.Y+rowHeight/2.0, scene.Caption(colour.White).Fit(title, in.W-bar.W-pipPitch))
	c.Pips(bar, beatsInBar, float32(int(d.beat)%beatsInBar+1), colour.Cyan)

	track := scene.Rect{X: in.X, Y: in.Y + in.H - trackHeight, W: in.W, H: trackHeight}
	length := float32(d.shown.beats())
	c.Gauge(track, d.beat/length, colour.Cyan)
	for i := range d.shown.points {
		if stop := &d.shown.points[i]; stop.cover {
			x := track.X + track.W*float32(stop.beat)/length
			c.Stroke(scene.Point{X: x, Y: track.Y - 2}, scene.Point{X: x, Y: track.Y + track.H + 2}, 2, colour.White)
		}
	}
}

// drawPrompts shows the lesson's card, and asks for a reload. Both stay below the way that attacks come.
func (d *display) drawPrompts(f *plugins.Frame, middle scene.Rect) {
	if f.Watched {
		return
	}
	c := &f.Scene.Canvas
	if card, alpha := d.card(f); alpha > 0 {
		drawCard(c, card, alpha)
	}
	if loaded, capacity := d.magazine(f.Now, f.Player); loaded == 0 && capacity > 0 {
		reload := d.wording(f, lessonOf("reload"))
		text := d.texts.Join(d.texts.Join(reload.title, ":  "), reload.controls[0])
		style := scene.Style{Font: assets.Bold, Size: 20, Colour: colour.Ink, Align: scene.Centre}
		c.Tag(text, middle.X, middle.Y+160, style, colour.Amber)
	}
}

// drawCard draws a title over a row of key caps and a remark, at the bottom of the screen.
func drawCard(c *scene.Canvas, card card, alpha float32) {
	const height, margin, maxWidth, capPadding, gap = 80, 20, 440, 10, 8
	title := scene.Style{Font: assets.Display, Size: 28, Colour: card.ink.Fade(alpha), Align: scene.Centre}.Fit(card.title, maxWidth-2*margin)
	caps := scene.Style{Font: assets.Bold, Size: 18, Colour: colour.Ink.Fade(alpha)}
	remark := scene.Style{Font: assets.Bold, Size: 18, Colour: colour.Mist.Fade(alpha)}
	row := remark.Width(card.remark)
	for _, control := range card.controls {
		if control != "" {
			row += caps.Width(control) + 2*capPadding + gap
		}
	}
	width := max(title.Width(card.title), row) + 2*margin
	panel := scene.Rect{X: (c.W - width) / 2, Y: c.H - margin - height + 12*(1-alpha), W: width, H: height}
	c.Panel(panel, colour.Panel.Fade(alpha))
	c.Text(card.title, c.W/2, panel.Y+23, title)

	x := (c.W - row) / 2
	y := panel.Y + 57
	for _, control := range card.controls {
		if control == "" {
			continue
		}
		key := scene.Rect{X: x, Y: y - 12, W: caps.Width(control) + 2*capPadding, H: 24}
		c.Slant(key, colour.White.Fade(alpha))
		c.Text(control, x+capPadding, y, caps)
		x += key.W + gap
	}
	c.Text(card.remark, x, y, remark)
}
