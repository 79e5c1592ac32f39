//go:build cgo

package render

import (
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/backstage"
	"github.com/flinch-game/flinch/scene"
)

// clusterSize is how many indices of a large mesh are culled together.
const clusterSize = 3 * 24

const (
	largeMeshRadius  = 5       // metres of radius
	maxPooledIndices = 1 << 20 // indices; a mesh with more is worth a call of its own
)

// The first attribute of each buffer, as the vertex shaders number them.
const (
	vertexAttributes  = 0
	skinAttributes    = 5
	lightmapAttribute = 7
)

// mesh is the GPU copy of a scene's mesh, with the bounds that culling needs.
type mesh struct {
	array      uint32    // It is unused while the mesh is in the pool.
	buffers    [4]uint32 // vertices, indices, skin and chart
	allocation allocation
	revision   int

	count       int // of indices
	influences  int
	lightmapped bool
	bounds      geom.Box
	clusters    []geom.Box
	joints      []sphere // Each bounds the vertices that its joint moves. The radius is negative if there are none.
}

type sphere struct {
	at     geom.Vec3
	radius float32
}

// mesh returns the GPU copy of a scene's mesh, and uploads it again if its revision has changed.
func (r *Renderer) mesh(handle scene.Mesh) *mesh {
	source, revision := backstage.Of(&r.scene.Meshes).Revised(handle)
	m := slot(&r.meshes, handle)
	if m.revision == revision {
		return m
	}
	m.revision, m.count = revision, 0
	if source == nil || len(source.Indices) == 0 {
		r.pool.release(&m.allocation)
		return m
	}
	m.measure(source)
	if m.isLarge() && !m.lightmapped && len(source.Indices) <= maxPooledIndices {
		r.pool.put(&m.allocation, source)
	} else {
		r.pool.release(&m.allocation)
		m.send(source)
	}
	return m
}

// isLarge reports whether the mesh is large enough to be culled cluster by cluster.
func (m *mesh) isLarge() bool { return m.influences == 0 && m.bounds.Size().Len() > 2*largeMeshRadius }

func (m *mesh) isPooled() bool { return m.allocation != allocation{} }

func (m *mesh) send(source *model.Mesh) {
	if m.array == 0 {
		gl.GenVertexArrays(1, &m.array)
		gl.GenBuffers(int32(len(m.buffers)), &m.buffers[0])
	}
	gl.BindVertexArray(m.array)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, m.buffers[1])
	upload(gl.ELEMENT_ARRAY_BUFFER, source.Indices, gl.STATIC_DRAW)
	sendVertices(m.buffers[0], source.Vertices, vertexAttributes, vertexFields[:]...)
	sendVertices(m.buffers[2], source.Skin, skinAttributes, fourBytes, floats(4))
	sendVertices(m.buffers[3], source.Lightmap, lightmapAttribute, floats(2))
}

func (m *mesh) measure(source *model.Mesh) {
	m.count = len(source.Indices)
	m.lightmapped = len(source.Lightmap) > 0
	m.influences = 0
	if len(source.Skin) > 0 {
		m.influences = 1
	}
	if slices.ContainsFunc(source.Skin, func(b model.Binding) bool { return b.Weights[0] < 1 }) {
		m.influences = 4
	}
	m.bounds, m.clusters = geom.BoxAround(source.Vertices[source.Indices[0]].At), m.clusters[:0]
	for cluster := range slices.Chunk(source.Indices, clusterSize) {
		box := geom.BoxAround(source.Vertices[cluster[0]].At)
		for _, i := range cluster {
			box = box.Union(geom.Box{Min: source.Vertices[i].At, Max: source.Vertices[i].At})
		}
		m.bounds, m.clusters = m.bounds.Union(box), append(m.clusters, box)
	}
	m.joints = m.joints[:0]
	for i, binding := range source.Skin {
		for k, joint := range binding.Joints {
			if binding.Weights[k] <= 0 {
				continue
			}
			for len(m.joints) <= int(joint) {
				m.joints = append(m.joints, sphere{radius: -1})
			}
			m.joints[joint].include(sphere{at: source.Vertices[i].At})
		}
	}
}

// include grows the sphere until it encloses another.
func (b *sphere) include(other sphere) {
	switch apart := b.at.Dist(other.at); {
	case b.radius < 0 || apart+b.radius <= other.radius:
		*b = other
	case apart+other.radius > b.radius:
		radius := (apart + b.radius + other.radius) / 2
		*b = sphere{b.at.Lerp(other.at, (radius-b.radius)/apart), radius}
	}
}

// attribute is a field of a vertex.
type attribute struct {
	count    int32
	kind     uint32
	bytes    uintptr
	fraction bool // whether a byte stands for 0 to 1
}

func floats(n int32) attribute { return attribute{count: n, kind: gl.FLOAT, bytes: 4 * uintptr(n)} }

var (
	fourBytes    = attribute{4, gl.UNSIGNED_BYTE, 4, false}
	packedColour = attribute{4, gl.UNSIGNED_BYTE, 4, true} // a colour.RGBA, which a shader sees backward
	vertexFields = [...]attribute{floats(3), floats(3), floats(2), packedColour, floats(1)}
)

func sendVertices[V any](buffer uint32, vertices []V, first uint32, fields ...attribute) {
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	upload(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW)
	describe(vertices, first, fields...)
}

// describe tells the bound vertex array of V's fields, in order, in the bound buffer.
func describe[V any](vertices []V, first uint32, fields ...attribute) {
	var offset uintptr
	for i, field := range fields {
		if len(vertices) == 0 {
			gl.DisableVertexAttribArray(first + uint32(i))
			continue
		}
		gl.EnableVertexAttribArray(first + uint32(i))
		gl.VertexAttribPointerWithOffset(first+uint32(i), field.count, field.kind, field.fraction, int32(unsafe.Sizeof(vertices[0])), offset)
		offset += field.bytes
	}
}

func upload[T any](buffer uint32, data []T, usage uint32) {
	gl.BufferData(buffer, len(data)*int(unsafe.Sizeof(data[0])), unsafe.Pointer(unsafe.SliceData(data)), usage)
}
