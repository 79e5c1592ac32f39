package view

import (
	"math"
	"strconv"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

func drawHealth(f *plugins.Frame, in scene.Rect) {
	c, health := &f.Scene.Canvas, sim.Healths.Get(f.Now, f.Player)
	caption, ink, bar := "HEALTH", colour.White, colour.Mint
	if health.Now <= health.Max/3 {
		caption, ink, bar = "LOW HEALTH", colour.Amber, colour.Amber
	}
	c.Fill(in, colour.Ink.Fade(0.62))
	c.Text(strconv.Itoa(int(math.Ceil(float64(health.Now)))), in.X+14, in.Y+25, scene.Style{Font: assets.Display, Size: 34, Colour: ink})
	c.Text(caption, in.X+in.W-14, in.Y+31, scene.Style{Font: assets.Bold, Size: 14, Colour: colour.Mist, Align: scene.Right})
	gauge := scene.Rect{X: in.X + 14, Y: in.Y + 48, W: in.W - 28, H: 8}
	c.Fill(gauge, colour.White.Fade(0.18))
	gauge.W *= health.Now / health.Max
	c.Fill(gauge, bar)
}

// coach tells a new player how to dodge, until they have.
type coach struct {
	head    plugins.HeadTracking
	learned bool
}

func (c *coach) draw(f *plugins.Frame, middle scene.Rect) {
	const enough = 2 // dodges
	c.learned = c.learned || sim.Players.Get(f.Now, f.Player).Score.Dodges >= enough
	if c.learned || sim.Enemies.Count(f.Now) == 0 {
		return
	}
	advice := "When a bolt flies, move your head aside or duck"
	if _, tracked := c.head.Head(); !tracked {
		advice = "When a bolt flies, lean (" + f.Prompt("lean_left") + ", " + f.Prompt("lean_right") + ") or duck (" + f.Prompt("duck") + ")"
	}
	banner(&f.Scene.Canvas, advice, middle.X, f.Scene.Canvas.H-56, 1)
}

var bannerStyle = scene.Style{Font: assets.Bold, Size: 16, Colour: colour.White, Align: scene.Centre}

const bannerHeight = 30

// banner writes a line on a dark plate, whose top has its middle at x, y.
func banner(c *scene.Canvas, text string, x, y, alpha float32) {
	style := bannerStyle
	style.Colour = style.Colour.Fade(alpha)
	width := style.Width(text) + 24
	c.Fill(scene.Rect{X: x - width/2, Y: y, W: width, H: bannerHeight}, colour.Ink.Fade(0.7*alpha))
	c.Text(text, x, y+bannerHeight/2, style)
}
