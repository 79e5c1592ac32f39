package lesson

import (
	"math"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// drawPortrait draws the card's picture: a figure that shows the move, or an arrow toward where the player is wanted.
func (c *coach) drawPortrait(f *plugins.Frame, in scene.Rect, lesson *course) {
	p := pen{&f.Scene.Canvas, scene.Point{X: in.X + in.W/2, Y: in.Y + in.H/2}}
	if c.shown < shootBack {
		c.demonstrate(f, p)
		return
	}
	goal, _ := c.course(f.Now)
	if f.Now.Exists(lesson.Robot) {
		goal = f.Place(lesson.Robot)
	}
	p.canvas.Arc(p.middle, penScale*42, 0, 2*math.Pi, 2, colour.Slate)
	if lesson.Passed != 0 {
		p.line(-20, 0, -4, 17, 9, colour.Mint)
		p.line(-9, 17, 21, -17, 9, colour.Mint)
		return
	}
	local := f.Scene.Camera.Pose.Inverse().Apply(goal.At)
	dir := geom.V(local.X, local.Z, 0).Unit() // as on a map, ahead is up
	p.arrow(dir.Scale(-26), dir.Scale(28+2*geom.Sin(6*f.Time())), 11, colour.Cyan)
}

// demonstrate draws a figure from behind. It practises over and over, or in a drill moves just when the player should.
func (c *coach) demonstrate(f *plugins.Frame, p pen) {
	const rate, beat = 12, 1.8 // the easing rate per second; and the seconds of one demonstration
	wanted := steps[c.shown].stance
	switch c.shown {
	case dodgeRows:
		wanted = sim.Stance{Duck: 1}
	case dodgeBolts:
		wanted = sim.Stance{Lean: float32(1 - 2*(c.dodges%2))}
	}
	goal := wanted
	if c.shown.isDrill() && c.attempt.bolt == 0 || !c.shown.isDrill() && math.Mod(float64(f.Time()-c.shownSince), beat) < beat/3 {
		goal = sim.Stance{}
	}
	ease := min(1, rate*f.Seconds)
	c.lean = geom.Lerp(c.lean, goal.Lean, ease)
	c.duck = geom.Lerp(c.duck, goal.Duck, ease)
	p.figure(0, 0, colour.Slate.Fade(0.7))
	p.figure(c.lean, c.duck, colour.White)
	switch {
	case goal.Duck > 0:
		p.arrow(geom.V(0, -52, 0), geom.V(0, -16, 0), 8, colour.Cyan)
	case goal.Lean != 0:
		p.arrow(geom.V(-20*goal.Lean, -44, 0), geom.V(30*goal.Lean, -44, 0), 8, colour.Cyan)
	}
}

// penScale is how many canvas units one of a pen's units takes.
const penScale = 0.75

// pen draws around a point of the canvas.
type pen struct {
	canvas *scene.Canvas
	middle scene.Point
}

func (p pen) at(x, y float32) scene.Point {
	return scene.Point{X: p.middle.X + penScale*x, Y: p.middle.Y + penScale*y}
}

func (p pen) quad(ink colour.RGBA, corners ...scene.Point) {
	p.canvas.FillQuad([4]scene.Point(corners), ink)
}

func (p pen) line(x0, y0, x1, y1, width float32, ink colour.RGBA) {
	p.canvas.Line(p.at(x0, y0), p.at(x1, y1), penScale*width, ink)
}

func (p pen) disc(x, y, radius float32, ink colour.RGBA) {
	const sides = 32
	rim := func(i int) scene.Point {
		angle := 2 * math.Pi * float32(i) / sides
		return p.at(x+radius*geom.Cos(angle), y+radius*geom.Sin(angle))
	}
	for i := 0; i < sides; i += 2 {
		p.quad(ink, p.at(x, y), rim(i), rim(i+1), rim(i+2))
	}
}

func (p pen) arrow(from, tip geom.Vec3, width float32, ink colour.RGBA) {
	dir := tip.Sub(from).Unit()
	neck := tip.Along(dir, -2*width)
	side := geom.V(-dir.Y, dir.X, 0).Scale(1.4 * width)
	p.line(from.X, from.Y, neck.X, neck.Y, width, ink)
	p.quad(ink, p.at(tip.X, tip.Y), p.at(neck.X+side.X, neck.Y+side.Y), p.at(neck.X, neck.Y), p.at(neck.X-side.X, neck.Y-side.Y))
}

// figure draws a head and shoulders, which tilt from the hips.
func (p pen) figure(lean, duck float32, ink colour.RGBA) {
	const hips, tilt, sinks = 54, 0.38, 24
	sin, cos := geom.Sin(tilt*lean), geom.Cos(tilt*lean)
	on := func(aside, up float32) (x, y float32) {
		up -= sinks * duck
		return aside*cos + up*sin, hips - up*cos + aside*sin
	}
	p.quad(ink, p.at(on(-16, 50)), p.at(on(16, 50)), p.at(on(26, 41)), p.at(on(-26, 41)))
	p.quad(ink, p.at(on(-26, 41)), p.at(on(26, 41)), p.at(17, hips), p.at(-17, hips))
	x, y := on(0, 68)
	p.disc(x, y, 15, ink)
}
