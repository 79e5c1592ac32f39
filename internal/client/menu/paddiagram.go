package menu

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/scene"
)

// These sizes are in canvas units.
const (
	stickWell   = 36 // radius
	stickCap    = 23 // radius
	stickTravel = 15
)

// The colours are opaque, as the shapes overlap.
var (
	padBody     = colour.Ink.Mix(colour.Slate, 0.55)
	padUnmapped = colour.Slate.Mix(colour.Mist, 0.15)
	padMapped   = colour.Ink.Mix(colour.Mint, 0.62)
)

// padButtons are drawn as capsules. Their positions are relative to the centre of the diagram.
var padButtons = []struct {
	control       input.Control
	label         string
	x, y          float32
	width, height float32
}{
	{input.PadLT, "LT", -130, -143, 66, 32}, {input.PadRT, "RT", 130, -143, 66, 32},
	{input.PadLB, "LB", -130, -108, 104, 26}, {input.PadRB, "RB", 130, -108, 104, 26},
	{input.PadA, "A", 135, 5, 32, 32}, {input.PadB, "B", 167, -27, 32, 32},
	{input.PadX, "X", 103, -27, 32, 32}, {input.PadY, "Y", 135, -59, 32, 32},
	{input.PadBack, "Back", -36, -42, 58, 24}, {input.PadStart, "Start", 36, -42, 58, 24},
	{input.PadUp, "↑", -66, 17, 28, 28}, {input.PadDown, "↓", -66, 69, 28, 28},
	{input.PadLeft, "←", -92, 43, 28, 28}, {input.PadRight, "→", -40, 43, 28, 28},
}

var padSticks = []struct {
	right, down, click input.Control
	x, y               float32
}{
	{input.PadLeftStickRight, input.PadLeftStickDown, input.PadL3, -135, -27},
	{input.PadRightStickRight, input.PadRightStickDown, input.PadR3, 66, 43},
}

// PadDiagram is a picture of a gamepad that shows what has been mapped, what is pressed and what is asked for.
type PadDiagram struct {
	Centre scene.Point
	Asked  input.Control // optional
	Pulse  float32       // 0 to 1, which animates the control that is asked for
	Read   func(input.Control) (value float32, mapped bool)
}

// Draw draws the diagram, which covers about 480 by 320 units.
func (d PadDiagram) Draw(c *scene.Canvas) {
	capsule(c, d.at(-120, 0), d.at(120, 0), 90, padBody)
	capsule(c, d.at(-152.5, -10), d.at(-184, 102), 56, padBody)
	capsule(c, d.at(152.5, -10), d.at(184, 102), 56, padBody)
	for _, b := range padButtons {
		reach := (b.width - b.height) / 2
		d.drawButton(c, b.control, b.label, d.at(b.x-reach, b.y), d.at(b.x+reach, b.y), b.height/2)
	}
	for _, s := range padSticks {
		right, hasX := d.Read(s.right)
		down, hasY := d.Read(s.down)
		rim, label := padUnmapped, ""
		switch {
		case d.Asked == s.right:
			rim, label = colour.Cyan, "→"
			right = d.Pulse
		case d.Asked == s.down:
			rim, label = colour.Cyan, "↓"
			down = d.Pulse
		case hasX && hasY:
			rim = padMapped
		}
		well := d.at(s.x, s.y)
		top := d.at(s.x+right*stickTravel, s.y+down*stickTravel)
		capsule(c, well, well, stickWell, rim)
		capsule(c, well, well, stickWell-3, colour.Ink)
		if label == "" {
			d.drawButton(c, s.click, "", top, top, stickCap)
		} else {
			capsule(c, top, top, stickCap, colour.Cyan)
			c.Text(label, top.X, top.Y, padLabel(colour.Ink))
		}
	}
}

func (d PadDiagram) at(x, y float32) scene.Point {
	return scene.Point{X: d.Centre.X + x, Y: d.Centre.Y + y}
}

func (d PadDiagram) drawButton(c *scene.Canvas, control input.Control, label string, from, to scene.Point, radius float32) {
	fill, ink := padUnmapped, colour.Mist
	switch value, mapped := d.Read(control); {
	case control == d.Asked:
		capsule(c, from, to, radius+3+4*d.Pulse, colour.White)
		fill, ink = colour.Cyan, colour.Ink
	case mapped:
		fill, ink = padMapped.Mix(colour.White, value), colour.Ink
	}
	capsule(c, from, to, radius, fill)
	c.Text(label, (from.X+to.X)/2, from.Y, padLabel(ink))
}

func padLabel(ink colour.RGBA) scene.Style {
	return scene.Style{Font: assets.Bold, Size: 16, Colour: ink, Align: scene.Centre}
}

// capsule paints all that lies within a radius of a line.
func capsule(c *scene.Canvas, from, to scene.Point, radius float32, fill colour.RGBA) {
	const halfSides = 16
	heading := geom.Atan2(to.Y-from.Y, to.X-from.X)
	corner := func(i int) scene.Point {
		end := i / (halfSides + 1) % 2
		centre := [2]scene.Point{to, from}[end]
		angle := heading + 180*geom.Degree*(float32(i%(halfSides+1))/halfSides+float32(end)-0.5)
		return scene.Point{X: centre.X + radius*geom.Cos(angle), Y: centre.Y + radius*geom.Sin(angle)}
	}
	for i := range 2 * (halfSides + 1) {
		a, b := corner(i), corner(i+1)
		c.FillQuad([4]scene.Point{from, a, b, b}, fill)
	}
}
