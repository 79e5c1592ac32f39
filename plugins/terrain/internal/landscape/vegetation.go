package landscape

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/noise"
)

const maxProps = 40_000 // for trees, and again for rocks; on wider land they stand further apart

// Vegetation holds the settings for a site's grass, trees and rocks.
type Vegetation struct {
	Seed         uint32
	Grass        *Heightmap // a density map, stretched over the ground; without it, density follows height and slope
	Trees, Rocks float32    // from 0 for none to 1 for the most
}

// Populate places the grass, trees and rocks, and returns the finished land.
func (s *Site) Populate(g Vegetation) *Land {
	s.placeGrass(g)
	s.Trees = s.scatter(g.Seed+20, 8, func(at geom.Vec3, slope, random float32) (odds, size float32) {
		wood := geom.Ease(0.72-0.45*g.Trees, 0.82-0.45*g.Trees, noise.Perlin(g.Seed+30, at.X/170, at.Z/170)+0.25*min(slope, 0.5))
		thrives := geom.Ease(s.Water+0.8, s.Water+2, at.Y) * (1 - geom.Ease(0.6, 0.85, slope)) * (1 - geom.Ease(s.Snow-60, s.Snow-15, at.Y))
		return min(1, 2*g.Trees) * thrives * (0.025 + 0.6*wood), 7 + 6*random + 3*wood
	})
	s.Rocks = s.scatter(g.Seed+40, 14, func(at geom.Vec3, slope, random float32) (odds, size float32) {
		scree := geom.Ease(0.55, 0.75, noise.Perlin(g.Seed+50, at.X/60, at.Z/60)+0.3*slope)
		return g.Rocks * (0.12 + 0.6*scree) * (1 - geom.Ease(0.7, 0.9, slope)), 0.9 + 3.6*random*random*random
	})
	return new(s.Land)
}

func (s *Site) placeGrass(g Vegetation) {
	for z := range s.Rows {
		for x := range s.Columns {
			i, at := z*s.Columns+x, s.Point(x, z)
			var density float32
			if g.Grass != nil {
				density = g.Grass.sample(float32(x)/float32(s.Columns-1), float32(z)/float32(s.Rows-1))
			} else {
				density = geom.Ease(s.Water+0.4, s.Water+1.4, at.Y) * (1 - geom.Ease(s.Snow-40, s.Snow-5, at.Y)) * (1 - geom.Ease(0.45, 0.8, s.slope(x, z)))
				if density > 0 {
					density *= 0.35 + 0.65*geom.Ease(0.3, 0.55, noise.Perlin(g.Seed+10, at.X/23, at.Z/23))
				}
			}
			s.Grass[i] = uint8(density*float32(math.MaxUint8-s.Trail[i]) + 0.5)
		}
	}
}

// scatter places props on a jittered grid: it tries one position in each square of the given side. suits also gets a
// random number from 0 to 1.
func (s *Site) scatter(seed uint32, side float32, suits func(at geom.Vec3, slope, random float32) (odds, size float32)) (things []Prop) {
	width, depth := s.Cell*float32(s.Columns-1), s.Cell*float32(s.Rows-1)
	side = max(side, geom.Sqrt(width*depth/(2*maxProps)))
	for row := range int(depth / side) {
		for column := range int(width / side) {
			roll := func(n uint32) float32 { return noise.Hash(seed+n, column, row) }
			u, v := (float32(column)+0.15+0.7*roll(0))*side, (float32(row)+0.15+0.7*roll(1))*side
			x := int(u/s.Cell + 0.5)
			z := int(v/s.Cell + 0.5)
			at := s.Origin.Add(geom.V(u, 0, v))
			at.Y = s.Height(at)
			if odds, size := suits(at, s.slope(x, z), roll(2)); roll(3) < odds && !s.bare[z*s.Columns+x] {
				things = append(things, Prop{At: at, Yaw: 2 * math.Pi * roll(4), Size: size, Shape: uint8(256 * roll(5))})
			}
		}
	}
	return things
}

// slope returns the rise for each metre, where it is steepest, at a point of the grid.
func (g *Ground) slope(x, z int) float32 {
	alongX, alongZ := g.gradient(x, z)
	return geom.Sqrt(alongX*alongX + alongZ*alongZ)
}

func (g *Ground) gradient(x, z int) (alongX, alongZ float32) {
	left := max(x-1, 0)
	right := min(x+1, g.Columns-1)
	near := max(z-1, 0)
	far := min(z+1, g.Rows-1)
	return (g.Heights[z*g.Columns+right] - g.Heights[z*g.Columns+left]) / (g.Cell * float32(right-left)),
		(g.Heights[far*g.Columns+x] - g.Heights[near*g.Columns+x]) / (g.Cell * float32(far-near))
}

// sample returns the interpolated value at normalised coordinates.
func (r *Heightmap) sample(u, v float32) float32 {
	g := Ground{Cell: 1, Columns: r.Columns, Rows: r.Rows, Heights: r.Values}
	return g.Height(geom.V(u*float32(r.Columns-1), 0, v*float32(r.Rows-1)))
}
