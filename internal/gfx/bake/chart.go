package bake

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/occlusion"
	"github.com/flinch-game/flinch/scene"
)

const (
	texelBudget  = 220_000
	minTexelSize = 0.125 // metres
	maxChartSide = 1024  // texels of one chart
)

// chart is a lightmap chart: a face, and the rectangle of texels that covers it. The centres of the outermost texels lie on
// the rectangle's edges.
type chart struct {
	world      *world
	brush      *brush
	face       geom.Face
	material   string
	origin     geom.Vec3 // of the rectangle
	u, v       geom.Vec3 // unit vectors along its sides
	w, h       float32   // metres
	coarseness float32
	texels     image.Rectangle
}

// at returns the point at a share of the way along each side.
func (c *chart) at(s, t float32) geom.Vec3 { return c.origin.Along(c.u, s*c.w).Along(c.v, t*c.h) }

// charts returns a chart for each visible face. They have sizes, but are not yet packed into the atlas.
func (w *world) charts() (charts []*chart) {
	for i := range w.brushes {
		b := &w.brushes[i]
		for _, face := range w.faces(b) {
			if b.Ball || b.MaterialOf(face) == "" || w.hides(face) {
				continue
			}
			c := w.newChart(b, face)
			// Scenery, the tops of towers and the underside of the world are seen from afar, if at all.
			middle := c.at(0.5, 0.5)
			c.coarseness = (1 + occlusion.Distance(&w.arena, middle)/8) * max(1, geom.Abs(c.v.Y)*c.h/8, geom.Sqrt(c.w*c.h)/70)
			if !b.Solid && c.w*c.h > 400 || face.Plane.Normal.Y < -0.9 && middle.Y <= w.solid.Min.Y+0.01 {
				c.coarseness *= 8
			}
			if w.shell.facesOutside(face, middle) {
				c.coarseness *= 30
			}
			charts = append(charts, c)
		}
	}
	fitTexelBudget(charts)
	return charts
}

// fitTexelBudget sizes charts to fit one budget of texels.
func fitTexelBudget(charts []*chart) {
	var need float32
	for _, c := range charts {
		need += c.w * c.h / (c.coarseness * c.coarseness)
	}
	// A thin face needs two rows however small its area, so many such can overrun the budget.
	texel := max(minTexelSize, geom.Sqrt(need/texelBudget))
	for measure(charts, texel) > 2*texelBudget+4*len(charts) {
		texel *= 1.5
	}
}

// measure sizes the charts for a texel size in metres, and returns their total number of texels.
func measure(charts []*chart, texel float32) (total int) {
	for _, c := range charts {
		count := func(metres float32) int { return min(2+int(metres/(texel*c.coarseness)), maxChartSide) }
		c.texels.Max = image.Pt(count(c.w), count(c.h))
		total += c.texels.Dx() * c.texels.Dy()
	}
	return total
}

// hides reports whether a face lies within one other brush, or flat against it.
func (w *world) hides(face geom.Face) bool {
	var middle geom.Vec3
	for _, corner := range face.Corners {
		middle = middle.Along(corner, 1/float32(len(face.Corners)))
	}
	points := make([]geom.Vec3, len(face.Corners))
	for i, corner := range face.Corners {
		points[i] = corner.Along(middle.Sub(corner).Unit(), 0.002).Along(face.Plane.Normal, 0.002)
	}
	return w.within(points...) != nil
}

func (w *world) newChart(b *brush, face geom.Face) *chart {
	c := &chart{world: w, brush: b, face: face, material: b.MaterialOf(face)}
	c.u, c.v = face.Plane.Normal.Tangents()
	var box geom.Box
	for _, corner := range face.Corners {
		off := corner.Sub(face.Corners[0])
		box = box.Union(geom.BoxAround(geom.V(off.Dot(c.u), off.Dot(c.v), 0)))
	}
	c.origin = face.Corners[0].Along(c.u, box.Min.X).Along(c.v, box.Min.Y)
	c.w, c.h = max(box.Size().X, 1e-3), max(box.Size().Y, 1e-3)
	return c
}

// pack lays the charts out in the lightmap atlas by shelf packing, tallest first, and returns the size of the atlas.
func pack(charts []*chart) (size image.Point) {
	area := 0
	size = image.Pt(1, 1) // even with no charts
	for _, c := range charts {
		area += c.texels.Dx() * c.texels.Dy()
		size.X = max(size.X, c.texels.Dx())
	}
	size.X = max(size.X, 1+int(1.2*math.Sqrt(float64(area))))
	slices.SortStableFunc(charts, func(a, b *chart) int { return b.texels.Dy() - a.texels.Dy() })
	var next image.Point
	for _, c := range charts {
		if next.X+c.texels.Dx() > size.X {
			next = image.Pt(0, size.Y)
		}
		c.texels = c.texels.Add(next)
		next.X, size.Y = c.texels.Max.X, max(size.Y, c.texels.Max.Y)
	}
	return size
}

// sharesPartWith reports whether two charts can be drawn together. Those of two transparent brushes cannot, as the renderer
// sorts them by distance.
func (c *chart) sharesPartWith(other *chart) bool {
	return c.material == other.material && (c.brush == other.brush || !c.brush.clear)
}

// side numbers the six directions along the axes, from 1, and returns the one that a face looks in. It is 0 for a slanted
// face, and for a transparent brush's, which stay together.
func (c *chart) side() int {
	const minCosine = 1 - 1e-6
	n := c.face.Plane.Normal
	if c.brush.clear {
		return 0
	}
	return 1 + slices.IndexFunc([]float32{n.X, n.Z, -n.X, -n.Z, n.Y, -n.Y}, func(cosine float32) bool { return cosine > minCosine })
}

// meshOf joins the faces into one mesh. They are sorted by material, side and position, so that the renderer can cull them
// in runs. The materials with the least area come first, as they are likely to occlude the others.
func meshOf(charts []*chart, size image.Point) (*model.Mesh, []Part) {
	areas := map[string]float32{}
	for _, c := range charts {
		areas[c.material] += c.w * c.h
	}
	ordered := slices.Clone(charts)
	slices.SortStableFunc(ordered, func(a, b *chart) int {
		if p, q := a.material, b.material; p != q {
			return cmp.Or(cmp.Compare(areas[p], areas[q]), cmp.Compare(p, q))
		}
		return cmp.Or(a.side()-b.side(), cmp.Compare(mortonCode(a.brush.bounds.Centre()), mortonCode(b.brush.bounds.Centre())))
	})
	mesh := &model.Mesh{}
	parts := []Part{}
	for i, c := range ordered {
		if i == 0 || !c.sharesPartWith(ordered[i-1]) {
			parts = append(parts, Part{scene.Part{From: len(mesh.Indices)}, c.material})
		}
		c.addTo(mesh, size)
		parts[len(parts)-1].To = len(mesh.Indices)
	}
	return mesh, parts
}

// addTo appends the face to a mesh, with lightmap coordinates for an atlas of the given size.
func (c *chart) addTo(mesh *model.Mesh, size image.Point) {
	c.brush.AddFace(mesh, c.face)
	for i, corner := range c.face.Corners {
		off := corner.Sub(c.origin)
		x := float32(c.texels.Min.X) + 0.5 + off.Dot(c.u)/c.w*float32(c.texels.Dx()-1)
		y := float32(c.texels.Min.Y) + 0.5 + off.Dot(c.v)/c.h*float32(c.texels.Dy()-1)
		mesh.Lightmap = append(mesh.Lightmap, [2]float32{x / float32(size.X), y / float32(size.Y)})
		if c.brush.Ball { // A stamp has too many balls for real spheres, so they only get smooth normals.
			mesh.Vertices[len(mesh.Vertices)-len(c.face.Corners)+i].Normal = corner.Sub(c.brush.bounds.Centre()).Unit()
		}
	}
}

// mortonCode returns a point's position along the Z-order curve over the ground, in cells of two metres.
func mortonCode(p geom.Vec3) (order uint32) {
	x, z := uint32(int32(p.X/2)+1<<12), uint32(int32(p.Z/2)+1<<12)
	for bit := range 13 {
		order |= x>>bit&1<<(2*bit) | z>>bit&1<<(2*bit+1)
	}
	return order
}
