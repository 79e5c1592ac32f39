package display

import (
	"cmp"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	controlsSeconds = 9  // the controls show for this much driving
	promptDrop      = 84 // canvas units below the crosshair, which leaves room for a tag beneath
	offerRange      = 40 // metres within which an empty vehicle is pointed out
)

// hint is up to two controls, and what they do.
type hint struct {
	keys [2]string
	does string
}

func hintFor(f *plugins.Frame, action, does string) hint {
	return hint{[2]string{f.Prompt(action)}, does}
}

// steering reports whether someone is at the controls, which is not so in a replay.
func steering(f *plugins.Frame) bool { return sim.Living(f.Now, f.Player) && !f.Watched }

// drawEnterPrompt says how to get into the vehicle that is within reach, or else marks one that is further away.
func (s *Display) drawEnterPrompt(f *plugins.Frame, middle scene.Rect) {
	c := &f.Scene.Canvas
	if a := s.views[s.Boardable(f.Now, f.Collision, f.Player)]; a != nil {
		verb := "Drive the "
		if a.kind.Chassis == vehiclesim.Wings {
			verb = "Fly the "
		}
		loud.draw(c, middle.X, middle.Y+promptDrop, hintFor(f, "use", s.hud.named(verb, a.kind)))
		return
	}
	ridden := s.ridden(f)
	switch {
	case s.onlyAircraftLeft(f) && (ridden == nil || ridden.kind.Chassis != vehiclesim.Wings):
		if a := s.nearestEmpty(func(a *vehicleView) bool { return a.kind.Chassis == vehiclesim.Wings }); a != nil {
			quiet.draw(c, middle.X, middle.Y+140, hint{does: s.hud.named("Only aircraft are left: take a ", a.kind)})
			s.drawMarker(f, a)
		}
	case ridden == nil:
		untried := func(a *vehicleView) bool {
			_, ahead := f.Scene.Project(a.Pose.At)
			return ahead && a.distance < offerRange && !s.hud.tried[a.kind.Chassis]
		}
		if a := s.nearestEmpty(untried); a != nil && f.Collision.Sees(f.Scene.Camera.Pose.At, a.overhead()) {
			s.drawMarker(f, a)
		}
	}
}

func (s *Display) onlyAircraftLeft(f *plugins.Frame) bool {
	for e := range sim.Enemies.All(f.Now) {
		if a := s.views[e]; a == nil || !a.Flying {
			return false
		}
	}
	return sim.Enemies.Count(f.Now) > 0
}

// nearestEmpty returns the nearest parked vehicle that passes a test, or nil.
func (s *Display) nearestEmpty(willDo func(*vehicleView) bool) (nearest *vehicleView) {
	for _, a := range s.views {
		if a.Crew == vehiclesim.Nobody && !a.Flying && (nearest == nil || a.distance < nearest.distance) && willDo(a) {
			nearest = a
		}
	}
	return nearest
}

func (a *vehicleView) overhead() geom.Vec3 { return a.Pose.At.Raised(a.kind.Size.Y) }

// drawMarker hangs a label over a vehicle, or at the side of the picture toward it.
func (s *Display) drawMarker(f *plugins.Frame, a *vehicleView) {
	const inset, size, textGap = 100, 8, 24 // canvas units
	c := &f.Scene.Canvas
	tip, ahead := f.Scene.Project(a.overhead())
	way := scene.Point{Y: 1}
	if !ahead || tip.X < inset/2 || tip.X > c.W-inset/2 {
		way = scene.Point{X: 1}
		if f.Scene.Camera.Pose.Inverse().Apply(a.Pose.At).X < 0 {
			way.X = -1
		}
		tip = scene.Point{X: c.W/2 + way.X*(c.W/2-inset/2), Y: c.H / 2}
	}
	style := scene.Caption(colour.White)
	style.Align = (1 + way.X) / 2
	c.Marker(func() {
		c.Chevron(tip, geom.Atan2(way.Y, way.X), size, colour.Cyan)
		c.Text(s.hud.named("Your ", a.kind), tip.X-way.X*textGap, tip.Y-way.Y*textGap, style)
	})
}

func (s *Display) drawWarning(f *plugins.Frame, middle scene.Rect) {
	c := &f.Scene.Canvas
	a := s.ridden(f)
	y := middle.Y + promptDrop
	switch {
	case a.headsForACrash(f):
		alarming.draw(c, middle.X, y, hintFor(f, "look", "PULL UP"))
	case steering(f) && s.Threat(f.Now, f.Player) != nil:
		alarming.draw(c, middle.X, middle.Y-62, hint{does: "INCOMING: LEAN OR DUCK"}) // where it hides neither vehicle nor shot
	case a.Straying:
		quiet.draw(c, middle.X, y, hint{does: "Edge of the sky: turning back"})
	case a.health < burning && !a.Flying:
		alarming.draw(c, middle.X, y, hintFor(f, "use", "ON FIRE: GET OUT"))
	}
}

// headsForACrash reports whether a fighter is about to fly into something.
func (a *vehicleView) headsForACrash(f *plugins.Frame) bool {
	const notice = 2.5 // seconds
	return a.Flying && a.speed > a.kind.MinSpeed && !f.Collision.Sees(a.Pose.At, a.Pose.At.Along(a.Velocity, notice))
}

var roundNames = [...]string{vehiclesim.Laser: "Laser", vehiclesim.Shell: "Cannon", vehiclesim.Missile: "Missile"}

// drawControls draws one row of hints for moving, and one for the other controls.
func (s *Display) drawControls(f *plugins.Frame, middle scene.Rect) {
	const minWidth = 960 // of a canvas with room for the rows between the top corners
	c := &f.Scene.Canvas
	y := float32(84) // under the notices, where it hides neither the vehicle nor the way
	if c.W < minWidth-1 {
		y = c.H - 70
	}
	a := s.ridden(f)
	row := quiet
	k := a.kind
	row.alpha = geom.Ease(controlsSeconds, controlsSeconds-1, s.hud.driven)
	if row.alpha == 0 {
		return
	}
	hints := make([]hint, 0, 5)
	switch whole := f.Prompt("move"); {
	case a.Flying:
		hints = append(hints, hintFor(f, "look", "Steer"), hintFor(f, "forward", "Faster"), hintFor(f, "back", "Slower, or land"), hintFor(f, "sprint", "Boost"))
	case k.Chassis == vehiclesim.Wings:
		hints = append(hints, hintFor(f, "forward", "Take off"), hintFor(f, "look", "Steer"))
	case whole != "":
		hints = append(hints, hint{[2]string{whole}, "Drive"}, hintFor(f, "look", "Aim"))
	default:
		hints = append(hints, hint{[2]string{f.Prompt("forward"), f.Prompt("back")}, "Throttle"},
			hint{[2]string{f.Prompt("left"), f.Prompt("right")}, "Steer"}, hintFor(f, "look", "Aim"))
	}
	if k.Chassis == vehiclesim.Wheels {
		hints = append(hints, hintFor(f, "jump", "Handbrake"))
	}
	row.draw(c, middle.X, y, hints...)

	hints = hints[:0]
	for i, action := range [...]string{"fire", "zoom"} {
		if i < len(k.Guns) {
			hints = append(hints, hintFor(f, action, roundNames[k.Guns[i].Round]))
		}
	}
	if k.Chassis == vehiclesim.Wings {
		hints = append(hints, hintFor(f, "sidestep", "Roll"))
	}
	view := cmp.Or(f.Prompt("view"), f.Prompt("next_weapon")) // a pad has only the latter
	row.draw(c, middle.X, y+2*row.size, append(hints, hint{[2]string{view}, "View"}, hintFor(f, "use", "Leave"))...)
}

// banner is the style of a row of hints on a plate.
type banner struct {
	size, alpha float32
	plate       colour.RGBA
}

var (
	quiet    = banner{16, 1, colour.Panel}
	loud     = banner{20, 1, colour.Panel}
	alarming = banner{20, 1, colour.Danger.Mix(colour.Ink, 0.25)}
)

const keyGap = 6 // after a key's cap

func (b banner) style(ink colour.RGBA) scene.Style {
	return scene.Style{Font: assets.Bold, Size: b.size, Colour: ink.Fade(b.alpha)}
}

func (b banner) capWidth(key string) float32 { return b.style(0).Width(key) + 0.7*b.size }

func (b banner) width(hints ...hint) (width float32) {
	for _, h := range hints {
		for _, key := range h.keys {
			if key != "" {
				width += b.capWidth(key) + keyGap
			}
		}
		width += b.style(0).Width(h.does) + b.size
	}
	return width
}

// draw writes a row around a point.
func (b banner) draw(c *scene.Canvas, x, y float32, hints ...hint) {
	width := b.width(hints...)
	plate := scene.Rect{X: x - width/2, Y: y - 0.85*b.size, W: width, H: 1.7 * b.size}
	c.Reserve(plate)
	c.Slant(plate, b.plate.Fade(b.alpha))
	x += (b.size - width) / 2
	for _, h := range hints {
		for _, key := range h.keys {
			if w := b.capWidth(key); key != "" {
				c.Slant(scene.Rect{X: x, Y: y - 0.62*b.size, W: w, H: 1.24 * b.size}, colour.White.Fade(b.alpha))
				c.Text(key, x+0.35*b.size, y, b.style(colour.Ink))
				x += w + keyGap
			}
		}
		c.Text(h.does, x, y, b.style(colour.White))
		x += b.style(0).Width(h.does) + b.size
	}
}
