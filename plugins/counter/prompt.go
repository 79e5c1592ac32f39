package counter

import (
	"cmp"
	"math"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// These shape the ring that times a return, in canvas units.
const (
	targetRadius = 46
	sectorGap    = 3
	closingSpeed = 110 // a second
	ringLead     = 0.2 // seconds before the bolt arrives, at which the rings meet: the middle of the early window
	promptFrom   = 1.2 // seconds before it arrives
)

// drawPrompt shows what the player can do just now: fire a charged shot, or return a bolt.
func (d *display) drawPrompt(f *plugins.Frame, middle scene.Rect) {
	if !sim.Living(f.Now, f.Player) {
		return
	}
	if d.isCharged(f.Now, f.Player) {
		drawCharge(&f.Scene.Canvas, scene.Point{X: middle.X, Y: middle.Y}, f.Time())
	}
	next := nextMarkedBolt(f.Now, f.Player)
	if p := d.parries.Get(f.Now, f.Player); p != nil && next.bolt != 0 && next.bolt != p.Spoiled && next.seconds < promptFrom {
		d.drawTimingRing(f, next, p.Armed == next.bolt)
	}
}

// drawCharge draws three arcs that circle the crosshair, and a word under them.
func drawCharge(c *scene.Canvas, centre scene.Point, seconds float32) {
	const radius, arcs, spin = 26, 3, 2.5 // canvas units; a count; radians a second
	const labelDrop = 115                 // canvas units, which is clear of the target and of the prompt to return a bolt
	for i := range arcs {
		from := spin*seconds + 2*math.Pi*float32(i)/arcs
		c.Arc(centre, radius, from, from+1.3, 5.5, colour.Panel)
		c.Arc(centre, radius, from, from+1.3, 2.5, chargeColour)
	}
	style := scene.Caption(colour.Ink)
	style.Align = scene.Centre
	c.Tag("CHARGED", centre.X, centre.Y+labelDrop, style, chargeColour)
}

// drawTimingRing draws a ring that closes on another around the bolt, and names the control that returns it.
func (d *display) drawTimingRing(f *plugins.Frame, next approach, isArmed bool) {
	const inset = 130 // canvas units from the edges, within which it stays as the bolt passes
	c := &f.Scene.Canvas
	at, ahead := f.Scene.Project(f.Place(next.bolt).At)
	if !ahead {
		return
	}
	at.X = geom.Clamp(at.X, inset, c.W-inset)
	at.Y = geom.Clamp(at.Y, inset, c.H-inset)
	alpha := min(1, 6*(promptFrom-next.seconds))
	ink, plate, letters := colour.White, colour.Panel, colour.White
	width := float32(2.5)
	if next.seconds <= earlyWindow {
		ink, plate, letters = colour.Cyan, colour.Cyan, colour.Ink
		width = 6
	}
	ring := func(radius, width float32) {
		const sectors = 16 // Each is a marker of its own, so that only a part of the ring gives way to a label.
		for i := range sectors {
			from, to := 2*math.Pi*float32(i)/sectors, 2*math.Pi*float32(i+1)/sectors
			c.Marker(func() {
				c.Arc(at, radius, from, to-sectorGap/radius, width+3, colour.Ink.Fade(0.6*alpha))
				c.Arc(at, radius, from, to-sectorGap/radius, width, ink.Fade(alpha))
			})
		}
	}
	ring(targetRadius, width)
	if isArmed {
		return
	}
	ring(targetRadius+closingSpeed*max(0, next.seconds-ringLead), 2)
	control := cmp.Or(f.Prompt(returnAction), f.Prompt(useAction))
	if f.Watched || control == "" {
		return
	}
	style := scene.Style{Font: assets.Bold, Size: 20, Colour: letters.Fade(alpha), Align: scene.Centre}
	c.Tag(d.texts.Join(control, " to return"), at.X, at.Y+targetRadius+32, style, plate.Fade(alpha))
}
