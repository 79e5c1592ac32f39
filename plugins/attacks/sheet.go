package attacks

import (
	"math"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// layer is the thickness of a shape on a sheet, in metres. A thicker shape covers a thinner one from both sides.
type layer float32

const (
	panelLayer layer = 0.004
	rimLayer   layer = 0.016
	lineLayer  layer = 0.03
)

// sheet draws flat shapes in a plane. Its points are vectors whose Z is 0, in the units of a [sim.Offset].
type sheet struct {
	*painter
	origin, right, up geom.Vec3 // The axes are longer than a metre where the sheet is magnified.
}

// sheetAt returns a sheet that is parallel to a strike's plane.
func (p *painter) sheetAt(origin geom.Vec3, plane geom.Pose, scale float32) sheet {
	return sheet{p, origin, plane.Turn.Rotate(geom.V(scale, 0, 0)), plane.Turn.Rotate(geom.V(0, scale, 0))}
}

func xy(x, y float32) geom.Vec3 { return geom.V(x, y, 0) }

func pointOf(o sim.Offset) geom.Vec3 { return xy(o.Right, o.Up) }

// leftOf returns a vector turned anticlockwise by a right angle.
func leftOf(v geom.Vec3) geom.Vec3 { return xy(-v.Y, v.X) }

// spoke returns the unit vector at some turns anticlockwise from the right.
func spoke(turns float32) geom.Vec3 {
	return xy(geom.Cos(2*math.Pi*turns), geom.Sin(2*math.Pi*turns))
}

func (s sheet) vector(v geom.Vec3) geom.Vec3 { return s.right.Scale(v.X).Along(s.up, v.Y) }

func (s sheet) place(point geom.Vec3) geom.Vec3 { return s.origin.Add(s.vector(point)) }

// moved returns the sheet with its origin at a point, and its X along a unit vector.
func (s sheet) moved(origin, x geom.Vec3) sheet {
	return sheet{s.painter, s.place(origin), s.vector(x), s.vector(leftOf(x))}
}

// width returns the width of a line of some metres. It is at least some pixels, and close up, at most six times that.
func (s sheet) width(metres, pixels float32) float32 {
	least := pixels * max(s.pixel(s.origin), 0.001) / s.right.Len()
	return geom.Clamp(metres, least, 6*least)
}

// depth returns the vector through a layer. Layers are thicker further off, where the depth buffer is coarser.
func (s sheet) depth(l layer) geom.Vec3 {
	return s.right.Cross(s.up).Unit().Scale(float32(l) * geom.Clamp(50*s.pixel(s.origin), 0.2, 8))
}

// patch draws the parallelogram with two sides from a corner.
func (s sheet) patch(corner, x, y geom.Vec3, l layer, ink colour.RGBA) {
	z := s.depth(l)
	s.solid(s.box, s.place(corner).Along(z, -0.5), s.vector(x), s.vector(y), z, ink)
}

// rect draws the rectangle between two corners, unless it is empty.
func (s sheet) rect(low, high geom.Vec3, l layer, ink colour.RGBA) {
	if high.X > low.X && high.Y > low.Y {
		s.patch(low, xy(high.X-low.X, 0), xy(0, high.Y-low.Y), l, ink)
	}
}

// border draws a band round the outside of a rectangle.
func (s sheet) border(low, high geom.Vec3, width float32, l layer, ink colour.RGBA) {
	s.rect(xy(low.X-width, low.Y-width), xy(low.X, high.Y+width), l, ink)
	s.rect(xy(high.X, low.Y-width), xy(high.X+width, high.Y+width), l, ink)
	s.rect(xy(low.X, low.Y-width), xy(high.X, low.Y), l, ink)
	s.rect(xy(low.X, high.Y), xy(high.X, high.Y+width), l, ink)
}

func (s sheet) triangle(a, b, c geom.Vec3, l layer, ink colour.RGBA) {
	z := s.depth(l)
	s.solid(s.wedge, s.place(a).Along(z, -0.5), s.vector(b.Sub(a)), s.vector(c.Sub(a)), z, ink)
}

func (s sheet) line(from, to geom.Vec3, width float32, l layer, ink colour.RGBA) {
	across := leftOf(to.Sub(from).Unit()).Scale(width)
	s.patch(from.Along(across, -0.5), to.Sub(from), across, l, ink)
}

// chevron draws an arrowhead that points along a unit vector. It is twice as wide as its size, and as long.
func (s sheet) chevron(tip, way geom.Vec3, size float32, ink colour.RGBA) {
	for _, side := range [...]float32{-size, size} {
		s.patch(tip, way.Scale(-0.6*size).Along(leftOf(way), side), way.Scale(-0.45*size), lineLayer, ink)
	}
}

// ring draws a regular polygon, turned by some turns. Each side is drawn for a share of its length, at its corners.
func (s sheet) ring(radius float32, sides int, turns, share, width float32, l layer, ink colour.RGBA) {
	for i := range sides {
		from := spoke(turns + float32(i)/float32(sides)).Scale(radius)
		to := spoke(turns + float32(i+1)/float32(sides)).Scale(radius)
		mitre := to.Sub(from).Unit().Scale(2 * width / float32(sides))
		if share >= 1 {
			s.line(from.Sub(mitre), to.Add(mitre), width, l, ink)
			continue
		}
		s.line(from.Sub(mitre), from.Lerp(to, share/2), width, l, ink)
		s.line(to.Add(mitre), to.Lerp(from, share/2), width, l, ink)
	}
}
