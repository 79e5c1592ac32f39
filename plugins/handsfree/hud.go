package handsfree

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// In canvas units.
const (
	statusWidth  = 214
	statusHeight = 76
	tagWidth     = 152
	tagHeight    = 12
	inset        = 14
)

var noteStyle = scene.Style{Font: assets.Body, Size: 16, Colour: colour.Mist}

// showsStatus reports whether the start screen is up, with a ride behind it or with hands-free on.
func (a *assistant) showsStatus(f *plugins.Frame) bool {
	return atStartScreen(f) && (isRide(f) || a.isOn(true))
}

// drawStatus says whether the next ride will be hands-free, and how to change that.
func (a *assistant) drawStatus(f *plugins.Frame, in scene.Rect) {
	c := &f.Scene.Canvas
	on := a.isOn(true)
	c.Panel(in, colour.Panel)
	drawState(c, scene.Rect{X: in.X + inset, Y: in.Y + 11, W: in.W - 2*inset, H: tagHeight}, on)
	first := "You aim and fire."
	if on {
		first = "It aims and fires for you."
	}
	key := f.Prompt(toggleAction)
	var second string
	switch {
	case key == "" || f.Navigation().ByHead:
		second = "See Settings, Access."
	case on:
		second = a.texts.Join(key, " turns it off.")
	default:
		second = a.texts.Join(key, " turns it on.")
	}
	c.Text(first, in.X+inset, in.Y+39, noteStyle)
	c.Text(second, in.X+inset, in.Y+59, noteStyle)
}

func (a *assistant) showsTag(f *plugins.Frame) bool { return mayAssist(f) && a.aims(f) }

// drawTag says in play that the game is aiming, or has given way to the hands.
func (a *assistant) drawTag(f *plugins.Frame, in scene.Rect) {
	drawState(&f.Scene.Canvas, in, a.yieldFor == 0)
}

// drawState writes the plugin's name, and whether it is on.
func drawState(c *scene.Canvas, in scene.Rect, on bool) {
	word := "OFF"
	style := scene.Caption(colour.Mist)
	style.Align = scene.Right
	if on {
		word = "ON"
		style.Colour = colour.Cyan
	}
	c.Text("HANDS-FREE", in.X, in.Y+in.H/2, scene.Caption(colour.White))
	c.Text(word, in.X+in.W, in.Y+in.H/2, style)
}
