package city

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
)

// In metres.
const (
	islandDepth  = 6
	seaLevel     = -2
	seaReach     = 3500 // from the city's middle
	hillDistance = 650  // between the city and the tops of the nearest hills
)

// extent returns the box of the ground under all the cells, in the city's own frame.
func (s *generator) extent() geom.Box {
	const rim = 1.5 // cells from the middle of the ring road
	return geom.Box{
		Min: geom.V((float32(s.first.x)-rim)*tileSize, -islandDepth, (float32(s.first.z)-rim)*tileSize),
		Max: geom.V((float32(s.last.x)+rim)*tileSize, 0, (float32(s.last.z)+rim)*tileSize),
	}
}

// island returns the one solid that bears the city. The tiles draw its top.
func (s *generator) island() maps.Brush {
	wall := maps.Side{Material: "concrete"}
	return maps.Brush{Shape: block(s.extent()).Placed(s.pose), Material: wall.Material, Solid: true, Sides: []maps.Side{top: {}, {}, wall, wall, wall, wall}}
}

// addSurroundings adds the island, and the sea with hills on its horizon.
func (s *generator) addSurroundings() {
	s.level.Brushes = append(s.level.Brushes, s.island())
	if !s.sea {
		return
	}
	scenery := func(shape *geom.Convex, material string) {
		s.level.Brushes = append(s.level.Brushes, maps.Brush{Shape: shape.Placed(s.pose), Material: material})
	}
	land := s.extent()
	// Four sheets, since one would be drawn under every street.
	for _, sheet := range [...][4]float32{
		{-seaReach, -seaReach, seaReach, land.Min.Z}, {-seaReach, land.Max.Z, seaReach, seaReach},
		{-seaReach, land.Min.Z, land.Min.X, land.Max.Z}, {land.Max.X, land.Min.Z, seaReach, land.Max.Z},
	} {
		scenery(block(geom.Box{Min: geom.V(sheet[0], seaLevel-1, sheet[1]), Max: geom.V(sheet[2], seaLevel, sheet[3])}), "water")
	}
	const hills, gap = 22, 0.2 // the gap is the share of the horizon that is open sea
	between := func(lo, hi float32) float32 { return geom.Lerp(lo, hi, s.rng.Float32()) }
	bearing := between(0, 2*math.Pi)
	for i := range hills {
		away := (land.Size().Len()/2 + hillDistance) * between(1, 1.35)
		at := land.Centre().Along(geom.Heading(bearing+(1-gap)*2*math.Pi*float32(i)/hills, 0), away)
		scenery(hill(away*between(0.22, 0.36), away*between(0.04, 0.13)).Placed(geom.Pose{At: at}.Turned(between(0, math.Pi), 0, 0)), "hedge")
	}
}

// hill returns a blunt cone around the middle of its underside.
func hill(radius, height float32) *geom.Convex {
	const faces, summit = 7, 0.1 // the summit is a share of the radius
	planes := []geom.Plane{{Normal: geom.V(0, 1, 0), Dist: height}, {Normal: geom.V(0, -1, 0)}}
	for i := range faces {
		out := geom.Heading(2*math.Pi*float32(i)/faces, 0)
		normal := out.Scale(height).Raised(radius * (1 - summit)).Unit()
		planes = append(planes, geom.Plane{Normal: normal, Dist: normal.Dot(out) * radius})
	}
	shape, _ := geom.NewConvex(planes) // it has both width and height
	return shape
}
