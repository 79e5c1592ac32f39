package landscape

import (
	"iter"
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/noise"
)

// Site is a landscape under construction. Reshape it, and then call [Site.Populate].
type Site struct {
	Land
	flattened []uint8 // how far each point belongs to a clearing, from 0 to 255
	bare      []bool  // whether it is kept free of trees and rocks
}

// NewSite returns bare ground, with its shore and its snow at some heights.
func NewSite(g Ground, water, snow float32) *Site {
	n := len(g.Heights)
	return &Site{Land{Ground: g, Grass: make([]uint8, n), Trail: make([]uint8, n), Water: water, Snow: snow}, make([]uint8, n), make([]bool, n)}
}

// Strip is the ground within a radius of a line, seen from above. If the line has no length, it is a disc.
type Strip struct {
	From, To geom.Vec3
	Radius   float32
}

// stripPoint is a point of the grid, near a strip.
type stripPoint struct {
	index  int
	at     geom.Vec3
	along  float32 // the share of the strip's line that comes before it
	beyond float32 // metres outside the strip, or less than 0 within
}

// pointsNear yields the grid points that are within a margin of a strip.
func (g *Ground) pointsNear(s Strip, margin float32) iter.Seq[stripPoint] {
	return func(yield func(stripPoint) bool) {
		reach, way := s.Radius+margin, s.To.Sub(s.From).Flat()
		cells := g.cellsUnder(geom.BoxAround(s.From, s.To).Grown(geom.V(reach, 0, reach)))
		for z := cells.near; z <= cells.far+1; z++ {
			for x := cells.left; x <= cells.right+1; x++ {
				p := stripPoint{index: z*g.Columns + x, at: g.Point(x, z)}
				off := p.at.Sub(s.From).Flat()
				p.along = geom.Clamp(off.Dot(way)/max(way.Dot(way), 1e-6), 0, 1)
				p.beyond = off.Dist(way.Scale(p.along)) - s.Radius
				if p.beyond < margin && !yield(p) {
					return
				}
			}
		}
	}
}

// DigLake makes a lake of some depth, with a wandering shore.
func (s *Site) DigLake(seed uint32, lake Strip, depth float32) {
	const shelf, beach = 0.07, 0.3 // the slope at the shore; and the share of the radius by which that wanders
	bank := max(lake.Radius, 4*s.Cell)
	for p := range s.pointsNear(lake, bank+beach*lake.Radius) {
		out := p.beyond + 2*beach*lake.Radius*(noise.Perlin(seed, p.at.X/lake.Radius*1.3, p.at.Z/lake.Radius*1.3)-0.5)
		bed := s.Water + max(shelf*out, -depth)
		s.Heights[p.index] = geom.Lerp(min(bed, p.at.Y), p.at.Y, geom.Ease(0, bank, out))
	}
}

// Flatten levels a strip at its mean height plus a lift, or at the height of a clearing that it touches.
func (s *Site) Flatten(pad Strip, lift float32) {
	const bankSlope = 0.2
	pad.Radius += 1.5 * s.Cell // so that every cell that it touches is level
	var sum, count float64
	for p := range s.pointsNear(pad, 0) {
		sum, count = sum+float64(p.at.Y), count+1
	}
	height := max(float32(sum/max(count, 1)), s.Water+1) + lift
	bank := 4 * s.Cell
	for p := range s.pointsNear(pad, 0) {
		if s.flattened[p.index] == math.MaxUint8 {
			height = p.at.Y
			break
		}
	}
	for p := range s.pointsNear(pad, 0) {
		bank = max(bank, min(geom.Abs(p.at.Y-height)/bankSlope, 3*pad.Radius))
	}
	for p := range s.pointsNear(pad, bank) {
		share := 1 - geom.Ease(0, bank, p.beyond)
		s.regrade(p, height, share)
		if p.beyond <= 0 {
			s.Heights[p.index], s.bare[p.index] = height, true
		}
		s.flattened[p.index] = max(s.flattened[p.index], uint8(math.MaxUint8*share))
	}
}

// regrade moves a point some of the way to a height, as far as no clearing holds it.
func (s *Site) regrade(p stripPoint, height, share float32) {
	s.Heights[p.index] = geom.Lerp(p.at.Y, height, share*(1-float32(s.flattened[p.index])/math.MaxUint8))
}

// AddTrail makes a track: level from side to side, smooth along its length, and bare.
func (s *Site) AddTrail(track Strip) {
	const smoothing, verge = 24, 3 // metres
	profile := make([]float32, 2+int(track.From.Flat().Dist(track.To.Flat())/s.Cell))
	last := len(profile) - 1
	for i := range profile {
		profile[i] = s.Height(track.From.Lerp(track.To, float32(i)/float32(last)))
	}
	for range min(int(smoothing*smoothing/(s.Cell*s.Cell)), 500) {
		for i := 1; i < last; i++ {
			profile[i] = (profile[i-1] + 2*profile[i] + profile[i+1]) / 4
		}
	}
	bank := max(3*track.Radius, 3*s.Cell)
	for p := range s.pointsNear(track, bank) {
		along := p.along * float32(last)
		i := min(int(along), last-1)
		s.regrade(p, geom.Lerp(profile[i], profile[i+1], along-float32(i)), 1-geom.Ease(0, bank, p.beyond))
		fray := track.Radius * 0.6 * (noise.Perlin(0, p.at.X/9, p.at.Z/9) - 0.5)
		s.Trail[p.index] = max(s.Trail[p.index], uint8(math.MaxUint8*(1-geom.Ease(-s.Cell/2, s.Cell, p.beyond+fray))))
		s.bare[p.index] = s.bare[p.index] || p.beyond < verge
	}
}

// ExcludeProps keeps trees and rocks out of a strip.
func (s *Site) ExcludeProps(strip Strip) {
	for p := range s.pointsNear(strip, s.Cell) {
		s.bare[p.index] = true
	}
}

// ExcludeGrass keeps grass off the points that a floor covers.
func (s *Site) ExcludeGrass(floor *geom.Convex) {
	box := floor.Bounds()
	for p := range s.pointsNear(Strip{box.Centre(), box.Centre(), box.Size().Flat().Len() / 2}, 0) {
		if _, covered := floor.Sweep(geom.Sweep{From: p.at.Raised(0.5), To: p.at, Half: geom.V(s.Cell/2, 0, s.Cell/2)}); covered {
			s.Trail[p.index] = math.MaxUint8
		}
	}
}
