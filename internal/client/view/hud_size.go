package view

import (
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// DrawSizedHUD is DrawHUD at some times the usual size, while the player is at the controls. The widgets lay themselves
// out on a canvas of fewer units, which is then stretched over the screen.
func (v *View) DrawSizedHUD(f *plugins.Frame, size float32) {
	c := &v.scene.Canvas
	if !f.Playing || size == 1 {
		v.DrawHUD(f)
		return
	}
	whole := *c
	c.W /= size
	c.H /= size
	c.Scale *= size
	v.DrawHUD(f)
	enlarge(c.Marks[len(whole.Marks):], size)
	whole.Marks = c.Marks
	*c = whole
}

func enlarge(marks []scene.Mark, size float32) {
	for i := range marks {
		mark := &marks[i]
		mark.Style.Size *= size
		for j, corner := range mark.Corners {
			mark.Corners[j] = scene.Point{X: corner.X * size, Y: corner.Y * size}
		}
	}
}
