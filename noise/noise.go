// Package noise is coherent noise over the plane, for terrain, textures and sprites that code generates.
//
// The same arguments always give the same result, so a simulation may use it. Features are about one unit apart: divide
// a position by the size that they should have.
package noise

import (
	"math"

	"github.com/flinch-game/flinch/geom"
)

// Hash is white noise: it returns a number from 0 up to 1 for a point of the integer lattice.
func Hash(seed uint32, column, row int) float32 {
	return float32(hashBits(seed, column, row)>>8) / (1 << 24)
}

// Value is value noise: it interpolates smoothly between the values that lattice gives at whole coordinates. The
// lattice is usually a hash, such as [Hash]. If it wraps its arguments, the noise tiles.
func Value(x, y float32, lattice func(column, row int) float32) float32 {
	column, across := split(x)
	row, down := split(y)
	return interpolate(lattice(column, row), lattice(column+1, row), lattice(column, row+1), lattice(column+1, row+1), across, down)
}

// Perlin is gradient noise, from about 0 to 1. It shows less of the lattice than value noise does.
func Perlin(seed uint32, x, y float32) float32 {
	column, across := split(x)
	row, down := split(y)
	slope := func(dx, dy int) float32 {
		h := hashBits(seed, column+dx, row+dy)
		return (float32(int16(h))*(across-float32(dx)) + float32(int16(h>>16))*(down-float32(dy))) / (1 << 15)
	}
	return 0.5 + 0.8*interpolate(slope(0, 0), slope(1, 0), slope(0, 1), slope(1, 1), across, down)
}

// Ridged is Musgrave's ridged multifractal noise, from 0 to 1. It has sharp crests like a mountain range, and the finer
// ones keep to high ground. Its six octaves use the seeds from seed to seed+5.
func Ridged(seed uint32, x, y float32) float32 {
	var sum float32
	amplitude, weight := float32(0.52), float32(1)
	for octave := range uint32(6) {
		crest := 1 - geom.Abs(2*Perlin(seed+octave, x, y)-1)
		sum += amplitude * weight * crest * crest
		amplitude *= 0.46
		weight = min(1, 0.3+crest*crest)
		x, y = 1.6*x+1.2*y+7.3, 1.6*y-1.2*x+3.1 // The next octave is twice as fine, and rotated off the lattice.
	}
	return sum
}

// split returns the lattice cell that holds a coordinate, and how far into the cell it lies.
func split(x float32) (cell int, fraction float32) {
	cell = int(math.Floor(float64(x)))
	return cell, x - float32(cell)
}

// interpolate blends the values at a cell's four corners, with a smoothstep along each axis.
func interpolate(topLeft, topRight, bottomLeft, bottomRight, across, down float32) float32 {
	s := across * across * (3 - 2*across)
	t := down * down * (3 - 2*down)
	return geom.Lerp(geom.Lerp(topLeft, topRight, s), geom.Lerp(bottomLeft, bottomRight, s), t)
}

func hashBits(seed uint32, column, row int) uint32 {
	h := (uint64(uint32(column))<<32 | uint64(uint32(row))) + (uint64(seed)+1)*0x9e3779b97f4a7c15
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	return uint32(h >> 32)
}
