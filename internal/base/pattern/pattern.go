// Package pattern generates the game's procedural textures.
package pattern

import (
	"image"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/noise"
)

// A pattern is a tiling procedural texture. It returns the texel at a point of the unit square, where v runs up a wall.
type pattern func(u, v float32) colour.RGBA

// Named returns a generator for each texture that a material can name.
func Named() map[string]func() *image.RGBA {
	generators := map[string]func() *image.RGBA{}
	for name, p := range map[string]pattern{
		"brushed": brushed, "curtain": curtainWall, "leaves": leaves, "panels": panels, "planks": planks,
		"ribs": ribs, "slabs": slabs, "stucco": stucco, "veins": veins, "windows": windows,
	} {
		generators[name] = p.paint
	}
	return generators
}

// Clouds generates a texture that tiles, and is brighter where cloud is thicker.
func Clouds() *image.RGBA { return pattern(cumulus).paint() }

func (p pattern) paint() *image.RGBA {
	const size = 512
	img := image.NewRGBA(image.Rect(0, 0, size, size))
	for i := range size * size {
		texel := p((float32(i%size)+0.5)/size, (float32(i/size)+0.5)/size).Bytes()
		copy(img.Pix[4*i:], texel[:])
	}
	return img
}

func cumulus(u, v float32) colour.RGBA {
	a, b := u+v, v-u+1 // A rotated lattice hides the square one.
	return grey(0.46*tiling(u, v, 7, 7) + 0.28*tiling(a, b, 11, 11) + 0.15*tiling(u, v, 37, 37) + 0.07*tiling(a, b, 53, 53) + 0.04*tiling(u, v, 160, 160))
}

func stucco(u, v float32) colour.RGBA {
	return grey(0.95 + 0.025*tiling(u, v, 6, 6) + 0.025*tiling(u, v, 128, 128))
}

// panels is cast concrete, with joints and the holes that the formwork leaves.
func panels(u, v float32) colour.RGBA {
	c := cellAt(u, v, 2, 4)
	shade := 0.89 + 0.04*c.random + 0.04*tiling(u, v, 8, 8) + 0.03*tiling(u, v, 128, 128)
	hole := geom.V((geom.Abs(c.u-0.5)-0.38)/2, (geom.Abs(c.v-0.5)-0.3)/4, 0).Len()
	return grey(shade * (0.72 + 0.28*edge(c.margin, 0.002)) * (0.7 + 0.3*edge(hole, 0.005)))
}

func slabs(u, v float32) colour.RGBA {
	if int(v*8)%2 == 1 {
		u = geom.Fract(u + 0.125)
	}
	c := cellAt(u, v, 4, 8)
	shade := 0.86 + 0.08*c.random + 0.03*tiling(u, v, 12, 12) + 0.03*tiling(u, v, 256, 256)
	return grey(shade * (0.68 + 0.32*edge(c.margin, 0.0015))).Fade(0.75 + 0.25*c.random)
}

func brushed(u, v float32) colour.RGBA { return grey(0.86 + 0.14*tiling(u, v, 3, 256)) }

func planks(u, v float32) colour.RGBA {
	c := cellAt(u, v, 1, 10)
	return grey((0.76 + 0.12*c.random + 0.12*tiling(u, v, 4, 160)) * (0.45 + 0.55*edge(c.margin, 0.004)))
}

// ribs is painted sheet steel with upright corrugations, and streaks that rain has left.
func ribs(u, v float32) colour.RGBA {
	ridge := geom.Clamp(5*geom.Abs(geom.Fract(12*u)-0.5)-0.75, 0, 1)
	return grey(0.72 + 0.2*ridge + 0.05*tiling(u, v, 40, 2) + 0.03*tiling(u, v, 4, 4))
}

func leaves(u, v float32) colour.RGBA {
	growth := 0.25*tiling(u, v, 7, 7) + 0.45*tiling(u+v, v-u+1, 24, 24) + 0.3*tiling(u, v, 72, 72)
	return colour.RGBA(0x4c7a70ff).Mix(0xfffac8ff, 1.9*growth-0.4)
}

// veins is polished stone, in large square tiles.
func veins(u, v float32) colour.RGBA {
	c := cellAt(u, v, 4, 4)
	a, b := u+v+c.random, v-u+1+3*c.random // Each tile is cut from a different part of the block.
	vein := geom.Abs(0.6*tiling(a, b, 4, 9) + 0.28*tiling(a, b, 17, 23) + 0.12*tiling(u, v, 64, 64) - 0.5)
	joint := edge(c.margin, 0.0008)
	shade := 0.91 + 0.04*c.random + 0.05*min(1, 14*vein)
	return grey(shade * (0.8 + 0.2*joint)).Fade(1 - 0.3*c.random*joint)
}

// windows is four storeys of pale wall with ribbon windows.
func windows(u, v float32) colour.RGBA {
	c := cellAt(u, v, 8, 4)
	switch {
	case c.v < 0.3 || c.v > 0.8:
		return grey(0.94 + 0.04*tiling(u, v, 16, 16))
	case c.u < 0.035 || c.u > 0.965 || c.v < 0.32 || c.v > 0.78:
		return 0x66727fff
	}
	return colour.RGBA(0x2f506e10).Mix(0x6d9cbd10, 0.6*c.random+(0.8-c.v)*0.7)
}

// curtainWall is four storeys of glass in a thin frame.
func curtainWall(u, v float32) colour.RGBA {
	c := cellAt(u, v, 8, 4)
	if c.u < 0.03 || c.u > 0.97 || c.v < 0.035 || geom.Abs(c.v-0.26) < 0.008 {
		return 0xdbe4ecff
	}
	glass := colour.RGBA(0x3b7cab10).Mix(0x74b6d910, 0.45*c.random+0.55*tiling(u, v, 2, 2))
	if c.v < 0.26 {
		return glass.Mix(0x27496810, 0.4)
	}
	return glass
}

// cell is a place within one rectangle of a grid over the unit square.
type cell struct {
	u, v   float32 // 0 to 1 across the rectangle
	margin float32 // distance to its nearest side
	random float32 // 0 to 1, the same all over it
}

func cellAt(u, v, columns, rows float32) cell {
	c := cell{u: geom.Fract(u * columns), v: geom.Fract(v * rows), random: hash(int(u*columns), int(v*rows))}
	c.margin = min(min(c.u, 1-c.u)/columns, min(c.v, 1-c.v)/rows)
	return c
}

// tiling is value noise from 0 to 1, on a lattice that wraps around the unit square. U and v must not be negative.
func tiling(u, v float32, columns, rows int) float32 {
	return noise.Value(u*float32(columns), v*float32(rows), func(x, y int) float32 { return hash(x%columns, y%rows+columns) })
}

// hash returns a number from 0 to 1 for a lattice point.
func hash(x, y int) float32 {
	h := uint32(x)*0x9e3779b1 + uint32(y)*0x7f4a7c15 + 1
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return float32(h>>8) / (1 << 24)
}

// edge rises from 0 to 1, over about a texel, as a distance passes width.
func edge(distance, width float32) float32 { return geom.Clamp((distance-width)*512+0.5, 0, 1) }

func grey(shade float32) colour.RGBA {
	return colour.RGBA(geom.Clamp(shade, 0, 1)*255)*0x01010100 | 0xff
}
