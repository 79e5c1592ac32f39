package gunfire

import (
	"math"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/display/sounds"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/weapons"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	sightRange    = 400  // metres
	hitMarkerLife = 0.25 // seconds
)

// sights is what the HUD remembers from frame to frame.
type sights struct {
	inverseDistance float32 // one over the metres to the aim point, smoothed
	hitMarker       float32 // seconds for which the hit marker still shows
	locked          bool
}

func (s *sights) update(f *plugins.Frame, g *Gunfire) {
	s.hitMarker -= f.Seconds
	vehicle := sim.VehicleOf(f.Now, f.Player)
	for _, event := range f.Events {
		if hit, ok := event.(sim.Hit); ok && hit.By == f.Player && hit.Target != vehicle && !sim.Allied(f.Now, hit.By, hit.Target) {
			s.hitMarker = hitMarkerLife
		}
	}
	sight := g.Sights.Get(f.Now, vehicle)
	locked := sight != nil && sight.Locked(f.Now.Tick())
	if locked && !s.locked {
		g.play(f, plugins.Voice{Sound: sounds.Lock, Around: true})
	}
	s.locked = locked
	if left, coming := g.Incoming(f.Now, vehicle); coming && f.Audible() {
		g.Audio.Loop(plugins.Voice{Sound: sounds.Alarm, Around: true, Pitch: geom.Lerp(1.5, 1, geom.Ease(weapons.RollWindow, 1.2*weapons.RollWindow, left))})
	}
}

// Widget returns the crosshair: a cross on the aim point, a ring where the gun points now, and the state of the
// lock-on.
func (g *Gunfire) Widget() plugins.Widget {
	return plugins.Widget{Corner: plugins.Middle, Draw: g.drawSights}
}

func (g *Gunfire) drawSights(f *plugins.Frame, middle scene.Rect) {
	e := sim.VehicleOf(f.Now, f.Player)
	_, k := g.Get(f.Now, e)
	sight := g.Sights.Get(f.Now, e)
	if k == nil || sight == nil || len(k.Guns) == 0 { // its file may have just lost them
		return
	}
	v := g.Interpolate(f.Before, f.Now, e, f.Blend)
	barrel, aim := v.Barrel(k), geom.Heading(f.Look.Yaw, f.Look.Pitch)
	// The camera is not at the gun, so where the sights show depends on how far off their mark is.
	mark := f.Collision.Shot(f.Now, f.Player, barrel.At, barrel.At.Along(aim, sightRange), 0).At
	g.sights.inverseDistance = geom.Lerp(g.sights.inverseDistance, 1/max(mark.Dist(barrel.At), 10), min(1, 12*f.Seconds))
	distance := 1 / max(g.sights.inverseDistance, 1.0/sightRange)
	c := &f.Scene.Canvas

	if at, ahead := f.Scene.Project(barrel.At.Along(aim, distance)); ahead {
		drawCross(c, at, 0, 4, 10, colour.White)
		if g.sights.hitMarker > 0 {
			drawCross(c, at, 1, 9, 15, colour.Mint.Fade(2*g.sights.hitMarker/hitMarkerLife))
		}
	}
	way := barrel.Turn.Forward()
	if k.Guns[0].Round == vehiclesim.Shell { // its barrel is raised for the arc
		yaw, _ := way.Angles()
		way = geom.Heading(yaw, f.Look.Pitch)
	}
	if at, ahead := f.Scene.Project(barrel.At.Along(way, distance)); ahead {
		drawRing(c, at, 22, reloadProgress(f, k, sight), colour.Cyan)
	}
	drawLock(f, sight)
	g.drawWarning(f, e, middle)
}

// reloadProgress returns how far the slowest gun has reloaded, from 0 to 1.
func reloadProgress(f *plugins.Frame, k *vehiclesim.Kind, s *weapons.Sight) float32 {
	loaded := float32(1)
	for i, gun := range k.Guns {
		if gun.Round != vehiclesim.Laser {
			loaded = min(loaded, 1-(s.Ready[i].Seconds()-f.Time())/gun.Interval)
		}
	}
	return loaded
}

// strokeWidth is that of the sights, in canvas units.
const strokeWidth = 1.6

// drawLock closes a diamond on the target.
func drawLock(f *plugins.Frame, s *weapons.Sight) {
	figure := sim.Figures.Get(f.Now, s.Target)
	if figure == nil {
		return
	}
	at, ahead := f.Scene.Project(f.Place(s.Target).At.Raised(figure.Heart().Y - sim.Places.Get(f.Now, s.Target).At.Y))
	if !ahead {
		return
	}
	c, ink := &f.Scene.Canvas, colour.White
	size := geom.Lerp(60, 17, geom.Ease(0, weapons.LockTime, f.Time()-s.Since.Seconds()))
	if s.Locked(f.Now.Tick()) {
		ink = colour.Amber
		style := scene.Caption(ink)
		style.Align = scene.Centre
		c.Marker(func() { c.Text("LOCK", at.X, at.Y+size+20, style) })
	}
	for i := range 4 {
		c.Marker(func() { c.Stroke(around(at, size, float32(i)/4), around(at, size, float32(i+1)/4), strokeWidth, ink) })
	}
}

func (g *Gunfire) drawWarning(f *plugins.Frame, vehicle sim.Entity, middle scene.Rect) {
	left, coming := g.Incoming(f.Now, vehicle)
	if !coming {
		return
	}
	text := "MISSILE"
	y := middle.Y - 100
	fill := colour.Panel
	if _, k := g.Get(f.Now, vehicle); k.Chassis == vehiclesim.Wings && left < weapons.RollWindow {
		text, fill = "ROLL NOW", colour.Danger.Fade(0.9)
		f.Scene.Canvas.Text(f.Prompt("sidestep"), middle.X, y+32, scene.Style{Font: assets.Bold, Size: 20, Colour: colour.White, Align: scene.Centre, Shadow: true})
	}
	f.Scene.Canvas.Tag(text, middle.X, y, scene.Style{Font: assets.Display, Size: 22, Colour: colour.White, Align: scene.Centre}, fill)
}

// around returns a point on a circle, some turns clockwise from its top.
func around(at scene.Point, radius, turns float32) scene.Point {
	return scene.Point{X: at.X + radius*geom.Sin(2*math.Pi*turns), Y: at.Y - radius*geom.Cos(2*math.Pi*turns)}
}

// drawCross draws a cross, turned by some eighths.
func drawCross(c *scene.Canvas, at scene.Point, eighths, inner, outer float32, ink colour.RGBA) {
	for i := range 4 {
		turns := float32(i)/4 + eighths/8
		c.Stroke(around(at, inner, turns), around(at, outer, turns), strokeWidth, ink)
	}
}

// drawRing draws a dashed circle, of which a share is lit.
func drawRing(c *scene.Canvas, at scene.Point, radius, lit float32, ink colour.RGBA) {
	const dashes = 12
	for i := range dashes {
		from := float32(i) / dashes
		if from >= lit {
			ink = colour.White.Fade(0.25)
		}
		c.Stroke(around(at, radius, from+0.15/dashes), around(at, radius, from+0.85/dashes), strokeWidth, ink)
	}
}
