package bake

import (
	"image"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

const (
	rayBudget = 520_000
	stride    = 4    // texels between the points that send rays
	lift      = 0.02 // metres off the surface
)

// contactHeights are those, in metres above a surface, at which it looks for something nearer than itself.
var contactHeights = [...]float32{0.14, 0.4, 1}

// gathered is the light at a point of the coarse grid.
type gathered struct {
	sky, lamps geom.Vec3
	weight     float32 // 0 if the point is buried
}

func (g gathered) plus(other gathered, share float32) gathered {
	return gathered{g.sky.Along(other.sky, share), g.lamps.Along(other.lamps, share), g.weight + share*other.weight}
}

// filled adds the map's fill light, if it has any. Its lamps count by day too, so both give way to the sky.
func (w *world) filled(sky, lamps geom.Vec3) gathered {
	if w.fill != (geom.Vec3{}) {
		lamps = lamps.Add(w.fill).Scale(geom.Clamp(1.2-1.6*brightness(sky), 0.1, 1))
	}
	return gathered{sky, lamps, 1}
}

func (c *chart) coarse() (columns, rows int) {
	return (c.texels.Dx() + stride - 2) / stride, (c.texels.Dy() + stride - 2) / stride
}

// raysFor returns directions about Z, as many as the budget allows, and most where they count most (Lambert).
func raysFor(charts []*chart) []geom.Vec3 {
	points := 1
	for _, c := range charts {
		columns, rows := c.coarse()
		points += columns * rows
	}
	return spiral(min(max(rayBudget/points, 5), 96), func(along float32) float32 { return geom.Sqrt(1 - along) })
}

// sheet is a chart while it is being lit.
type sheet struct {
	*chart
	columns, rows int
	coarse        []gathered
	anchors       []image.Point // for each point of the coarse grid, the texel under it
	contact       []float32     // for each texel, the share of light that nearby things leave
	walled        []bool        // for each texel, whether something stands on it
}

func (w *world) light(c *chart, rays []geom.Vec3, into *Level) {
	s := sheet{chart: c}
	s.columns, s.rows = c.coarse()
	s.findContacts(w)
	s.gather(w, rays)
	s.smooth()
	for i, contact := range s.contact {
		x, y := i%c.texels.Dx(), i/c.texels.Dx()
		g := s.between(image.Pt(x, y))
		x, y = x+c.texels.Min.X, y+c.texels.Min.Y
		store(into.Ambient, x, y, g.sky.Scale(contact), contact)
		store(into.Lamps, x, y, packLamplight(g.lamps.Scale(contact)), geom.Sqrt(brightness(g.sky)*contact))
	}
}

func (s *sheet) findContacts(w *world) {
	width := s.texels.Dx()
	height := s.texels.Dy()
	plane := s.face.Plane
	s.contact, s.walled = make([]float32, width*height), make([]bool, width*height)
	texel, reach := max(s.w/float32(width-1), s.h/float32(height-1)), contactHeights[len(contactHeights)-1]
	var near []*brush
	for i := range s.contact {
		x, t := i%width, float32(i/width)/float32(height-1)
		at := s.at(float32(x)/float32(width-1), t)
		const run = 16 // texels that share one search
		if x%run == 0 {
			end := s.at(min(1, float32(x+run)/float32(width-1)), t)
			near = w.above(plane, geom.Sweep{From: at.Along(plane.Normal, reach), To: end.Along(plane.Normal, reach), Half: geom.V(reach, reach, reach)}, near[:0])
		}
		s.contact[i] = contactAt(at, plane.Normal, near, min(1, 0.6/texel)) // coarse texels would smear it
		s.walled[i] = slices.ContainsFunc(near, func(b *brush) bool { return b.girth > 1 && b.distance(at.Along(plane.Normal, lift)) < texel/2 })
	}
}

// above appends the brushes that a sweep may touch, and that rise from a plane.
func (w *world) above(plane geom.Plane, s geom.Sweep, list []*brush) []*brush {
	rises := func(f geom.Face) bool {
		return slices.ContainsFunc(f.Corners, func(corner geom.Vec3) bool { return plane.Height(corner) > 3*lift })
	}
	w.tree.Sweep(s, func(i int) float32 {
		if b := w.blockers[i]; slices.ContainsFunc(b.Shape.Faces, rises) {
			list = append(list, b)
		}
		return 1
	})
	return list
}

func contactAt(at, normal geom.Vec3, near []*brush, strength float32) float32 {
	const darkest = 0.2 // that each height can take away
	left := float32(1)
	for _, height := range contactHeights {
		var most float32
		probe := at.Along(normal, height)
		around := geom.Box{Min: probe, Max: probe}.Grown(geom.V(height, height, height))
		for _, b := range near {
			if b.bounds.Overlaps(around) {
				closeness := geom.Clamp(1-b.distance(probe)/height, 0, 1)
				most = max(most, closeness*closeness*min(1, b.girth/height)) // a thin post hides little
			}
		}
		left *= 1 - darkest*strength*most
	}
	return left
}

func (s *sheet) gather(w *world, rays []geom.Vec3) {
	normal := s.face.Plane.Normal
	s.coarse, s.anchors = make([]gathered, s.columns*s.rows), make([]image.Point, s.columns*s.rows)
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
			at, found = s.unearth(w, i, cover)
			if !found {
				continue
			}
		}
		// Neighbours look between each other's rays, and smoothing pools what they see.
		spin := 0.7 * float32(column%3+3*(row%3))
		u := s.u.Scale(geom.Cos(spin)).Along(s.v, geom.Sin(spin))
		v := normal.Cross(u)
		turn := func(way geom.Vec3) geom.Vec3 { return u.Scale(way.X).Along(v, way.Y).Along(normal, way.Z) }
		s.coarse[i] = w.filled(w.skylight(at, rays, turn), w.lamplight(at, normal))
	}
}

// inCell returns a point just off the surface, some shares of the way through a cell of the coarse grid, and the texel under it.
func (s *sheet) inCell(i int, across, along float32) (geom.Vec3, image.Point) {
	x, y := (float32(i%s.columns)+across)/float32(s.columns), (float32(i/s.columns)+along)/float32(s.rows)
	return s.at(x, y).Along(s.face.Plane.Normal, lift), image.Pt(int(x*float32(s.texels.Dx()-1)+0.5), int(y*float32(s.texels.Dy()-1)+0.5))
}

// canBorrow reports whether a point has a neighbour that nothing covers.
func (s *sheet) canBorrow(covers []*brush, column, row int) bool {
	for y := max(row-1, 0); y <= min(row+1, s.rows-1); y++ {
		if slices.Contains(covers[y*s.columns:][max(column-1, 0):min(column+2, s.columns)], nil) {
			return true
		}
	}
	return false
}

// unearth moves a buried point to a side of its cell that shows, such as a strip of wall above a panel.
func (s *sheet) unearth(w *world, i int, cover *brush) (at geom.Vec3, found bool) {
	const near, far = 0.03, 0.97
	for _, side := range [...][2]float32{{near, 0.5}, {far, 0.5}, {0.5, near}, {0.5, far}} {
		if at, texel := s.inCell(i, side[0], side[1]); cover.distance(at) > 0 && w.within(at) == nil {
			s.anchors[i] = texel
			return at, true
		}
	}
	return at, false
}

// parted reports whether a wall stands between two texels, through which no light must leak.
func (s *sheet) parted(from, to image.Point) bool {
	off := to.Sub(from)
	steps := max(off.X, -off.X, off.Y, -off.Y)
	for step := 1; step < steps; step++ {
		if p := from.Add(off.Mul(step).Div(steps)); s.walled[p.Y*s.texels.Dx()+p.X] {
			return true
		}
	}
	return false
}

// smooth averages each point with its neighbours. One that is buried takes its light from them.
func (s *sheet) smooth() {
	smoothed := make([]gathered, len(s.coarse))
	for i, own := range s.coarse {
		column, row := i%s.columns, i/s.columns
		var sum gathered
		for y := max(row-1, 0); y <= min(row+1, s.rows-1); y++ {
			for x := max(column-1, 0); x <= min(column+1, s.columns-1); x++ {
				if own.weight == 0 || !s.parted(s.anchors[i], s.anchors[y*s.columns+x]) {
					sum = sum.plus(s.coarse[y*s.columns+x], 1)
				}
			}
		}
		const barely = 1e-3
		if sum.weight == 0 {
			sum = gathered{sky: geom.V(0.5, 0.5, 0.5), weight: 1}
		}
		mean := gathered{}.plus(sum, 1/sum.weight)
		mean.lamps = mean.lamps.Lerp(own.lamps, 0.4*own.weight) // they have no noise, and keep more of their shape
		smoothed[i] = gathered{}.plus(mean, max(own.weight, barely))
	}
	s.coarse = smoothed
}

// between interpolates the coarse grid at a texel.
func (s *sheet) between(texel image.Point) gathered {
	split := func(at, texels, points int) (first int, onward float32) {
		place := geom.Clamp(float32(at)/float32(texels-1)*float32(points)-0.5, 0, float32(points-1))
		return int(place), place - float32(int(place))
	}
	column, right := split(texel.X, s.texels.Dx(), s.columns)
	row, up := split(texel.Y, s.texels.Dy(), s.rows)
	var sum gathered
	for corner := range 4 {
		dx, dy := corner%2, corner/2
		x, y := min(column+dx, s.columns-1), min(row+dy, s.rows-1)
		share := geom.Abs(float32(1-dx)-right)*geom.Abs(float32(1-dy)-up) + 1e-3
		if s.parted(texel, s.anchors[y*s.columns+x]) {
			share *= 1e-3
		}
		sum = sum.plus(s.coarse[y*s.columns+x], share)
	}
	return gathered{}.plus(sum, 1/sum.weight)
}
