package landscape

import (
	"math/bits"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/noise"
)

// Heightmap is a grid of values from 0 to 1, row by row. It has no size in metres yet.
type Heightmap struct {
	Columns, Rows int
	Values        []float32

	coarse bool // whether it is from a picture of 8 bits or fewer, grey or not
}

// Generate returns a square heightmap by Fournier, Fussell and Carpenter's diamond-square. Roughness is
// the share of their height that bumps keep when their width is halved.
//
// Each new point lies on cubics through its neighbours, and not at their mean, which leaves spikes and creases.
func Generate(seed uint32, side int, roughness float32) Heightmap {
	n := max(4, 1<<bits.Len(uint(side-2))) // the grid wraps around, so that no point lacks neighbours
	grid, mask := make([]float32, n*n), n-1
	at := func(x, z int) float32 { return grid[z&mask*n+x&mask] }
	between := func(x, z, dx, dz int) float32 {
		return (9*(at(x-dx, z-dz)+at(x+dx, z+dz)) - at(x-3*dx, z-3*dz) - at(x+3*dx, z+3*dz)) / 16
	}
	stride := (MaxPoints - 1) / n // so that a seed has the same hills, however fine the grid
	bump := func(x, z int) float32 { return noise.Hash(seed, x*stride, z*stride) - 0.5 }
	for i := range 16 {
		x, z := i%4*n/4, i/4*n/4
		grid[z*n+x] = bump(x, z)
	}
	height := float32(1)
	for half := n / 8; half >= 1; half /= 2 {
		height *= geom.Sqrt(roughness)
		for z := half; z < n; z += 2 * half {
			for x := half; x < n; x += 2 * half {
				grid[z*n+x] = (between(x, z, half, half)+between(x, z, half, -half))/2 + height*bump(x, z)
			}
		}
		height *= geom.Sqrt(roughness)
		for z := 0; z < n; z += half {
			for x := half - z&half; x < n; x += 2 * half {
				grid[z*n+x] = (between(x, z, half, 0)+between(x, z, 0, half))/2 + height*bump(x, z)
			}
		}
	}
	r := Heightmap{Columns: side, Rows: side, Values: make([]float32, side*side)}
	for z := range side {
		for x := range side {
			r.Values[z*side+x] = at(x, z)
		}
	}
	low, high := slices.Min(r.Values), slices.Max(r.Values)
	for i, v := range r.Values {
		r.Values[i] = (v - low) / max(high-low, 1e-9)
	}
	return r
}

// ToGround returns the heightmap as ground of some width along X and some height, with its middle and its 0 at a place.
// The ground takes over the heightmap's memory.
func (r Heightmap) ToGround(at geom.Vec3, width, height float32) Ground {
	cell := width / float32(r.Columns-1)
	for i, v := range r.Values {
		r.Values[i] = at.Y + v*height
	}
	return Ground{Origin: geom.V(at.X-width/2, 0, at.Z-cell*float32(r.Rows-1)/2), Cell: cell, Columns: r.Columns, Rows: r.Rows, Heights: r.Values}
}

// AddMountainRing raises mountains of up to some height around the edge, and leaves a valley that runs along Z.
func (g *Ground) AddMountainRing(seed uint32, height float32) {
	const foot, crest = 0.40, 0.95 // of the way from the middle to the edge
	for z := range g.Rows {
		for x := range g.Columns {
			u, v := 2*float32(x)/float32(g.Columns-1)-1, 2*float32(z)/float32(g.Rows-1)-1
			out := geom.Sqrt(1.35*u*u + 0.92*v*v)
			if out < foot-0.15 {
				continue
			}
			if rise := geom.Ease(foot, crest, out+0.3*(noise.Perlin(seed+1, 3*u, 3*v)-0.5)); rise > 0 {
				g.Heights[z*g.Columns+x] += height * rise * (0.25*rise + 0.75*noise.Ridged(seed+2, 2.6*u, 2.6*v))
			}
		}
	}
}
