package menu

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/scene"
)

// Prompts is the row at the foot of a screen that says what the controls do.
type Prompts struct {
	canvas *scene.Canvas
	x      float32
}

// NewPrompts begins a row at the left.
func NewPrompts(c *scene.Canvas) *Prompts { return &Prompts{c, margin} }

// Add draws some controls, and then what each of them does.
func (p *Prompts) Add(does string, controls ...string) {
	c := p.canvas
	y := p.canvas.H - footer/2 - 6
	key := scene.Style{Font: assets.Bold, Size: 16, Colour: colour.White}
	for _, control := range controls {
		c.Slant(scene.Rect{X: p.x, Y: y - 12, W: key.Width(control) + 16, H: 24}, colour.White.Fade(0.2))
		c.Text(control, p.x+8, y, key)
		p.x += key.Width(control) + 24
	}
	c.Text(does, p.x, y, noteStyle)
	p.x += noteStyle.Width(does) + 24
}
