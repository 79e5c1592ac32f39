package effects

import (
	"image"
	"image/color"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/noise"
	"github.com/flinch-game/flinch/scene"
)

// look is the sprite with which a particle or a decal is drawn.
type look uint8

const (
	puff look = iota
	fire
	dot
	star
	ring
	chip
	hole
	scorch
	streak // a glow, which needs no sprite
)

// atlas holds the sprite of each look.
type atlas [streak]scene.Sprite

// spriteFunc returns a procedural sprite's brightness and opacity at a point, whose distance from the centre is r. The
// sprite's sides are at ±1.
type spriteFunc func(x, y, r float32) (grey, alpha float32)

var spriteFuncs = [streak]spriteFunc{
	puff: func(x, y, r float32) (float32, float32) {
		lumps := fractalNoise(2.2*x, 2.2*y)
		return 0.72 + 0.4*lumps, geom.Ease(0.9, 0.2, r+0.7*(0.5-lumps))
	},
	fire: func(x, y, r float32) (float32, float32) {
		tongues := fractalNoise(2.8*x+9, 2.8*y)
		return 0.3 + 0.75*geom.Ease(0.1, 0.6, tongues-0.35*r), geom.Ease(0.85, 0.45, r+0.9*(0.5-tongues))
	},
	dot: func(_, _, r float32) (float32, float32) { return 1, geom.Ease(1, 0, r) * geom.Ease(1, 0, r) },
	star: func(x, y, r float32) (float32, float32) {
		rays := geom.Ease(0.11*(1-r)+0.01, 0, min(geom.Abs(x), geom.Abs(y))) * geom.Ease(1, 0.1, r)
		halo := geom.Ease(0.7, 0, r)
		return 1, rays + halo*halo*halo
	},
	ring: func(_, _, r float32) (float32, float32) {
		inside := geom.Ease(0.55, 0.9, r)
		return 1, inside * inside * geom.Ease(0.97, 0.9, r)
	},
	chip: func(x, y, _ float32) (float32, float32) {
		edge := max(0.9*x+0.45*y, -0.8*x+0.9*y, -1.3*y-0.2*x, -0.9*x-0.4*y)
		return 0.7 + 0.3*geom.Ease(-0.1, 0.1, x+y), geom.Ease(0.55, 0.45, edge)
	},
	hole: func(x, y, r float32) (float32, float32) {
		ragged := r + 0.35*(0.5-fractalNoise(3*x, 3*y+5))
		cracks := geom.Ease(0.62, 0.85, valueNoise(5*x/max(r, 0.01)+20, 5*y/max(r, 0.01))) * geom.Ease(0.95, 0.3, r)
		return 0.05 + 0.35*geom.Ease(0.2, 0.4, ragged), max(geom.Ease(0.34, 0.24, ragged), 0.6*geom.Ease(0.7, 0.4, ragged), 0.8*cracks)
	},
	scorch: func(x, y, r float32) (float32, float32) {
		rays := valueNoise(3.5*x/max(r, 0.01), 3.5*y/max(r, 0.01)+11)
		return 0.12 + 0.25*r, 0.7 * geom.Ease(0.95, 0.1, r*(1.35-0.55*rays)+0.3*(0.5-fractalNoise(4*x, 4*y)))
	},
}

func paint(p spriteFunc) *image.NRGBA {
	const half = scene.SpriteSize / 2
	img := image.NewNRGBA(image.Rect(0, 0, scene.SpriteSize, scene.SpriteSize))
	for row := range scene.SpriteSize {
		for column := range scene.SpriteSize {
			x, y := (float32(column)+0.5)/half-1, (float32(row)+0.5)/half-1
			r := geom.Sqrt(x*x + y*y)
			grey, alpha := p(x, y, r)
			shade := uint8(255 * geom.Clamp(grey, 0, 1))
			img.SetNRGBA(column, row, color.NRGBA{R: shade, G: shade, B: shade, A: uint8(255 * min(alpha, 1) * geom.Ease(0.99, 0.9, r))})
		}
	}
	return img
}

// fractalNoise is three octaves of noise, from 0 to 1.
func fractalNoise(x, y float32) float32 {
	return (4*valueNoise(x, y) + 2*valueNoise(2.1*x+7, 2.1*y) + valueNoise(4.3*x, 4.3*y+3)) / 7
}

func valueNoise(x, y float32) float32 { return noise.Value(x, y, hash) }

// hash returns a number from 0 to 1 for a lattice point. The shapes of the sprites were tuned to its values.
func hash(column, row int) float32 {
	h := uint32(column)*0x9e3779b1 ^ uint32(row)*0x7f4a7c15
	h = (h ^ h>>15) * 0x2c1b3c6d
	return float32((h^h>>13)&0xffff) / 0xffff
}
