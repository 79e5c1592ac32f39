package weapons

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// hitMarker is the cross that confirms a hit.
type hitMarker struct {
	left       float32 // seconds
	head, kill bool
}

func (vm *viewModel) drawCrosshair(f *plugins.Frame, in scene.Rect) {
	c := &f.Scene.Canvas
	// spokes draws four lines around the crosshair, edged so as to show on any ground.
	spokes := func(slope, inner, outer float32, ink colour.RGBA, alpha float32) {
		dx, dy := float32(1), slope
		for range 4 {
			point := func(r float32) scene.Point { return scene.Point{X: in.X + dx*r, Y: in.Y + dy*r} }
			c.Line(point(inner-1), point(outer+1), 2+2*max(1, 1/c.Scale), colour.Ink.Fade(0.8*alpha))
			c.Line(point(inner), point(outer), 2, ink.Fade(alpha))
			dx, dy = -dy, dx
		}
	}
	gap := 5 - 2*f.Zoom + 4*vm.recoil
	spokes(0, gap, gap+6, colour.White, 1)
	switch m := vm.hitMarker; {
	case m.left <= 0:
	case m.kill:
		spokes(1, 9, 20, colour.Mint, 2*m.left/markerLife)
	case m.head:
		spokes(1, 8, 17, colour.Amber, 2*m.left/markerLife)
	default:
		spokes(1, 8, 13, colour.White, 2*m.left/markerLife)
	}
}

func (vm *viewModel) drawAmmunition(f *plugins.Frame, in scene.Rect) {
	held := vm.inventories.Get(f.Now, f.Player)
	if held == nil {
		return
	}
	c := &f.Scene.Canvas
	weapon := &vm.weapons[held.InHand]
	ammo := held.Ammo[held.InHand]
	left, right := in.X+14, in.X+in.W-14
	c.Fill(in, colour.Panel)

	caption := scene.Style{Font: assets.Bold, Size: 16, Colour: colour.Mist}
	status, ink := weapon.Name, colour.White
	switch low := ammo.Loaded*4 < weapon.Magazine; {
	case held.Doing == reloading:
		status = "reloading"
	case low && ammo.Spare > 0:
		status = vm.texts.Join(f.Prompt("reload"), ": reload")
		caption.Colour = colour.Amber
		ink = colour.Amber
	case low:
		status = "find ammo"
		caption.Colour = colour.Amber
		ink = colour.Amber
	}
	c.Text(vm.texts.Upper(status), left, in.Y+31, caption)

	spare := vm.texts.Number(" / %d", ammo.Spare)
	small := scene.Style{Font: assets.Bold, Size: 16, Colour: colour.Mist, Align: scene.Right}
	c.Text(spare, right, in.Y+31, small)
	c.Text(vm.texts.Number("%d", ammo.Loaded), right-small.Width(spare), in.Y+25, scene.Style{Font: assets.Display, Size: 34, Colour: ink, Align: scene.Right})

	const maxPips = 30
	pips := min(weapon.Magazine, maxPips)
	pitch := (right - left + 2) / float32(pips)
	for i := range pips {
		fill := colour.White.Fade(0.18)
		if (pips-1-i)*weapon.Magazine < ammo.Loaded*pips {
			fill = weapon.Colour
		}
		c.Fill(scene.Rect{X: left + pitch*float32(i), Y: in.Y + 48, W: pitch - 2, H: 8}, fill)
	}
}
