package boss

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// The health bar's widget, in canvas units.
const panelWidth, panelHeight = 360, 30

// isInPlay reports whether a boss has woken, and is not yet beaten.
func (d *display) isInPlay(f *plugins.Frame) bool {
	_, b := d.find(f.Now)
	if b == nil || b.State == waiting || b.State >= dying {
		return false
	}
	return b.State != rising || f.Time()-b.Since.Seconds() > eyeLights
}

func (d *display) drawPanel(f *plugins.Frame, panel scene.Rect) {
	_, b := d.find(f.Now)
	filled := float32(1)
	if b.State == rising {
		filled = geom.Ease(eyeLights, riseSeconds-1, f.Time()-b.Since.Seconds())
	}
	c := &f.Scene.Canvas
	k := &d.kinds[b.Kind]
	status, alert := d.status(f, b)
	track := c.Readout(panel, scene.Readout{Figure: d.texts.Upper(k.title), Caption: status, Alert: alert})

	phasesLeft := filled * (float32(max(0, len(k.phases)-b.Phase-1)) + d.phaseLeft(f.Now, b))
	d.trail = max(phasesLeft, d.trail-0.12*f.Seconds)
	drawBar(c, track, len(k.phases), phasesLeft, d.trail)
}

func (d *display) markWeakPoints(f *plugins.Frame, _ scene.Rect) {
	for at := range socketCount {
		d.drawBrackets(f, at)
	}
}

// phaseLeft returns the share that is left of the armour and the health of the present phase.
func (s *system) phaseLeft(now sim.State, b *boss) float32 {
	if b.State == rising || b.State == roaring {
		return 1
	}
	var left float32
	for e, point := range s.weakPoints.All(now) {
		if health := sim.Healths.Get(now, e); health != nil {
			left += point.Armour + health.Now
		}
	}
	p := s.phaseOf(b)
	return min(1, left/(float32(len(p.sockets))*(p.armour+p.health)))
}

// status returns what the player should do now and its colour, or else which phase it is.
func (d *display) status(f *plugins.Frame, b *boss) (string, colour.RGBA) {
	var bare, glazed bool
	for _, p := range d.parts {
		bare = bare || p.entity != 0 && p.strength == 0
		glazed = glazed || p.entity != 0 && p.strength > 0
	}
	switch {
	case bare && b.isOpen(f.Now.Tick()):
		return "OPEN: FIRE", colour.Cyan
	case bare:
		return "DODGE TO OPEN IT", colour.Amber
	case glazed:
		return "BREAK THE GLASS", colour.White
	}
	return d.texts.Number("PHASE %d", b.Phase+1), 0
}

// drawBar draws a segment for each phase. Left and trail are counted in phases.
func drawBar(c *scene.Canvas, in scene.Rect, phases int, left, trail float32) {
	const gap = 7
	width := (in.W+gap)/float32(phases) - gap
	for i := range phases {
		segment := scene.Rect{X: in.X + float32(i)*(width+gap), Y: in.Y, W: width, H: in.H}
		c.Gauge(segment, trail-float32(i), colour.White)
		if share := left - float32(i); share > 0 {
			segment.W *= min(share, 1)
			c.Slant(segment, colour.Danger)
		}
	}
}

// drawBrackets marks a weak point while shots can harm it.
func (d *display) drawBrackets(f *plugins.Frame, at socket) {
	p := &d.parts[at]
	centre := d.body.socket(at).At
	middle, ahead := f.Scene.Project(centre)
	if p.entity == 0 || !ahead || p.strength == 0 && p.open == 0 {
		return
	}
	ink := colour.White
	if p.strength == 0 {
		ink = colour.Cyan.Fade(p.open)
	}
	top, _ := f.Scene.Project(centre.Along(f.Scene.Camera.Pose.Turn.Rotate(geom.V(0, 1, 0)), glassRadius*sockets[at].radius))
	half := middle.Y - top.Y
	c := &f.Scene.Canvas
	for i := range 4 {
		x := float32(i%2*2 - 1)
		y := float32(i/2*2 - 1)
		corner := scene.Point{X: middle.X + x*half, Y: middle.Y + y*half}
		c.Marker(func() { c.Bracket(corner, -x*half/3, -y*half/3, ink) })
	}
}
