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
	const gap, captionDrop = 8, 3 // canvas units
	c, left := &f.Scene.Canvas, sim.Enemies.Count(f.Now)
	count := r.texts.Number("%d", left)
	caption := "ROBOTS LEFT"
	if left == 1 {
		caption = "ROBOT LEFT"
	}
	big := scene.Style{Font: assets.Display, Size: 24, Colour: colour.White, Shadow: true}
	c.Text(count, in.X, in.Y+in.H/2, big)
	c.Text(caption, in.X+big.Width(count)+gap, in.Y+in.H/2+captionDrop, scene.Caption(colour.White))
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
	const size, textGap = 8, 24 // canvas units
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
	style := scene.Caption(colour.White)
	style.Align = (1 + way.X) / 2
	c.Marker(func() {
		c.Chevron(tip, geom.Atan2(way.Y, way.X), size, colour.Amber)
		c.Text(text, tip.X-way.X*textGap, tip.Y-way.Y*textGap, style)
	})
}

// label writes on a tag that follows a robot.
func label(c *scene.Canvas, text string, middle scene.Point, size float32, ink colour.RGBA) {
	style := scene.Style{Font: assets.Bold, Size: size, Colour: ink, Align: scene.Centre}
	c.Marker(func() { c.Tag(text, middle.X, middle.Y, style, colour.Panel) })
}
