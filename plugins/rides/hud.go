package rides

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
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
	const margin, pipSize, pipPitch = 14, 7, 11
	c := &f.Scene.Canvas
	c.Fill(in, colour.Panel)

	title := d.shown.sectionAt(d.beat)
	if title == "" {
		title = f.Map.Title
	}
	title = d.texts.Upper(title)
	style := fitted(scene.Style{Font: assets.Bold, Size: 16, Colour: colour.White}, title, in.W-2*margin-beatsInBar*pipPitch-4)
	c.Text(title, in.X+margin, in.Y+19, style)

	for i := range beatsInBar {
		ink := colour.White.Fade(0.25)
		if int(d.beat)%beatsInBar == i {
			ink = colour.Cyan
		}
		c.Fill(scene.Rect{X: in.X + in.W - margin - pipSize - float32(beatsInBar-1-i)*pipPitch, Y: in.Y + 15, W: pipSize, H: pipSize}, ink)
	}

	track := scene.Rect{X: in.X + margin, Y: in.Y + 37, W: in.W - 2*margin, H: 5}
	length := float32(d.shown.beats())
	share := geom.Clamp(d.beat/length, 0, 1)
	c.Gauge(track, share, colour.Cyan)
	for i := range d.shown.points {
		if stop := &d.shown.points[i]; stop.cover {
			c.Fill(scene.Rect{X: track.X + track.W*float32(stop.beat)/length - 1, Y: track.Y - 3, W: 2, H: track.H + 6}, colour.Mist)
		}
	}
	x := track.X + track.W*share
	y := track.Y + track.H/2
	c.FillQuad([4]scene.Point{{X: x, Y: y - 7}, {X: x + 7, Y: y}, {X: x, Y: y + 7}, {X: x - 7, Y: y}}, colour.White)
}

// fitted returns a style that is small enough for a text to fit a width.
func fitted(style scene.Style, text string, width float32) scene.Style {
	const minSize = 8
	for style.Size > minSize && style.Width(text) > width {
		style.Size -= 2
	}
	return style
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
		width := style.Width(text) + 28
		c.Fill(scene.Rect{X: middle.X - width/2, Y: middle.Y + 144, W: width, H: 32}, colour.Amber)
		c.Text(text, middle.X, middle.Y+160, style)
	}
}

// drawCard draws a title over a row of key caps and a remark, at the bottom of the screen.
func drawCard(c *scene.Canvas, card card, alpha float32) {
	const height, margin, maxWidth, capPadding, gap = 96, 20, 440, 10, 8
	title := fitted(scene.Style{Font: assets.Display, Size: 30, Colour: card.ink.Fade(alpha), Align: scene.Centre}, card.title, maxWidth-2*margin)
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
	c.Fill(panel, colour.Ink.Fade(0.82*alpha))
	c.Fill(scene.Rect{X: panel.X, Y: panel.Y, W: panel.W, H: 3}, colour.Cyan.Fade(alpha))
	c.Text(card.title, c.W/2, panel.Y+30, title)

	x := (c.W - row) / 2
	y := panel.Y + 69
	for _, control := range card.controls {
		if control == "" {
			continue
		}
		key := scene.Rect{X: x, Y: y - 14, W: caps.Width(control) + 2*capPadding, H: 28}
		c.Fill(key, colour.White.Fade(alpha))
		c.Text(control, x+capPadding, y, caps)
		x += key.W + gap
	}
	c.Text(card.remark, x, y, remark)
}
