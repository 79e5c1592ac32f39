package weapons

import (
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
	// spokes draws four lines around the crosshair.
	spokes := func(slope, inner, outer float32, ink colour.RGBA, alpha float32) {
		dx, dy := float32(1), slope
		for range 4 {
			point := func(r float32) scene.Point { return scene.Point{X: in.X + dx*r, Y: in.Y + dy*r} }
			c.Stroke(point(inner), point(outer), 1.6, ink.Fade(alpha))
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
	readout := scene.Readout{Figure: vm.texts.Number("%d", ammo.Loaded), Unit: vm.texts.Number(" /%d", ammo.Spare)}
	status := weapon.Name
	switch low := ammo.Loaded*4 < weapon.Magazine; {
	case held.Doing == reloading:
		status = "reloading"
	case low && ammo.Spare > 0:
		status = vm.texts.Join(f.Prompt("reload"), ": reload")
		readout.Alert = colour.Amber
	case low:
		status = "find ammo"
		readout.Alert = colour.Amber
	}
	readout.Caption = vm.texts.Upper(status)

	const maxPips = 24
	track := c.Readout(in, readout)
	if weapon.Magazine > maxPips {
		c.Gauge(track, float32(ammo.Loaded)/float32(weapon.Magazine), weapon.Colour)
		return
	}
	c.Pips(track, weapon.Magazine, float32(ammo.Loaded), weapon.Colour)
}
