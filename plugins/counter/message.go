package counter

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const messageLife = 0.7 // seconds of game time; the next step of a chain comes about then

// In canvas units from the crosshair.
const (
	messageRise = 130
	grazeRadius = 170 // of the arc that marks where an attack went by
)

// message is the one line of feedback around the crosshair. A new one replaces the last.
type message struct {
	kind        messageKind
	began       float32
	centimetres int     // of a graze
	angle       float32 // on the screen toward where it went by, in radians clockwise from the right
}

type messageKind uint8

const (
	noMessage messageKind = iota
	dodgeMessage
	grazeMessage
	returnMessage
	earlyMessage
)

func (d *display) announceDodge(f *plugins.Frame, e sim.Dodge) {
	d.message = message{kind: dodgeMessage, began: f.Time()}
	if e.Grazed() {
		right, up := passingSide(f, e)
		d.message.kind = grazeMessage
		d.message.centimetres = max(1, int(100*e.Margin+0.5))
		d.message.angle = geom.Atan2(-up, right)
	}
}

// passingSide returns the direction from the player's head to where an attack went by.
func passingSide(f *plugins.Frame, e sim.Dodge) (right, up float32) {
	figure := sim.Figures.Get(f.Now, f.Player)
	if figure == nil {
		return 0, 1
	}
	place := f.Place(f.Player)
	var nearest *sim.Strike
	for _, s := range sim.Strikes.All(f.Now) {
		const recent = 6 // ticks, since online an event and its state may be apart
		if s.Target == f.Player && s.Shooter == e.Shooter && geom.Abs(float32(s.Ends-f.Now.Tick())) <= recent {
			nearest = s
		}
	}
	if nearest != nil {
		// The clearance falls fastest toward the strike's nearest edge.
		const step = 0.01 // metres
		at := nearest.OffsetOf(place.At, figure.Eye())
		here := nearest.Clearance(at)
		return here - nearest.Clearance(sim.Offset{Right: at.Right + step, Up: at.Up}), here - nearest.Clearance(sim.Offset{Right: at.Right, Up: at.Up + step})
	}
	// A bolt is reported from behind the head, so only its offset across its path tells the side.
	offset := e.At.Sub(figure.Eye())
	if shooter := sim.Figures.Get(f.Now, e.Shooter); shooter != nil {
		way := e.At.Sub(shooter.Heart()).Unit()
		offset = offset.Along(way, -offset.Dot(way))
	}
	local := geom.Pose{}.Turned(place.Yaw, 0, 0).Inverse().Apply(offset)
	return local.X, local.Y
}

func (d *display) drawMessage(f *plugins.Frame, middle scene.Rect) {
	c, m := &f.Scene.Canvas, d.message
	left := min(1, 1-(f.Time()-m.began)/messageLife)
	if left <= 0 {
		return
	}
	alpha := min(1, 3*left)
	above := scene.Point{X: middle.X, Y: middle.Y - messageRise + 12*left*left}
	switch m.kind {
	case dodgeMessage:
		drawPlate(c, "DODGE", above, colour.Panel.Fade(alpha), colour.Cyan.Fade(alpha))
	case returnMessage:
		drawPlate(c, "RETURNED", above, colour.Cyan.Fade(alpha), colour.Ink.Fade(alpha))
	case earlyMessage:
		drawPlate(c, "TOO EARLY", above, colour.Panel.Fade(alpha), colour.Mist.Fade(alpha))
	case grazeMessage:
		d.drawGraze(c, scene.Point{X: middle.X, Y: middle.Y}, left)
	}
}

func drawPlate(c *scene.Canvas, text string, at scene.Point, fill, ink colour.RGBA) {
	c.Tag(text, at.X, at.Y, scene.Style{Font: assets.Display, Size: 24, Colour: ink, Align: scene.Centre, Spacing: 0.05}, fill)
}

// drawGraze draws an arc on the side on which the attack went by, and the margin beyond it.
func (d *display) drawGraze(c *scene.Canvas, middle scene.Point, left float32) {
	const halfArc, height, tab = 0.42, 42, 22 // radians; canvas units, twice
	m := d.message
	alpha := min(1, 3*left)
	ink := multiplierColour(d.tally.multiplier).Fade(alpha)
	radius := grazeRadius - 30*left*left*left
	c.Arc(middle, radius, m.angle-halfArc, m.angle+halfArc, 6.5, colour.Panel.Fade(alpha))
	c.Arc(middle, radius, m.angle-halfArc, m.angle+halfArc, 3.5, ink)

	style := scene.Style{Font: assets.Display, Size: 40, Colour: colour.White.Fade(alpha), Align: scene.Centre, Shadow: true}
	text := d.texts.Number("%d cm", m.centimetres)
	width := style.Width(text) + 8
	x := middle.X + geom.Cos(m.angle)*(radius+width/2+22)
	y := middle.Y + geom.Sin(m.angle)*(radius+(height+tab)/2+16) - (height+tab)/2
	c.Text(text, x, y+height/2, style)
	caption := scene.Caption(colour.Ink.Fade(alpha))
	caption.Align = scene.Centre
	c.Tag(d.texts.Number("GRAZE ×%d", int(d.tally.multiplier)), x, y+height+tab/2, caption, ink)
}
