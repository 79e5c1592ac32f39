package counter

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// In canvas units.
const (
	panelWidth   = 260
	panelHeight  = 72
	panelPadding = 14
	badgeWidth   = 74  // of the multiplier
	stepsWidth   = 100 // of its steps
	slant        = 12  // of its edge
)

// In seconds.
const (
	gainLife  = 1.2 // for which points that have just been earned are shown
	gainMerge = 0.4 // within which further points are added to those
	pulseLife = 0.3 // of the multiplier, when it changes
)

// tally is the player's score as the HUD last saw it, and when its parts changed.
type tally struct {
	player             sim.Entity
	points, gain       int32
	multiplier, grazes int32
	gained, raised     float32

	text       string // of textPoints
	textPoints int32
}

// followScore notes changes in the score, and sounds those of the multiplier. It goes by the state and not by events,
// since online the two may arrive apart.
func (d *display) followScore(f *plugins.Frame) {
	p := sim.Players.Get(f.Now, f.Player)
	if p == nil {
		return
	}
	t, score := &d.tally, p.Score
	if t.player != f.Player {
		*t = tally{player: f.Player, points: score.Points, multiplier: score.Multiplier(), grazes: score.Grazes}
	}
	if score.Points > t.points {
		if f.Time() > t.gained+gainMerge {
			t.gain = 0
		}
		t.gain += score.Points - t.points
		t.gained = f.Time()
	}
	switch {
	case score.Grazes > t.grazes, score.Multiplier() > t.multiplier:
		t.raised = f.Time()
		d.audio.Play(plugins.Voice{Sound: "graze", Around: true, Pitch: grazePitch(score.Multiplier())})
	case score.Multiplier() < t.multiplier:
		d.audio.Play(plugins.Voice{Sound: "multiplier_lost", Around: true})
	}
	t.points = score.Points
	t.multiplier = score.Multiplier()
	t.grazes = score.Grazes
}

// drawPanel shows the score, the points just earned, and the multiplier with its steps.
func (d *display) drawPanel(f *plugins.Frame, in scene.Rect) {
	c, t := &f.Scene.Canvas, &d.tally
	c.Fill(in, colour.Panel)
	c.Text(t.pointsText(), in.X+panelPadding, in.Y+27, scene.Style{Font: assets.Display, Size: 34, Colour: colour.White})

	const steps, gap = sim.MaxMultiplier - 1, 4
	ink := multiplierColour(t.multiplier)
	width := float32(stepsWidth+gap) / steps
	for i := range int32(steps) {
		fill := colour.White.Fade(0.18)
		if i+1 < t.multiplier {
			fill = ink
		}
		fillSlanted(c, scene.Rect{X: in.X + panelPadding + float32(i)*width, Y: in.Y + 52, W: width - gap, H: 8}, 2, fill)
	}

	plate, figure := colour.White.Fade(0.1), colour.Mist
	if t.multiplier > 1 {
		plate, figure = ink, colour.Ink
	}
	size := float32(34)
	if pulse := 1 - (f.Time()-t.raised)/pulseLife; pulse > 0 && t.multiplier > 1 {
		size += 4 * float32(int(3*pulse)) // in steps, as each size has glyphs of its own
		if f.Comfort.Flashes {
			plate = plate.Mix(colour.White, pulse)
		}
	}
	left, right, bottom := in.X+in.W-badgeWidth, in.X+in.W, in.Y+in.H
	c.FillQuad([4]scene.Point{{X: left, Y: in.Y}, {X: right, Y: in.Y}, {X: right, Y: bottom}, {X: left - slant, Y: bottom}}, plate)
	c.Text(d.texts.Number("×%d", int(t.multiplier)), left+(badgeWidth-slant/2)/2, in.Y+in.H/2,
		scene.Style{Font: assets.Display, Size: size, Colour: figure, Align: scene.Centre})

	if alpha := min(1, 4*(t.gained+gainLife-f.Time())); t.gain > 0 && alpha > 0 {
		style := scene.Style{Font: assets.Bold, Size: 16, Colour: ink.Fade(alpha), Align: scene.Right}
		c.Text(d.texts.Number("+%d", int(t.gain)), left-slant-6, in.Y+56, style)
	}
}

// pointsText returns the points with commas between their thousands. It allocates only when they have changed.
func (t *tally) pointsText() string {
	if t.text != "" && t.textPoints == t.points {
		return t.text
	}
	var buffer [16]byte
	start := len(buffer)
	for rest, digits := max(t.points, 0), 0; rest > 0 || digits == 0; rest, digits = rest/10, digits+1 {
		if digits > 0 && digits%3 == 0 {
			start--
			buffer[start] = ','
		}
		start--
		buffer[start] = '0' + byte(rest%10)
	}
	t.text = string(buffer[start:])
	t.textPoints = t.points
	return t.text
}

func multiplierColour(multiplier int32) colour.RGBA {
	if multiplier == sim.MaxMultiplier {
		return colour.Amber
	}
	return colour.Cyan
}

// fillSlanted paints a parallelogram whose top lies to the right of its bottom.
func fillSlanted(c *scene.Canvas, r scene.Rect, by float32, fill colour.RGBA) {
	c.FillQuad([4]scene.Point{{X: r.X + by, Y: r.Y}, {X: r.X + r.W + by, Y: r.Y}, {X: r.X + r.W - by, Y: r.Y + r.H}, {X: r.X - by, Y: r.Y + r.H}}, fill)
}
