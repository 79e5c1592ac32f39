package effects

import (
	"image"
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/noise"
	"github.com/flinch-game/flinch/scene"
)

// look is the sprite with which a particle or a decal is drawn.
type look uint8

const (
	puff look = iota
	dot
	starburst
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
	puff: func(x, y, _ float32) (grey, alpha float32) {
		// It is a heap of hexagons, each with a lighter and a darker half, to match the facets of the fire.
		const lobes = 6
		for i := range lobes {
			radius := 0.28 + 0.16*hash(i, 1)
			centre := geom.Heading(2*math.Pi*(float32(i)+0.5*hash(i, 2))/(lobes-1), 0).Scale(0.82 - radius)
			if i == lobes-1 {
				radius, centre = 0.45, geom.Vec3{}
			}
			off := geom.Euler(3*hash(i, 4), 0, 0).Rotate(geom.V(x, 0, y).Sub(centre)).Scale(1 / radius)
			cover := geom.Ease(1, 0.92, max(geom.Abs(off.X), 0.5*geom.Abs(off.X)+0.866*geom.Abs(off.Z)))
			grey = geom.Lerp(grey, 0.86+0.14*geom.Ease(-0.04, 0.04, off.X), max(cover, 1-alpha))
			alpha = max(alpha, cover)
		}
		return grey, alpha
	},
	dot: func(_, _, r float32) (float32, float32) { return 1, geom.Ease(1, 0, r) * geom.Ease(1, 0, r) },
	starburst: func(x, y, r float32) (float32, float32) {
		const points = 7
		around := (geom.Atan2(y, x)/(2*math.Pi) + 0.5) * points
		length := 0.45 + 0.55*hash(int(around)%points, 3)
		// The edge is a straight line from a point's tip to the notch beside it.
		angle := geom.Abs(geom.Fract(around)-0.5) * 2 * math.Pi / points
		inside := 0.11*(1-r*geom.Cos(angle)/length) - r*geom.Sin(angle)
		return 0.55 + 0.45*geom.Ease(0.5, 0.1, r), geom.Ease(-0.01, 0.02, inside)
	},
	hole: func(x, y, r float32) (float32, float32) {
		ragged := r + 0.3*(0.5-valueNoise(2.5*x/max(r, 0.01)+7, 2.5*y/max(r, 0.01)))
		cracks := geom.Ease(0.7, 0.76, valueNoise(6*x/max(r, 0.01)+20, 6*y/max(r, 0.01))-0.25*(r-0.5))
		return 0.05 + 0.4*geom.Ease(0.22, 0.26, r), max(geom.Ease(0.26, 0.22, r), 0.7*geom.Ease(0.5, 0.46, ragged), 0.8*cracks)
	},
	scorch: func(x, y, r float32) (float32, float32) {
		rays := valueNoise(5*x/max(r, 0.01), 5*y/max(r, 0.01)+11)
		reach := r / (0.45 + 0.55*rays*rays)
		return 0.15, 0.35*geom.Ease(1, 0.92, reach) + 0.45*geom.Ease(0.9, 0.1, reach)
	},
}

func paint(p spriteFunc) *image.NRGBA {
	return scene.PaintSprite(func(x, y float32) (grey, alpha float32) { return p(x, y, geom.Sqrt(x*x+y*y)) })
}

func valueNoise(x, y float32) float32 { return noise.Value(x, y, hash) }

// hash returns a number from 0 to 1 for a lattice point. The shapes of the sprites were tuned to its values.
func hash(column, row int) float32 {
	h := uint32(column)*0x9e3779b1 ^ uint32(row)*0x7f4a7c15
	h = (h ^ h>>15) * 0x2c1b3c6d
	return float32((h^h>>13)&0xffff) / 0xffff
}
