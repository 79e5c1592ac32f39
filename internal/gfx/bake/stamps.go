package bake

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/scene"
)

// grains are the sizes, in metres, by which a stamp's brushes are sorted. Those under the last are left out from afar.
var grains = [...]float32{1.25, 2.5, 5, 10, math.MaxFloat32}

// Batch is the triangles of all stamps that share a material, and are of about one size.
type Batch struct {
	Material string
	Grain    float32 // no brush of it looks larger, in metres
	Copies   []Copy  // one after another in the mesh, and neighbours mostly together
}

// Copy is the part of a batch that stands in one place.
type Copy struct {
	scene.Part
	Within geom.Box
}

// stamp is one of a map's, with the charts that all its copies share.
type stamp struct {
	poses  []geom.Pose
	charts []*chart
}

// chartStamps gives the stamps one budget between them. It returns all their charts too.
func chartStamps(m *maps.Map) (stamps []stamp, all []*chart) {
	stamps = make([]stamp, len(m.Stamps))
	inParallel(len(stamps), func(i int) {
		w := newWorld(&maps.Map{Materials: m.Materials, Brushes: m.Stamps[i].Brushes, Fill: m.Fill})
		stamps[i] = stamp{m.Stamps[i].Poses, w.stampCharts()}
	})
	for _, s := range stamps {
		all = append(all, s.charts...)
	}
	share(all)
	return stamps, all
}

func (w *world) stampCharts() (charts []*chart) {
	const eyeLevel, halving = 4, 4 // metres: light is finest up to the first, and coarser by as much again for each of the second
	for i := range w.brushes {
		b := &w.brushes[i]
		for _, face := range b.Shape.Faces {
			underfoot := face.Plane.Normal.Y < -0.99 && face.Plane.Dist >= 0
			if underfoot || b.MaterialOf(face) == "" || w.hides(face) || b.isFilm() && face.Plane.Normal.Y < 0.5 {
				continue
			}
			c := w.newChart(b, face)
			c.coarseness = 1 + max(0, c.at(0.5, 0.5).Y-eyeLevel)/halving
			charts = append(charts, c)
		}
	}
	return charts
}

// isFilm reports whether only a brush's top shows, as of paint on a road.
func (b *brush) isFilm() bool { return b.bounds.Size().Y < 0.025 }

// grain returns the least of the grains that a brush fits, by the area of its broadest side.
func (b *brush) grain() float32 {
	size := b.bounds.Size()
	i, _ := slices.BinarySearch(grains[:], geom.Sqrt(max(size.X, size.Y, size.Z)*b.girth))
	return grains[i]
}

// class is what the triangles of a batch have in common.
type class struct {
	material string
	grain    float32
}

// pieces returns a stamp's triangles, in its own frame.
func (s *stamp) pieces(size image.Point) map[class]*model.Mesh {
	pieces := map[class]*model.Mesh{}
	for _, c := range s.charts {
		key := class{c.material, c.brush.grain()}
		if pieces[key] == nil {
			pieces[key] = &model.Mesh{}
		}
		c.addTo(pieces[key], size)
	}
	return pieces
}

// placed is a piece in one of its stamp's places.
type placed struct {
	piece *model.Mesh
	pose  geom.Pose
}

// stampedMesh joins every copy of every stamp, so that however many there are, each material takes one call to draw.
// As in meshOf, the materials with the least area come first.
func stampedMesh(stamps []stamp, size image.Point) (*model.Mesh, []Batch) {
	byClass, areas := map[class][]placed{}, map[string]float32{}
	var classes []class
	var vertices, indices int
	for _, s := range stamps {
		for key, piece := range s.pieces(size) {
			if byClass[key] == nil {
				classes = append(classes, key)
			}
			for _, pose := range s.poses {
				byClass[key] = append(byClass[key], placed{piece, pose})
			}
			vertices, indices = vertices+len(s.poses)*len(piece.Vertices), indices+len(s.poses)*len(piece.Indices)
		}
		for _, c := range s.charts {
			areas[c.material] += c.w * c.h * float32(len(s.poses))
		}
	}
	slices.SortFunc(classes, func(a, b class) int {
		return cmp.Or(cmp.Compare(areas[a.material], areas[b.material]), cmp.Compare(a.material, b.material), cmp.Compare(a.grain, b.grain))
	})
	mesh := &model.Mesh{Vertices: make([]model.Vertex, 0, vertices), Lightmap: make([][2]float32, 0, vertices), Indices: make([]uint32, 0, indices)}
	batches := make([]Batch, len(classes))
	for i, key := range classes {
		batches[i] = Batch{Material: key.material, Grain: key.grain}
		slices.SortStableFunc(byClass[key], func(a, b placed) int { return cmp.Compare(zOrder(a.pose.At), zOrder(b.pose.At)) })
		for _, p := range byClass[key] {
			batches[i].Copies = append(batches[i].Copies, p.addTo(mesh))
		}
	}
	return mesh, batches
}

func (p placed) addTo(mesh *model.Mesh) Copy {
	first, from := uint32(len(mesh.Vertices)), len(mesh.Indices)
	carry, turn := p.pose.Matrix(), geom.Pose{Turn: p.pose.Turn}.Matrix()
	box := geom.BoxAround(carry.Apply(p.piece.Vertices[0].At))
	for _, v := range p.piece.Vertices {
		v.At, v.Normal = carry.Apply(v.At), turn.Apply(v.Normal)
		mesh.Vertices, box = append(mesh.Vertices, v), box.Union(geom.Box{Min: v.At, Max: v.At})
	}
	for _, i := range p.piece.Indices {
		mesh.Indices = append(mesh.Indices, first+i)
	}
	mesh.Lightmap = append(mesh.Lightmap, p.piece.Lightmap...)
	return Copy{scene.Part{From: from, To: len(mesh.Indices)}, box}
}

// Runs appends the parts of a batch that are within some metres of a point.
func (b *Batch) Runs(parts []scene.Part, from geom.Vec3, metres float32) []scene.Part {
	for i := range b.Copies {
		switch c, last := &b.Copies[i], len(parts)-1; {
		case distanceTo(&c.Within, from) > metres:
		case last >= 0 && parts[last].To == c.From:
			parts[last].To = c.To
		default:
			parts = append(parts, c.Part)
		}
	}
	return parts
}
