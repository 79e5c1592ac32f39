package weapons

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// meshBuilder builds the flat-shaded meshes of the view model.
type meshBuilder struct{ *model.Mesh }

// outline is a convex polygon in a plane.
type outline [][2]float32

// These cross-sections are anticlockwise, within a unit square.
var (
	hexagon = outline{{0.5, 0}, {0.32, 0.5}, {-0.32, 0.5}, {-0.5, 0}, {-0.32, -0.5}, {0.32, -0.5}}
	octagon = outline{{0.5, -0.24}, {0.5, 0.24}, {0.26, 0.5}, {-0.26, 0.5}, {-0.5, 0.24}, {-0.5, -0.24}, {-0.26, -0.5}, {0.26, -0.5}}
)

// ring returns the corners of a cross-section that has a centre and two axes, each as long as the section is that way.
func (o outline) ring(centre, x, y geom.Vec3) []geom.Vec3 {
	corners := make([]geom.Vec3, len(o))
	for i, p := range o {
		corners[i] = centre.Along(x, p[0]).Along(y, p[1])
	}
	return corners
}

// face adds a convex polygon, which is anticlockwise from outside.
func (b meshBuilder) face(paint model.Paint, corners ...geom.Vec3) {
	var area geom.Vec3
	first := uint32(len(b.Vertices))
	for i := 2; i < len(corners); i++ {
		area = area.Add(corners[i-1].Sub(corners[0]).Cross(corners[i].Sub(corners[0])).Scale(1e4))
		b.Indices = append(b.Indices, first, first+uint32(i-1), first+uint32(i))
	}
	normal := area.Unit()
	for _, at := range corners {
		b.Vertices = append(b.Vertices, model.Vertex{At: at, Normal: normal, Paint: shaded(paint, normal)})
	}
}

// shaded bakes a key light from above and behind into a paint. Without it, facets would merge under the even light of
// shadow and night.
func shaded(paint model.Paint, normal geom.Vec3) model.Paint {
	const darkest = 0.3 // the share of black in a face that is turned away
	if paint.Glow == 0 {
		key := geom.V(-0.35, 0.85, 0.4)
		paint.Colour = paint.Colour.Mix(colour.Ink, darkest*geom.Ease(0.9, -0.4, normal.Dot(key)))
	}
	return paint
}

// band joins two rings, which are anticlockwise as seen from beyond the second.
func (b meshBuilder) band(paint model.Paint, from, to []geom.Vec3) {
	for i := range from {
		next := (i + 1) % len(from)
		b.face(paint, from[i], from[next], to[next], to[i])
	}
}

// node is a cross-section of a tube, in metres. Its paints cover the tube from there to the next node.
type node struct {
	at            geom.Vec3
	width, height float32
	paint         model.Paint
	back          model.Paint // of the facet at the top of the section, if it differs
	crumple       float32     // how far the corners stray along the tube, as the folds of cloth do
}

func nodeAt(at geom.Vec3, width, height float32, paint model.Paint) node {
	return node{at: at, width: width, height: height, paint: paint}
}

func (n node) backed(back model.Paint) node {
	n.back = back
	return n
}

// tube sweeps a cross-section through some nodes, and closes both ends. Widths lie as nearly along across as they can.
func (b meshBuilder) tube(section outline, across geom.Vec3, nodes ...node) {
	var previous []geom.Vec3
	for i, n := range nodes {
		in := n.at.Sub(nodes[max(i-1, 0)].at).Unit()
		out := nodes[min(i+1, len(nodes)-1)].at.Sub(n.at).Unit()
		tangent := in.Add(out).Unit()
		y := tangent.Cross(across).Unit()
		ring := section.ring(n.at, y.Cross(tangent).Scale(n.width), y.Scale(n.height))
		for k := range ring {
			ring[k] = ring[k].Along(tangent, n.crumple*geom.Sin(1.6*float32(k)+2.2*float32(i)))
		}
		if i == 0 {
			b.face(n.paint, reversed(ring)...)
		} else {
			b.segment(section, nodes[i-1], previous, ring)
		}
		previous = ring
	}
	b.face(nodes[len(nodes)-1].paint, previous...)
}

// segment adds the part of a tube that starts at a node. Crumpled facets are far from flat, so they are split in two.
func (b meshBuilder) segment(section outline, n node, from, to []geom.Vec3) {
	for i := range from {
		next, paint := (i+1)%len(from), n.paint
		if section[i][1]+section[next][1] == 1 {
			paint = cmp.Or(n.back, paint)
		}
		if n.crumple == 0 {
			b.face(paint, from[i], from[next], to[next], to[i])
			continue
		}
		b.face(paint, from[i], from[next], to[next])
		b.face(paint, from[i], to[next], to[i])
	}
}

func reversed(ring []geom.Vec3) []geom.Vec3 {
	ring = slices.Clone(ring)
	slices.Reverse(ring)
	return ring
}
