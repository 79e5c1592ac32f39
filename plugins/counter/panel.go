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
	panelWidth  = 220
	panelHeight = 38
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
	const badgeWidth, badgeGap = 50, 8 // canvas units
	c, t := &f.Scene.Canvas, &d.tally
	ink := multiplierColour(t.multiplier)
	in.W -= badgeWidth
	readout := scene.Readout{Figure: t.pointsText()}
	if t.gain > 0 && f.Time() < t.gained+gainLife {
		readout.Caption = d.texts.Number("+%d", int(t.gain))
	}
	track := c.Readout(in, readout)
	c.Pips(track, sim.MaxMultiplier-1, float32(t.multiplier-1), ink)

	plate := colour.Panel
	figure := scene.Style{Font: assets.Display, Size: 24, Colour: colour.White, Align: scene.Centre}
	if t.multiplier > 1 {
		plate, figure.Colour = ink, colour.Ink
	}
	if pulse := 1 - (f.Time()-t.raised)/pulseLife; pulse > 0 && t.multiplier > 1 {
		figure.Size += 3 * float32(int(3*pulse)) // in steps, as each size has glyphs of its own
		if f.Comfort.Flashes {
			plate = plate.Mix(colour.White, pulse)
		}
	}
	c.Tag(d.texts.Number("×%d", int(t.multiplier)), in.X+in.W+badgeGap+badgeWidth/2, in.Y+in.H-16, figure, plate)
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
