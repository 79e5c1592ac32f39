package handsfree

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// In canvas units.
const (
	statusWidth  = 230
	statusHeight = 84
	tagWidth     = 230
	tagHeight    = 28
	inset        = 14
)

var (
	labelStyle = scene.Style{Font: assets.Bold, Size: 16, Colour: colour.White}
	noteStyle  = scene.Style{Font: assets.Body, Size: 16, Colour: colour.Mist}
)

// showsStatus reports whether the start screen is up, with a ride behind it or with hands-free on.
func (a *assistant) showsStatus(f *plugins.Frame) bool {
	return atStartScreen(f) && (isRide(f) || a.isOn(true))
}

// drawStatus says whether the next ride will be hands-free, and how to change that.
func (a *assistant) drawStatus(f *plugins.Frame, in scene.Rect) {
	c := &f.Scene.Canvas
	on := a.isOn(true)
	drawState(c, in, on)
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
	c.Text(first, in.X+inset, in.Y+41, noteStyle)
	c.Text(second, in.X+inset, in.Y+63, noteStyle)
}

func (a *assistant) showsTag(f *plugins.Frame) bool { return mayAssist(f) && a.aims(f) }

// drawTag says in play that the game is aiming, or has given way to the hands.
func (a *assistant) drawTag(f *plugins.Frame, in scene.Rect) {
	drawState(&f.Scene.Canvas, in, a.yieldFor == 0)
}

// drawState fills a panel, and heads it with the plugin's name and a word.
func drawState(c *scene.Canvas, in scene.Rect, on bool) {
	word := "OFF"
	style := labelStyle
	style.Align = scene.Right
	style.Colour = colour.Mist
	if on {
		word = "ON"
		style.Colour = colour.Cyan
	}
	y := in.Y + min(in.H/2, 18)
	c.Fill(in, colour.Panel)
	c.Text("HANDS-FREE", in.X+inset, y, labelStyle)
	c.Text(word, in.X+in.W-inset, y, style)
}
