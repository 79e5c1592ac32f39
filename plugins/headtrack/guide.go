package headtrack

import (
	"image"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// drawGuide shows where to sit, while no face is found.
func (p *picture) drawGuide(s *scene.Scene, within scene.Rect) {
	if p.guide == 0 {
		p.guide = s.Textures.Add(paintGuide())
	}
	side := min(within.W, within.H)
	s.Canvas.Picture(scene.Rect{X: within.X + (within.W-side)/2, Y: within.Y + within.H - side, W: side, H: side}, p.guide, false)
}

// paintGuide draws the outline of a head and shoulders, with a dark edge for a bright room. It spans -1 to 1, with Y down.
func paintGuide() *image.RGBA {
	const size, halfWidth, edgeWidth = 160, 0.018, 0.018
	inside := func(distance float32) float32 { return geom.Clamp(0.5-distance*size/2, 0, 1) }
	img := image.NewRGBA(image.Rect(0, 0, size, size))
	for i := range size * size {
		p := geom.V((float32(i%size)+0.5)*2/size-1, (float32(i/size)+0.5)*2/size-1, 0)
		radius, _ := octagon(geom.V(p.X, 0.85*(p.Y+0.14), 0))
		head := radius - 0.4
		shoulders := geom.V(max(geom.Abs(p.X)-0.3, 0), p.Y-1.08, 0).Len() - 0.56
		distance := min(geom.Abs(head), geom.Abs(shoulders)) - halfWidth
		ink := colour.Ink.Fade(0.45).Mix(colour.White.Fade(0.9), inside(distance))
		texel := ink.Fade(inside(distance-edgeWidth) * geom.Ease(0.98, 0.8, p.Y)).Bytes()
		copy(img.Pix[4*i:], texel[:])
	}
	return img
}
