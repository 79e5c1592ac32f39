package bake

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/occlusion"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/scene"
)

// sizeClasses are the sizes, in metres, by which a stamp's brushes are grouped. All but the last class are culled by
// distance.
var sizeClasses = [...]float32{1.25, 2.5, 5, 10, math.MaxFloat32}

// Batch is the triangles of all stamps that share a material, and are of about one size.
type Batch struct {
	Material string
	Grain    float32 // the size class, in metres: no brush of the batch looks larger
	Copies   []Copy  // one after another in the mesh, and neighbours mostly together
}

// Copy is the part of a batch that stands in one place.
type Copy struct {
	scene.Part
	Within geom.Box
}

// stamp is a prefab that the map places many times. All its copies share its lightmap charts.
type stamp struct {
	poses  []geom.Pose
	charts []*chart
}

// chartStamps makes the lightmap charts of all stamps, within one shared texel budget.
func chartStamps(m *maps.Map) (stamps []stamp, all []*chart) {
	stamps = make([]stamp, len(m.Stamps))
	inParallel(len(stamps), func(i int) {
		w := newWorld(&maps.Map{Materials: m.Materials, Brushes: m.Stamps[i].Brushes, Fill: m.Fill})
		stamps[i] = stamp{m.Stamps[i].Poses, w.stampCharts()}
	})
	for _, s := range stamps {
		all = append(all, s.charts...)
	}
	fitTexelBudget(all)
	return stamps, all
}

func (w *world) stampCharts() (charts []*chart) {
	const eyeLevel, halving = 4, 4 // metres; texels are finest up to eyeLevel, and grow by their own size with each halving above it
	for i := range w.brushes {
		b := &w.brushes[i]
		for _, face := range b.Shape.Faces {
			underfoot := face.Plane.Normal.Y < -0.99 && face.Plane.Dist >= 0
			if underfoot || b.MaterialOf(face) == "" || w.hides(face) || b.isOverlay() && face.Plane.Normal.Y < 0.5 {
				continue
			}
			c := w.newChart(b, face)
			c.coarseness = 1 + max(0, c.at(0.5, 0.5).Y-eyeLevel)/halving
			charts = append(charts, c)
		}
	}
	return charts
}

// isOverlay reports whether a brush is so thin that only its top shows, like a road marking.
func (b *brush) isOverlay() bool { return b.bounds.Size().Y < 0.025 }

// size returns the square root of the area of a brush's broadest side, in metres.
func (b *brush) size() float32 {
	sides := b.bounds.Size()
	return geom.Sqrt(max(sides.X, sides.Y, sides.Z) * b.midExtent)
}

// grain returns a brush's size class.
func (b *brush) grain() float32 {
	i, _ := slices.BinarySearch(sizeClasses[:], b.size())
	return sizeClasses[i]
}

// batchKey is what the triangles of a batch have in common.
type batchKey struct {
	material string
	grain    float32
}

// pieces returns a stamp's triangles in its local space, grouped by batch.
func (s *stamp) pieces(size image.Point) map[batchKey]*model.Mesh {
	pieces := map[batchKey]*model.Mesh{}
	ordered := slices.Clone(s.charts)
	slices.SortStableFunc(ordered, func(a, b *chart) int { return a.side() - b.side() })
	for _, c := range ordered {
		key := batchKey{c.material, c.brush.grain()}
		if pieces[key] == nil {
			pieces[key] = &model.Mesh{}
		}
		c.addTo(pieces[key], size)
	}
	return pieces
}

// placed is a piece at one of its stamp's poses.
type placed struct {
	piece *model.Mesh
	pose  geom.Pose
}

// StampedMesh is the mesh of all stamps, in all their places. It holds each piece once, and generates the copies on demand.
type StampedMesh struct {
	Vertices, Indices int // in all the copies
	copies            []placed
}

// Chunks yields the mesh in order, in parts whose indices refer to their own vertices. Each is valid until the next.
func (s StampedMesh) Chunks(yield func(*model.Mesh) bool) {
	const chunkVertices = 1 << 14
	var chunk model.Mesh
	for i, p := range s.copies {
		p.addTo(&chunk)
		if len(chunk.Vertices) < chunkVertices && i < len(s.copies)-1 {
			continue
		}
		if !yield(&chunk) {
			return
		}
		chunk = model.Mesh{Vertices: chunk.Vertices[:0], Indices: chunk.Indices[:0], Lightmap: chunk.Lightmap[:0]}
	}
}

// add appends a copy of a piece, and returns where it lies.
func (s *StampedMesh) add(p placed) Copy {
	toWorld := p.pose.Matrix()
	box := geom.BoxAround(toWorld.Apply(p.piece.Vertices[0].At))
	for i := range p.piece.Vertices {
		at := toWorld.Apply(p.piece.Vertices[i].At)
		box = box.Union(geom.Box{Min: at, Max: at})
	}
	from := s.Indices
	s.copies = append(s.copies, p)
	s.Vertices += len(p.piece.Vertices)
	s.Indices += len(p.piece.Indices)
	return Copy{scene.Part{From: from, To: s.Indices}, box}
}

// stampedMesh joins every copy of every stamp, so that however many there are, each material takes one call to draw.
// As in meshOf, the materials with the least area come first.
func stampedMesh(stamps []stamp, size image.Point) (StampedMesh, []Batch) {
	byClass := map[batchKey][]placed{}
	areas := map[string]float32{}
	var classes []batchKey
	for _, s := range stamps {
		for key, piece := range s.pieces(size) {
			if byClass[key] == nil {
				classes = append(classes, key)
			}
			for _, pose := range s.poses {
				byClass[key] = append(byClass[key], placed{piece, pose})
			}
		}
		for _, c := range s.charts {
			areas[c.material] += c.w * c.h * float32(len(s.poses))
		}
	}
	slices.SortFunc(classes, func(a, b batchKey) int {
		return cmp.Or(cmp.Compare(areas[a.material], areas[b.material]), cmp.Compare(a.material, b.material), cmp.Compare(a.grain, b.grain))
	})
	var mesh StampedMesh
	batches := make([]Batch, len(classes))
	for i, key := range classes {
		batches[i] = Batch{Material: key.material, Grain: key.grain}
		slices.SortStableFunc(byClass[key], func(a, b placed) int { return cmp.Compare(mortonCode(a.pose.At), mortonCode(b.pose.At)) })
		for _, p := range byClass[key] {
			batches[i].Copies = append(batches[i].Copies, mesh.add(p))
		}
	}
	return mesh, batches
}

func (p placed) addTo(mesh *model.Mesh) {
	first := uint32(len(mesh.Vertices))
	toWorld, turn := p.pose.Matrix(), geom.Pose{Turn: p.pose.Turn}.Matrix()
	for _, v := range p.piece.Vertices {
		v.At, v.Normal = toWorld.Apply(v.At), turn.Apply(v.Normal)
		mesh.Vertices = append(mesh.Vertices, v)
	}
	for _, i := range p.piece.Indices {
		mesh.Indices = append(mesh.Indices, first+i)
	}
	mesh.Lightmap = append(mesh.Lightmap, p.piece.Lightmap...)
}

// Runs appends the index ranges of the batch's copies that lie within some metres of a point, and merges adjacent ones.
func (b *Batch) Runs(parts []scene.Part, from geom.Vec3, metres float32) []scene.Part {
	for i := range b.Copies {
		switch c, last := &b.Copies[i], len(parts)-1; {
		case occlusion.Distance(&c.Within, from) > metres:
		case last >= 0 && parts[last].To == c.From:
			parts[last].To = c.To
		default:
			parts = append(parts, c.Part)
		}
	}
	return parts
}
