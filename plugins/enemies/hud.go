package enemies

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// The HUD points the way to the nearest enemy after a while without a fight, or at once if that is far off.
const (
	quietFor = 8  // seconds
	farOff   = 90 // metres
)

// anyLeft reports whether there are robots to hunt down, which is never so on a rail.
func anyLeft(f *plugins.Frame) bool {
	return sim.Enemies.Count(f.Now) > 0 && sim.Rails.Count(f.Now) == 0
}

// countable reports whether the robots that are there are all that are left, which is not so in waves.
func countable(f *plugins.Frame) bool { return anyLeft(f) && f.Now.Match().Stage() == 0 }

func (r *radar) drawCount(f *plugins.Frame, in scene.Rect) {
	c, left := &f.Scene.Canvas, sim.Enemies.Count(f.Now)
	count := r.texts.Number("%d", left)
	big := scene.Style{Font: assets.Display, Size: 24, Colour: colour.White}
	caption := "ROBOTS LEFT"
	small := scene.Style{Font: assets.Bold, Size: 16, Colour: colour.Mist}
	if left == 1 {
		caption = "ROBOT LEFT"
	}
	in.W = 37 + big.Width(count) + small.Width(caption)
	c.Fill(in, colour.Panel)
	c.Fill(scene.Rect{X: in.X, Y: in.Y, W: 4, H: in.H}, colour.Danger)
	c.Text(count, in.X+15, in.Y+in.H/2, big)
	c.Text(caption, in.X+23+big.Width(count), in.Y+in.H/2+1, small)
}

// radar tells the player what they cannot see: that help is coming, and where the last robots are.
type radar struct {
	quiet float32 // seconds
	texts scene.TextCache
}

func (r *radar) update(f *plugins.Frame) {
	r.quiet += f.Seconds
	if f.Fresh {
		r.quiet = 0
	}
	for _, event := range f.Events {
		switch e := event.(type) {
		case sim.Hit:
			r.quiet = 0
		case sim.WindUp:
			r.quiet = 0
		case call:
			if e.Answered > 0 && f.Playing {
				f.Notify("A robot has called for help")
			}
		}
	}
}

func (r *radar) draw(f *plugins.Frame, _ scene.Rect) {
	eye, found := f.Scene.Camera.Pose.At, false
	var nearest geom.Vec3
	for e := range sim.Enemies.All(f.Now) {
		if at := f.Place(e).At.Raised(sim.EyeHeight); !found || at.Dist(eye) < nearest.Dist(eye) {
			nearest, found = at, true
		}
	}
	if r.quiet >= quietFor || nearest.Dist(eye) > farOff {
		r.pointTo(f.Scene, nearest)
	}
}

// pointTo puts an arrow over a robot, or at the side of the screen toward it.
func (r *radar) pointTo(s *scene.Scene, head geom.Vec3) {
	const length, width = 20, 12
	format := "%d m"
	if rise := head.Y - s.Camera.Pose.At.Y; rise > 2 {
		format = "%d m, above"
	} else if rise < -2 {
		format = "%d m, below"
	}
	c := &s.Canvas
	text := r.texts.Number(format, int(head.Dist(s.Camera.Pose.At)+0.5))
	tip, ahead := s.Project(head.Raised(0.8))
	way := geom.V(0, 1, 0)
	if !ahead || !(scene.Rect{X: 60, Y: 90, W: c.W - 120, H: c.H - 180}).Contains(tip) {
		local := s.Camera.Pose.Inverse().Apply(head)
		way = geom.V(local.X, -local.Y, 0).Unit()
		if !ahead {
			way = geom.V(local.X, local.Z, 0).Unit() // as on a map, behind is down
		}
		tip = scene.Point{X: c.W/2 + way.X*(c.W/2-160), Y: c.H/2 + way.Y*(c.H/2-90)}
	}
	at := func(back, aside float32) scene.Point {
		return scene.Point{X: tip.X - way.X*back - way.Y*aside, Y: tip.Y - way.Y*back + way.X*aside}
	}
	for i, ink := range [...]colour.RGBA{colour.Ink, colour.Amber} {
		rim := 3 * float32(1-i)
		c.FillQuad([4]scene.Point{at(-1.5*rim, 0), at(length+rim, width+rim), at(length+rim, 0), at(length+rim, -width-rim)}, ink)
	}
	label(c, text, at(length+22+geom.Abs(way.X)*4*float32(len(text)), 0), 16, colour.White)
}

// label writes on a dark plate around a point.
func label(c *scene.Canvas, text string, middle scene.Point, size float32, ink colour.RGBA) {
	style := scene.Style{Font: assets.Bold, Size: size, Colour: ink, Align: scene.Centre}
	w, h := style.Width(text)+size, 1.6*size
	c.Fill(scene.Rect{X: middle.X - w/2, Y: middle.Y - h/2, W: w, H: h}, colour.Ink.Fade(0.75))
	c.Text(text, middle.X, middle.Y, style)
}
