package show

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/fleet"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	lessonSeconds = 9    // for which the controls show after boarding
	ceiling       = 2000 // metres: the most that the panel shows of height
	kmPerHour     = 3.6  // in a metre a second
)

var (
	caption = scene.Style{Font: assets.Bold, Size: 16, Colour: colour.Mist}
	keyCap  = scene.Style{Font: assets.Bold, Size: 16, Colour: colour.Ink, Align: scene.Centre}
	plain   = scene.Style{Font: assets.Bold, Size: 16, Colour: colour.White}
	plate   = colour.Ink.Fade(0.78)
)

// hud is what the widgets remember.
type hud struct {
	riding sim.Entity
	aboard float32 // seconds
	texts  map[phrase]string
}

// phrase is a key for text that is put together only once, so that a frame allocates nothing.
type phrase struct {
	first, second string
	number        int
}

func (h *hud) count(number int, unit string) string {
	key := phrase{second: unit, number: number + 1}
	if h.texts[key] == "" {
		h.texts[key] = strconv.Itoa(number) + unit
	}
	return h.texts[key]
}

// named returns a kind's title after some words, or in capitals if there are none.
func (h *hud) named(words string, k *fleet.Kind) string {
	key := phrase{first: words, second: k.Title}
	if h.texts[key] == "" {
		if h.texts[key] = words + strings.ToLower(k.Title); words == "" {
			h.texts[key] = strings.ToUpper(k.Title)
		}
	}
	return h.texts[key]
}

func (h *hud) follow(f *plugins.Frame) {
	h.aboard += f.Seconds
	if riding := sim.VehicleOf(f.Now, f.Player); riding != h.riding || f.Fresh {
		h.riding, h.aboard = riding, 0
	}
}

// Widgets returns the panel, and the lines that tell how to get in and how to drive.
func (s *Show) Widgets() []plugins.Widget {
	riding := func(f *plugins.Frame) bool { return s.actors[sim.VehicleOf(f.Now, f.Player)] != nil }
	return []plugins.Widget{
		{Corner: plugins.BottomRight, W: 230, H: 68, Visible: riding, Draw: s.drawPanel},
		{Corner: plugins.Middle, Visible: riding, Draw: s.drawControls},
		{Corner: plugins.Middle, Draw: s.drawInvitation},
	}
}

func (s *Show) drawPanel(f *plugins.Frame, in scene.Rect) {
	c, h, a := &f.Scene.Canvas, &s.hud, s.actors[sim.VehicleOf(f.Now, f.Player)]
	left, right, nameAt := in.X+14, in.X+in.W-14, in.Y+31
	c.Fill(in, plate)
	if a.kind.Chassis == fleet.Wings {
		c.Text(h.count(int(a.height(f, ceiling)), " m up"), left, in.Y+34, plain)
		nameAt = in.Y + 15
	}
	name, style, ink := h.named("", a.kind), caption, colour.Cyan
	if a.health < burning {
		name, style.Colour, ink = "BURNING", colour.Amber, colour.Danger
	} else if a.health < steaming {
		name, style.Colour, ink = "DAMAGED", colour.Amber, colour.Amber
	}
	c.Text(name, left, nameAt, style)
	unit := caption
	unit.Align = scene.Right
	c.Text(" km/h", right, in.Y+32, unit)
	c.Text(h.count(int(a.Velocity.Len()*kmPerHour+0.5), ""), right-unit.Width(" km/h"), in.Y+25, scene.Style{Font: assets.Display, Size: 34, Colour: colour.White, Align: scene.Right})

	bar := scene.Rect{X: left, Y: in.Y + 48, W: right - left, H: 8}
	c.Fill(bar, colour.White.Fade(0.18))
	bar.W *= a.health
	c.Fill(bar, ink)
}

// hint is up to two controls, and what they do.
type hint struct {
	keys [2]string
	does string
}

func (s *Show) drawInvitation(f *plugins.Frame, middle scene.Rect) {
	if f.Player == 0 || sim.VehicleOf(f.Now, f.Player) != 0 || f.Prompt("use") == "" {
		return
	}
	if _, k := s.Get(f.Now, s.Boardable(f.Now, f.Collision, f.Player)); k != nil {
		verb := "Drive the "
		if k.Chassis == fleet.Wings {
			verb = "Fly the "
		}
		drawHints(&f.Scene.Canvas, middle.Y+110, 1, hint{[2]string{f.Prompt("use")}, s.hud.named(verb, k)})
	}
}

var roundNames = [...]string{fleet.Laser: "Laser", fleet.Shell: "Cannon", fleet.Missile: "Missile"}

func (s *Show) drawControls(f *plugins.Frame, _ scene.Rect) {
	c, a := &f.Scene.Canvas, s.actors[sim.VehicleOf(f.Now, f.Player)]
	if a.headsForACrash(f) {
		drawHints(c, c.H/4, 1, hint{does: "PULL UP"})
	} else if a.Straying {
		drawHints(c, c.H/4, 1, hint{does: "Edge of the sky: turning back"})
	}
	k, shown := a.kind, geom.Ease(lessonSeconds, lessonSeconds-1, s.hud.aboard)
	if shown == 0 || f.Prompt("use") == "" { // as in a replay
		return
	}
	const y = 68 // under the notices, where it hides neither the vehicle nor the way
	one := func(action, does string) hint { return hint{[2]string{f.Prompt(action)}, does} }
	throttle := hint{[2]string{f.Prompt("forward"), f.Prompt("back")}, "Throttle"}
	steer := hint{[2]string{f.Prompt("left"), f.Prompt("right")}, "Steer"}
	switch k.Chassis {
	case fleet.Wings:
		drawHints(c, y, shown, one("forward", "Take off"), one("back", "Land"), one("sprint", "Boost"), one("sidestep", "Roll, or flick your head"))
	case fleet.Tracks:
		drawHints(c, y, shown, throttle, steer)
	case fleet.Wheels:
		drawHints(c, y, shown, throttle, steer, one("jump", "Handbrake"))
	}
	rest := make([]hint, 0, 5)
	if k.Chassis == fleet.Wings {
		rest = append(rest, hint{does: "Look to steer"})
	}
	for i, action := range [...]string{"fire", "zoom"} {
		if i < len(k.Guns) {
			rest = append(rest, one(action, roundNames[k.Guns[i].Round]))
		}
	}
	view := cmp.Or(f.Prompt("view"), f.Prompt("next_weapon")) // a pad has only the latter
	drawHints(c, y+34, shown, append(rest, hint{[2]string{view}, "View"}, one("use", "Leave"))...)
}

// headsForACrash reports whether a fighter is about to fly into something.
func (a *actor) headsForACrash(f *plugins.Frame) bool {
	const notice = 2.5 // seconds
	return a.Flying && a.speed > a.kind.LeastSpeed && !f.Collision.Sees(a.Pose.At, a.Pose.At.Along(a.Velocity, notice))
}

// drawHints writes a row across the middle of the canvas, on a plate.
func drawHints(c *scene.Canvas, y, alpha float32, hints ...hint) {
	const margin, gap, capHeight = 10, 18, 22
	capWidth := func(key string) float32 { return max(keyCap.Width(key)+10, capHeight) }
	var width float32
	for _, h := range hints {
		for _, key := range h.keys {
			if key != "" {
				width += capWidth(key) + 4
			}
		}
		width += 4 + plain.Width(h.does) + gap
	}
	x, key, words := (c.W-width+gap)/2, keyCap, plain
	key.Colour, words.Colour = key.Colour.Fade(alpha), words.Colour.Fade(alpha)
	c.Fill(scene.Rect{X: x - margin, Y: y - 16, W: width - gap + 2*margin, H: 32}, plate.Fade(alpha))
	for _, h := range hints {
		for _, label := range h.keys {
			if w := capWidth(label); label != "" {
				c.Fill(scene.Rect{X: x, Y: y - capHeight/2, W: w, H: capHeight}, colour.White.Fade(alpha))
				c.Text(label, x+w/2, y, key)
				x += w + 4
			}
		}
		c.Text(h.does, x+4, y, words)
		x += 4 + words.Width(h.does) + gap
	}
}
