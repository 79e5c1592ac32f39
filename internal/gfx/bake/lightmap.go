package bake

import (
	"image"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

const (
	rayBudget     = 520_000
	stride        = 4    // texels between the points that send rays
	surfaceOffset = 0.02 // metres off the surface
)

// occlusionHeights are the heights above a surface, in metres, at which ambient occlusion samples the distance to other
// brushes.
var occlusionHeights = [...]float32{0.14, 0.4, 1}

// lightSample is the light at one point of a chart's coarse grid, or at one probe.
type lightSample struct {
	sky, lamps geom.Vec3
	weight     float32 // 0 if the point is inside a brush
}

func (g lightSample) plus(other lightSample, share float32) lightSample {
	return lightSample{g.sky.Along(other.sky, share), g.lamps.Along(other.lamps, share), g.weight + share*other.weight}
}

// withFill returns a sample with the map's fill light added, if it has any. Such a map's lamps also shine by day, so both
// fade where the sky is visible.
func (w *world) withFill(sky, lamps geom.Vec3) lightSample {
	if w.fill != (geom.Vec3{}) {
		lamps = lamps.Add(w.fill).Scale(geom.Clamp(1.2-1.6*brightness(sky), 0.1, 1))
	}
	return lightSample{sky, lamps, 1}
}

func (c *chart) coarse() (columns, rows int) {
	return (c.texels.Dx() + stride - 2) / stride, (c.texels.Dy() + stride - 2) / stride
}

// raysFor returns as many cosine-weighted directions about Z as the ray budget allows.
func raysFor(charts []*chart) []geom.Vec3 {
	points := 1
	for _, c := range charts {
		columns, rows := c.coarse()
		points += columns * rows
	}
	return fibonacciSpiral(min(max(rayBudget/points, 5), 96), func(along float32) float32 { return geom.Sqrt(1 - along) })
}

// chartLighting is the working state for lighting one chart.
type chartLighting struct {
	*chart
	columns, rows int
	coarse        []lightSample
	anchors       []image.Point // for each point of the coarse grid, the texel under it
	occlusion     []float32     // for each texel, the ambient occlusion, which is 1 in the open
	walled        []bool        // for each texel, whether a wall stands on it
}

func (w *world) light(c *chart, rays []geom.Vec3, into *Level) {
	s := chartLighting{chart: c}
	s.columns, s.rows = c.coarse()
	s.findOcclusion(w)
	s.gather(w, rays)
	s.smooth()
	for i, occlusion := range s.occlusion {
		x, y := i%c.texels.Dx(), i/c.texels.Dx()
		g := s.interpolate(image.Pt(x, y))
		x, y = x+c.texels.Min.X, y+c.texels.Min.Y
		store(into.Ambient, x, y, g.sky.Scale(occlusion), occlusion)
		store(into.Lamps, x, y, packLamplight(g.lamps.Scale(occlusion)), geom.Sqrt(brightness(g.sky)*occlusion))
	}
}

func (s *chartLighting) findOcclusion(w *world) {
	width := s.texels.Dx()
	height := s.texels.Dy()
	plane := s.face.Plane
	s.occlusion, s.walled = make([]float32, width*height), make([]bool, width*height)
	texel := max(s.w/float32(width-1), s.h/float32(height-1))
	reach := occlusionHeights[len(occlusionHeights)-1]
	var near []*brush
	for i := range s.occlusion {
		x, t := i%width, float32(i/width)/float32(height-1)
		at := s.at(float32(x)/float32(width-1), t)
		const run = 16 // texels that share one search
		if x%run == 0 {
			end := s.at(min(1, float32(x+run)/float32(width-1)), t)
			near = w.above(plane, geom.Sweep{From: at.Along(plane.Normal, reach), To: end.Along(plane.Normal, reach), Half: geom.V(reach, reach, reach)}, near[:0])
		}
		s.occlusion[i] = occlusionAt(at, plane.Normal, near, min(1, 0.6/texel)) // coarse texels would smear it
		s.walled[i] = slices.ContainsFunc(near, func(b *brush) bool {
			return b.midExtent > 1 && b.distance(at.Along(plane.Normal, surfaceOffset)) < texel/2
		})
	}
}

// above appends the brushes that a sweep may touch, and that rise from a plane.
func (w *world) above(plane geom.Plane, s geom.Sweep, list []*brush) []*brush {
	rises := func(f geom.Face) bool {
		return slices.ContainsFunc(f.Corners, func(corner geom.Vec3) bool { return plane.Height(corner) > 3*surfaceOffset })
	}
	w.tree.Sweep(s, func(i int) float32 {
		if b := w.occluders[i]; slices.ContainsFunc(b.Shape.Faces, rises) {
			list = append(list, b)
		}
		return 1
	})
	return list
}

func occlusionAt(at, normal geom.Vec3, near []*brush, strength float32) float32 {
	const maxOcclusion = 0.2 // the share of the light that each height can remove
	left := float32(1)
	for _, height := range occlusionHeights {
		var most float32
		probe := at.Along(normal, height)
		around := geom.Box{Min: probe, Max: probe}.Grown(geom.V(height, height, height))
		for _, b := range near {
			if b.bounds.Overlaps(around) {
				closeness := geom.Clamp(1-b.distance(probe)/height, 0, 1)
				most = max(most, closeness*closeness*min(1, b.midExtent/height)) // a thin post hides little
			}
		}
		left *= 1 - maxOcclusion*strength*most
	}
	return left
}

func (s *chartLighting) gather(w *world, rays []geom.Vec3) {
	normal := s.face.Plane.Normal
	s.coarse, s.anchors = make([]lightSample, s.columns*s.rows), make([]image.Point, s.columns*s.rows)
	covers := make([]*brush, len(s.coarse))
	for i := range covers {
		at, _ := s.inCell(i, 0.5, 0.5)
		covers[i] = w.within(at)
	}
	for i, cover := range covers {
		column, row := i%s.columns, i/s.columns
		var at geom.Vec3
		at, s.anchors[i] = s.inCell(i, 0.5, 0.5)
		if cover != nil {
			if s.canBorrow(covers, column, row) {
				continue
			}
			var found bool
			at, found = s.findExposedPoint(w, i, cover)
			if !found {
				continue
			}
		}
		// Neighbouring points rotate their rays differently (interleaved sampling), and smoothing combines them.
		spin := 0.7 * float32(column%3+3*(row%3))
		u := s.u.Scale(geom.Cos(spin)).Along(s.v, geom.Sin(spin))
		v := normal.Cross(u)
		turn := func(dir geom.Vec3) geom.Vec3 { return u.Scale(dir.X).Along(v, dir.Y).Along(normal, dir.Z) }
		s.coarse[i] = w.withFill(w.skylight(at, rays, turn), w.lamplight(at, normal))
	}
}

// inCell returns a point just off the surface, some shares of the way through a cell of the coarse grid, and the texel under it.
func (s *chartLighting) inCell(i int, across, along float32) (geom.Vec3, image.Point) {
	x, y := (float32(i%s.columns)+across)/float32(s.columns), (float32(i/s.columns)+along)/float32(s.rows)
	return s.at(x, y).Along(s.face.Plane.Normal, surfaceOffset), image.Pt(int(x*float32(s.texels.Dx()-1)+0.5), int(y*float32(s.texels.Dy()-1)+0.5))
}

// canBorrow reports whether a point has a neighbour outside all brushes, from which it can take its light.
func (s *chartLighting) canBorrow(covers []*brush, column, row int) bool {
	for y := max(row-1, 0); y <= min(row+1, s.rows-1); y++ {
		if slices.Contains(covers[y*s.columns:][max(column-1, 0):min(column+2, s.columns)], nil) {
			return true
		}
	}
	return false
}

// findExposedPoint moves a point that is inside a brush to an exposed side of its cell, such as a strip of wall above a
// panel.
func (s *chartLighting) findExposedPoint(w *world, i int, cover *brush) (at geom.Vec3, found bool) {
	const near, far = 0.03, 0.97
	for _, side := range [...][2]float32{{near, 0.5}, {far, 0.5}, {0.5, near}, {0.5, far}} {
		if at, texel := s.inCell(i, side[0], side[1]); cover.distance(at) > 0 && w.within(at) == nil {
			s.anchors[i] = texel
			return at, true
		}
	}
	return at, false
}

// wallBetween reports whether a wall stands between two texels, through which no light must leak.
func (s *chartLighting) wallBetween(from, to image.Point) bool {
	off := to.Sub(from)
	steps := max(off.X, -off.X, off.Y, -off.Y)
	for step := 1; step < steps; step++ {
		if p := from.Add(off.Mul(step).Div(steps)); s.walled[p.Y*s.texels.Dx()+p.X] {
			return true
		}
	}
	return false
}

// smooth averages each point with its neighbours. A point inside a brush takes all its light from them.
func (s *chartLighting) smooth() {
	smoothed := make([]lightSample, len(s.coarse))
	for i, own := range s.coarse {
		column, row := i%s.columns, i/s.columns
		var sum lightSample
		for y := max(row-1, 0); y <= min(row+1, s.rows-1); y++ {
			for x := max(column-1, 0); x <= min(column+1, s.columns-1); x++ {
				if own.weight == 0 || !s.wallBetween(s.anchors[i], s.anchors[y*s.columns+x]) {
					sum = sum.plus(s.coarse[y*s.columns+x], 1)
				}
			}
		}
		const minWeight = 1e-3
		if sum.weight == 0 {
			sum = lightSample{sky: geom.V(0.5, 0.5, 0.5), weight: 1}
		}
		mean := lightSample{}.plus(sum, 1/sum.weight)
		mean.lamps = mean.lamps.Lerp(own.lamps, 0.4*own.weight) // Lamp light has no noise, so it is blurred less.
		smoothed[i] = lightSample{}.plus(mean, max(own.weight, minWeight))
	}
	s.coarse = smoothed
}

// interpolate returns the light at a texel, by bilinear interpolation of the coarse grid that avoids crossing walls.
func (s *chartLighting) interpolate(texel image.Point) lightSample {
	split := func(at, texels, points int) (first int, onward float32) {
		place := geom.Clamp(float32(at)/float32(texels-1)*float32(points)-0.5, 0, float32(points-1))
		return int(place), place - float32(int(place))
	}
	column, right := split(texel.X, s.texels.Dx(), s.columns)
	row, up := split(texel.Y, s.texels.Dy(), s.rows)
	var sum lightSample
	for corner := range 4 {
		dx, dy := corner%2, corner/2
		x, y := min(column+dx, s.columns-1), min(row+dy, s.rows-1)
		share := geom.Abs(float32(1-dx)-right)*geom.Abs(float32(1-dy)-up) + 1e-3
		if s.wallBetween(texel, s.anchors[y*s.columns+x]) {
			share *= 1e-3
		}
		sum = sum.plus(s.coarse[y*s.columns+x], share)
	}
	return lightSample{}.plus(sum, 1/sum.weight)
}
