//go:build cgo

package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// queue is a frame's objects, in the order in which they are drawn.
type queue struct {
	held, static, moving, clear []item
	rows                        []vec4 // of all instances, as placing.glsl reads them
	batch                       batch
	least                       map[scene.Material]float32 // scratch, for bulks
}

// item is an object that is ready to be culled and drawn.
type item struct {
	*scene.Object
	mesh     *mesh
	part     scene.Part
	ball     ball    // in the world
	from, to int     // its rows
	order    int     // as submitted
	bulk     float32 // the size of its mesh, or in the pool of the smallest with its material
}

func newQueue() (q queue) {
	gl.GenBuffers(1, &q.batch.buffer)
	q.batch.allocate() // Some drivers take the size of a binding from the buffer as it is bound.
	gl.BindBufferBase(gl.UNIFORM_BUFFER, instanceBinding, q.batch.buffer)
	q.least = map[scene.Material]float32{}
	return q
}

func (r *Renderer) gather() {
	q := &r.queue
	q.held = q.held[:0]
	q.static = q.static[:0]
	q.moving = q.moving[:0]
	q.clear = q.clear[:0]
	q.rows = q.rows[:0]
	for i := range r.scene.Objects {
		o, list := &r.scene.Objects[i], &q.moving
		m := r.mesh(o.Mesh)
		r.yield()
		part := scene.Part{From: max(0, o.Part.From), To: min(m.count, cmp.Or(o.Part.To, m.count))}
		if part.To <= part.From {
			continue
		}
		if finish := r.scene.Materials.Get(o.Material); o.Held {
			list = &q.held
		} else if finish.Transparency > 0 {
			list = &q.clear
		} else if o.Static {
			list = &q.static
		}
		it := item{Object: o, mesh: m, part: part, order: i, bulk: m.bounds.Size().Len()}
		q.place(&it)
		if list == &q.clear && o.Part != (scene.Part{}) && m.influences == 0 {
			source := r.scene.Meshes.Get(o.Mesh)
			it.narrow(source)
		}
		*list = append(*list, it)
	}
	q.sortSolids(q.static)
	q.sortSolids(q.moving)
	eye := r.scene.Camera.Pose.At
	slices.SortFunc(q.clear, func(a, b item) int {
		return cmp.Or(cmp.Compare(b.ball.at.Dist(eye), a.ball.at.Dist(eye)), a.order-b.order)
	})
}

// sortSolids brings together what can share a call. What is small goes first, as it is likely to hide some of what is large.
func (q *queue) sortSolids(items []item) {
	clear(q.least)
	for _, it := range items {
		if it.mesh.isPooled() {
			q.least[it.Material] = min(it.bulk, cmp.Or(q.least[it.Material], it.bulk))
		}
	}
	for i := range items {
		if it := &items[i]; it.mesh.isPooled() {
			it.bulk = q.least[it.Material]
		}
	}
	slices.SortFunc(items, func(a, b item) int {
		switch {
		case a.bulk != b.bulk:
			return cmp.Compare(a.bulk, b.bulk)
		case a.mesh != b.mesh:
			return cmp.Or(cmp.Compare(a.mesh.bounds.Size().Len(), b.mesh.bounds.Size().Len()), cmp.Compare(a.Mesh, b.Mesh))
		}
		return cmp.Or(cmp.Compare(a.part.From, b.part.From), cmp.Compare(a.Material, b.Material), a.order-b.order)
	})
}

// place works out an item's rows, and the ball around it.
func (q *queue) place(it *item) {
	it.from = len(q.rows)
	q.rows = append(q.rows, vec4{it.Flash.Linear(), float32(it.Flash&0xff) / 255})
	toWorld := it.Pose.Matrix()
	if it.mesh.influences == 0 {
		q.addRows(&toWorld)
		it.ball = ball{it.Pose.Apply(it.mesh.bounds.Centre()), it.mesh.bounds.Size().Len() / 2}
	} else {
		it.ball.radius = -1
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
			it.ball.include(ball{at, around.radius * geom.Sqrt(max(x.Dot(x), y.Dot(y), z.Dot(z)))})
		}
	}
	it.to = len(q.rows)
}

// narrow shrinks an item's ball from its mesh to its part, so that parts sort by their own distance.
func (it *item) narrow(source *model.Mesh) {
	box := geom.BoxAround(source.Vertices[source.Indices[it.part.From]].At)
	for _, i := range source.Indices[it.part.From:it.part.To] {
		box = box.Union(geom.BoxAround(source.Vertices[i].At))
	}
	it.ball = ball{it.Pose.Apply(box.Centre()), box.Size().Len() / 2}
}

func (q *queue) addRows(m *geom.Mat4) {
	for i := range 3 {
		q.rows = append(q.rows, vec4{geom.V(m[i], m[4+i], m[8+i]), m[12+i]})
	}
}
