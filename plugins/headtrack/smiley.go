package headtrack

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

type expression int

const (
	beaming expression = iota
	content
	worried
	frightened
	wincing
	dead
	expressionCount
)

// mood is the smiley's expression, which follows the player's health.
type mood struct {
	expression expression
	wince      float32 // seconds left
	textures   [expressionCount]scene.Texture
}

func (m *mood) update(f *plugins.Frame) {
	const winceLife = 0.45
	m.prepare(f.Scene)
	m.wince -= f.Seconds
	if f.Fresh {
		m.wince = 0
	}
	for _, event := range f.Events {
		if hit, ok := event.(sim.Hit); ok && hit.Target == f.Player {
			m.wince = winceLife
		}
	}
	switch health := sim.Healths.Get(f.Now, f.Player); {
	case health == nil:
		m.expression = beaming
	case health.Now <= 0:
		m.expression = dead
	case m.wince > 0:
		m.expression = wincing
	default:
		m.expression = min(frightened, expression(4*(1-health.Now/health.Max)))
	}
}

// smiley is a place on the canvas for a face. Its tilt is in radians clockwise.
type smiley struct {
	middle       scene.Point
	radius, tilt float32
}

// prepare paints all the expressions, unless that has been done, so that none is painted in the frame of a hit.
func (m *mood) prepare(s *scene.Scene) {
	for e := range expressionCount {
		if m.textures[e] == 0 {
			m.textures[e] = s.Textures.Add(e.paint())
		}
	}
}

// draw shows the smiley, shrunk and moved as far as it must be to lie within a frame.
func (m *mood) draw(s *scene.Scene, face smiley, within scene.Rect) {
	radius := min(face.radius, within.W/2, within.H/2)
	x := geom.Clamp(face.middle.X, within.X+radius, within.X+within.W-radius)
	y := geom.Clamp(face.middle.Y, within.Y+radius, within.Y+within.H-radius)
	dx, dy := radius*geom.Cos(face.tilt), radius*geom.Sin(face.tilt)
	s.Canvas.Marks = append(s.Canvas.Marks, scene.Mark{
		Corners: [4]scene.Point{{X: x - dx + dy, Y: y - dy - dx}, {X: x + dx + dy, Y: y + dy - dx}, {X: x + dx - dy, Y: y + dy + dx}, {X: x - dx - dy, Y: y - dy + dx}},
		Colours: [4]colour.RGBA{colour.White, colour.White, colour.White, colour.White},
		Texture: m.textures[m.expression],
	})
}
