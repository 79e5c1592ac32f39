package meshgen

import (
	"math"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// creaseCosine is the cosine of the crease angle: the sharpest bend that is shaded smooth.
const creaseCosine = 0.76

// curve is a cubic Hermite spline through points, each an x and a y, with x rising. It is constant beyond its ends.
type curve [][2]float32

func (c curve) at(x float32) float32 {
	last := len(c) - 1
	if x <= c[0][0] {
		return c[0][1]
	}
	slope := func(i int) float32 {
		a, b := c[max(i-1, 0)], c[min(i+1, last)]
		return (b[1] - a[1]) / (b[0] - a[0])
	}
	for i := range last {
		if span := c[i+1][0] - c[i][0]; x < c[i+1][0] {
			t := (x - c[i][0]) / span
			return geom.Hermite(c[i][1], c[i+1][1], slope(i), slope(i+1), span, t)
		}
	}
	return c[last][1]
}

// sections are cuts through a surface, each of as many points. Seen from the last toward the first, each runs anticlockwise.
type sections [][]geom.Vec3

// corners returns the corners of the cell that follows a point of a section, anticlockwise from outside.
func (s sections) corners(row, column int) [4]geom.Vec3 {
	return [4]geom.Vec3{s[row][column], s[row][column+1], s[row+1][column+1], s[row+1][column]}
}

// facing returns a cell's normal, or zero if there is no such cell or it has no area.
func (s sections) facing(row, column int) geom.Vec3 {
	if row < 0 || column < 0 || row >= len(s)-1 || column >= len(s[0])-1 {
		return geom.Vec3{}
	}
	c := s.corners(row, column)
	if n := c[2].Sub(c[0]).Cross(c[3].Sub(c[1])); n.Len() > 1e-6 {
		return n.Unit()
	}
	return geom.Vec3{}
}

// normal returns the vertex normal at a point, for an adjacent cell with the given face normal.
func (s sections) normal(row, column int, facing geom.Vec3) geom.Vec3 {
	var sum geom.Vec3
	for i := range 4 {
		if n := s.facing(row-i/2, column-i%2); n.Dot(facing) > creaseCosine {
			sum = sum.Add(n)
		}
	}
	if s[row][column].X == 0 && geom.Abs(facing.X) < 0.5 { // it meets its mirror image here
		sum.X = 0
	}
	return sum.Unit()
}

// innerSurface returns the inside of a surface, drawn in a little toward its middle line.
func (s sections) innerSurface(middle float32) sections {
	const inset = 0.985
	var inner sections
	for _, section := range s {
		var row []geom.Vec3
		for i := range section {
			p := section[len(section)-1-i]
			row = append(row, geom.V(p.X*inset, geom.Lerp(middle, p.Y, inset), p.Z))
		}
		inner = append(inner, row)
	}
	return inner
}

// loft stretches a skin over sections. Each cell takes the finish that it is given.
func (b *builder) loft(s sections, finishOf func(row, column int) finish) {
	type corner struct {
		part Part
		model.Vertex
	}
	known := map[corner]uint32{}
	for row := range len(s) - 1 {
		for column := range len(s[0]) - 1 {
			f, facing := finishOf(row, column), s.facing(row, column)
			if f == nothing || facing == (geom.Vec3{}) {
				continue
			}
			mesh := &b.Meshes[f.part]
			var quad [4]uint32
			for i, at := range s.corners(row, column) {
				c := corner{f.part, model.Vertex{At: at, Normal: s.normal(row+i/2, column+(i+1)/2%2, facing), Paint: f.paint}}
				if _, seen := known[c]; !seen {
					known[c], mesh.Vertices = uint32(len(mesh.Vertices)), append(mesh.Vertices, c.Vertex)
				}
				quad[i] = known[c]
			}
			mesh.Indices = append(mesh.Indices, quad[0], quad[1], quad[2], quad[0], quad[2], quad[3])
		}
	}
}

// all returns a function that gives every cell the same finish.
func all(f finish) func(int, int) finish { return func(int, int) finish { return f } }

// latheStep is a point of a turned shape's outline, and the finish from there to the next.
type latheStep struct {
	z, radius float32
	finish
}

// lathe makes a surface of revolution from an outline, about a pose's Z axis. Where the outline runs toward +Z, it
// faces outward.
func (b *builder) lathe(pose geom.Pose, sides int, outline ...latheStep) {
	if b.coarse {
		sides = min(sides, 8)
	}
	var s sections
	for _, o := range outline {
		ring := make([]geom.Vec3, sides+1)
		for i := range ring {
			a := 2 * math.Pi * (float32(i%sides) + 0.5) / float32(sides)
			ring[i] = pose.Apply(geom.V(o.radius*geom.Cos(a), o.radius*geom.Sin(a), o.z))
		}
		s = append(s, ring)
	}
	b.loft(s, func(row, _ int) finish { return outline[row].finish })
}

// oval returns the right half of a section, from the bottom up. Above 1, sharpness draws it toward a diamond; below, toward a box.
func (b *builder) oval(middle geom.Vec3, width, above, below, sharpness float32) []geom.Vec3 {
	points := make([]geom.Vec3, b.detail(16, 4)+1)
	bend := func(x float32) float32 { return float32(math.Pow(math.Abs(float64(x)), float64(sharpness))) }
	for i := range points {
		a, height := math.Pi*float32(i)/float32(len(points)-1), above
		if 2*i < len(points)-1 {
			height = -below
		}
		points[i] = middle.Add(geom.V(width*bend(geom.Sin(a)), height*bend(geom.Cos(a)), 0))
	}
	points[0].X, points[len(points)-1].X = middle.X, middle.X
	return points
}

// rib is a cut through a wing.
type rib struct {
	nose         geom.Vec3
	chord, thick float32
}

// wing lofts an aerofoil from its root to its tip, which lies further right or higher. Columns 0 to 3 are
// its top from the front, and 4 to 7 its underside from the back.
func (b *builder) wing(finishOf func(row, column int) finish, ribs ...rib) {
	foil := [...][2]float32{{0, 0}, {0.07, 0.3}, {0.35, 0.5}, {0.78, 0.25}, {1, 0}, {0.78, -0.2}, {0.35, -0.4}, {0.07, -0.25}, {0, 0}}
	tip := ribs[len(ribs)-1]
	span := tip.nose.Sub(ribs[0].nose)
	up := geom.V(-span.Y, span.X, 0).Unit()
	var s sections
	for _, r := range append(ribs, rib{tip.nose, tip.chord, 0}) {
		var row []geom.Vec3
		for _, p := range foil {
			row = append(row, r.nose.Add(geom.V(0, 0, p[0]*r.chord)).Along(up, p[1]*r.thick))
		}
		s = append(s, row)
	}
	b.loft(s, finishOf)
}
