//go:build cgo

package render

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/occlusion"
	"github.com/flinch-game/flinch/scene"
)

// queue is the render queue: a frame's objects, sorted into the order in which they are drawn.
type queue struct {
	viewModel, static, moving, transparent []item
	transparentViewModel                   []item                     // in the order submitted
	rows                                   []vec4                     // the instance data of all items, as instancing.glsl reads it
	minSize                                map[scene.Material]float32 // scratch, for sortOpaque
}

// item is an object that is ready to be culled and drawn.
type item struct {
	*scene.Object
	mesh     *mesh
	part     scene.Part
	sphere   sphere   // its bounds, in world space
	bounds   geom.Box // likewise
	shaped   bool     // whether a shader moves its vertices, so that it may show outside its bounds
	anyOrder bool     // whether it is an opaque part of the map, whose clusters may be drawn in any order
	from, to int      // its range in queue.rows
	order    int      // as submitted
	sortSize float32  // the size of its mesh or, if that is pooled, of the smallest pooled mesh with its material
}

func newQueue() queue { return queue{minSize: map[scene.Material]float32{}} }

func (q *queue) reset() {
	q.viewModel = q.viewModel[:0]
	q.transparentViewModel = q.transparentViewModel[:0]
	q.static = q.static[:0]
	q.moving = q.moving[:0]
	q.transparent = q.transparent[:0]
	q.rows = q.rows[:0]
}

// add queues the scene's object at an index, which has the given mesh.
func (q *queue) add(s *scene.Scene, index int, m *mesh) {
	o := &s.Objects[index]
	part := scene.Part{From: max(0, o.Part.From), To: min(m.count, cmp.Or(o.Part.To, m.count))}
	if part.To <= part.From {
		return
	}
	it := item{Object: o, mesh: m, part: part, order: index, sortSize: m.bounds.Size().Len()}
	finish := s.Materials.Get(o.Material)
	it.shaped = finish.Shape != 0
	q.addInstance(&it)
	switch {
	case o.Held && s.Materials.Get(o.Material).Transparency > 0:
		q.transparentViewModel = append(q.transparentViewModel, it)
	case o.Held:
		q.viewModel = append(q.viewModel, it)
	case finish.Transparency > 0:
		if o.Part != (scene.Part{}) && m.influences == 0 {
			it.boundPart(s.Meshes.Get(o.Mesh))
		}
		q.transparent = append(q.transparent, it)
	case o.Static:
		it.anyOrder = m.lightmapped
		q.static = append(q.static, it)
	default:
		q.moving = append(q.moving, it)
	}
}

// sort orders opaque items for batching, and transparent ones from back to front.
func (q *queue) sort(eye geom.Vec3) {
	q.sortOpaque(q.static)
	q.sortOpaque(q.moving)
	slices.SortFunc(q.transparent, func(a, b item) int {
		switch {
		case a.Overlay && !b.Overlay:
			return 1
		case b.Overlay && !a.Overlay:
			return -1
		}
		return cmp.Or(cmp.Compare(b.sphere.at.Dist(eye), a.sphere.at.Dist(eye)), a.order-b.order)
	})
}

// sortOpaque groups the items that can share a draw call. Small meshes go first, as they are likely to occlude parts of
// large ones.
func (q *queue) sortOpaque(items []item) {
	clear(q.minSize)
	for _, it := range items {
		if it.mesh.isPooled() {
			q.minSize[it.Material] = min(it.sortSize, cmp.Or(q.minSize[it.Material], it.sortSize))
		}
	}
	for i := range items {
		if it := &items[i]; it.mesh.isPooled() {
			it.sortSize = q.minSize[it.Material]
		}
	}
	slices.SortFunc(items, func(a, b item) int {
		switch {
		case a.sortSize != b.sortSize:
			return cmp.Compare(a.sortSize, b.sortSize)
		case a.mesh != b.mesh:
			return cmp.Or(cmp.Compare(a.mesh.bounds.Size().Len(), b.mesh.bounds.Size().Len()), cmp.Compare(a.Mesh, b.Mesh))
		}
		return cmp.Or(cmp.Compare(a.part.From, b.part.From), cmp.Compare(a.Material, b.Material), a.order-b.order)
	})
}

// addInstance appends an item's instance data (its flash colour, then its matrices), and computes its bounds.
func (q *queue) addInstance(it *item) {
	it.from = len(q.rows)
	q.rows = append(q.rows, vec4{it.Flash.Linear(), float32(it.Flash&0xff) / 255})
	toWorld := it.Pose.Matrix()
	if it.mesh.influences == 0 {
		q.addRows(&toWorld)
		it.sphere = sphere{it.Pose.Apply(it.mesh.bounds.Centre()), it.mesh.bounds.Size().Len() / 2}
		it.bounds = occlusion.Placed(it.mesh.bounds, it.Pose)
	} else {
		it.sphere.radius = -1
	}
	for j, around := range it.mesh.joints {
		m := toWorld
		if j < len(it.Joints) {
			m = toWorld.Mul(it.Joints[j])
		}
		q.addRows(&m)
		if around.radius >= 0 {
			x := geom.V(m[0], m[1], m[2])
			y := geom.V(m[4], m[5], m[6])
			z := geom.V(m[8], m[9], m[10])
			at := geom.V(m[12], m[13], m[14]).Along(x, around.at.X).Along(y, around.at.Y).Along(z, around.at.Z)
			it.include(sphere{at, around.radius * geom.Sqrt(max(x.Dot(x), y.Dot(y), z.Dot(z)))})
		}
	}
	it.to = len(q.rows)
}

// include grows an item's bounds until they enclose a sphere.
func (it *item) include(s sphere) {
	box := geom.BoxAround(s.at).Grown(geom.V(s.radius, s.radius, s.radius))
	if it.sphere.radius < 0 {
		it.bounds = box
	}
	it.bounds = it.bounds.Union(box)
	it.sphere.include(s)
}

// boundPart shrinks an item's bounds from the whole mesh to its part, so that parts sort by their own distance.
func (it *item) boundPart(source *model.Mesh) {
	box := it.mesh.partBounds(source, it.part)
	it.sphere = sphere{it.Pose.Apply(box.Centre()), box.Size().Len() / 2}
	it.bounds = occlusion.Placed(box, it.Pose)
}

func (q *queue) addRows(m *geom.Mat4) {
	for i := range 3 {
		q.rows = append(q.rows, vec4{geom.V(m[i], m[4+i], m[8+i]), m[12+i]})
	}
}
