package headtrack

import (
	"image"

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

// draw shows the smiley, shrunk and moved as far as it must be to lie within a frame.
func (m *mood) draw(s *scene.Scene, face smiley, within scene.Rect) {
	if m.textures[m.expression] == 0 {
		m.textures[m.expression] = s.Textures.Add(m.expression.paint())
	}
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

// paint draws a face from signed distance functions. It spans -1 to 1, with Y down.
func (e expression) paint() *image.RGBA {
	const size, outline, brown = 256, 0.95, colour.RGBA(0x3a2410ff)
	skins := [expressionCount]colour.RGBA{0xffd93bff, 0xffd93bff, 0xffc542ff, 0xffa94dff, 0xff9a5cff, 0xb9c7d6ff}
	inside := func(distance float32) float32 { return geom.Clamp(0.5-distance*size/2, 0, 1) }
	img := image.NewRGBA(image.Rect(0, 0, size, size))
	for i := range size * size {
		p := geom.V((float32(i%size)+0.5)*2/size-1, (float32(i/size)+0.5)*2/size-1, 0)
		half := geom.V(geom.Abs(p.X), p.Y, 0)
		skin := skins[e].Mix(colour.White, 0.35-0.5*p.Dist(geom.V(-0.3, -0.55, 0))).Mix(0xe07a10ff, 0.5*(p.Dist(geom.V(-0.1, -0.3, 0))-0.7))
		texel := skin.Mix(brown, inside(min(e.eye(half), e.mouth(half), outline-0.05-p.Len()))).Fade(inside(p.Len() - outline)).Bytes()
		copy(img.Pix[4*i:], texel[:])
	}
	return img
}

// stroke is a line of an eye, from a height beside the nose outward.
func stroke(p geom.Vec3, y0, x1, y1 float32) float32 {
	const halfWidth = 0.05
	return p.Dist(geom.Capsule{A: geom.V(0.2, y0, 0), B: geom.V(x1, y1, 0)}.Nearest(p)) - halfWidth
}

func oval(p geom.Vec3, x, y, width, height float32) float32 {
	return geom.V(p.X-x, (p.Y-y)*width/height, 0).Len() - width
}

func (e expression) eye(p geom.Vec3) float32 {
	switch e {
	case wincing:
		return min(stroke(p, -0.2, 0.48, -0.34), stroke(p, -0.2, 0.48, -0.08))
	case dead:
		return min(stroke(p, -0.35, 0.46, -0.09), stroke(p, -0.09, 0.46, -0.35))
	case worried, frightened:
		return min(oval(p, 0.32, -0.14, 0.1, 0.14), stroke(p, -0.5, 0.5, -0.38))
	}
	return oval(p, 0.31, -0.22, 0.1, 0.17)
}

func (e expression) mouth(p geom.Vec3) float32 {
	// bow is a line that rises by so much toward the mouth's corners.
	bow := func(y, rise float32) float32 {
		x := min(p.X, 0.38)
		return p.Dist(geom.V(x, y-rise*x*x/(0.38*0.38), 0)) - 0.055
	}
	switch e {
	case beaming:
		return max(oval(p, 0, 0.16, 0.52, 0.48), 0.18-p.Y)
	case content:
		return bow(0.48, 0.15)
	case worried:
		return bow(0.38, -0.12)
	case frightened:
		return oval(p, 0, 0.46, 0.19, 0.24)
	case wincing:
		return max(oval(p, 0, 0.6, 0.4, 0.36), p.Y-0.56)
	}
	return bow(0.44, 0)
}
