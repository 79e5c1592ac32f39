//go:build cgo

package render

import (
	"slices"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/scene"
)

const (
	largeMeshRadius  = 5       // metres of radius
	maxPooledIndices = 1 << 20 // indices; a mesh with more is worth a call of its own
)

// These are the layouts of a mesh's vertex buffers, at the locations that the vertex shaders declare.
var (
	vertexLayout = gpu.Layout{
		First: 0, Stride: gpu.SizeOf[model.Vertex](),
		Attributes: []gpu.Attribute{gpu.Floats(3), gpu.Floats(3), gpu.Floats(2), packedColour, gpu.Floats(1)},
	}
	skinLayout     = gpu.Layout{First: 5, Stride: gpu.SizeOf[model.Binding](), Attributes: []gpu.Attribute{gpu.FourBytes, gpu.Floats(4)}}
	lightmapLayout = gpu.Layout{First: 7, Stride: gpu.SizeOf[[2]float32](), Attributes: []gpu.Attribute{gpu.Floats(2)}}

	packedColour = gpu.FourNormalisedBytes // A shader reads a colour.RGBA as ABGR.
)

// mesh is the GPU copy of a scene's mesh, with the bounds that culling needs.
type mesh struct {
	array                             gpu.VertexArray // It is unused while the mesh is in the pool.
	vertices, indices, skin, lightmap gpu.Buffer
	allocation                        allocation
	revision                          int  // It is 0 until the mesh is uploaded.
	stale                             bool // whether a frame has begun since the scene replaced it

	count       int // of indices
	influences  int
	lightmapped bool
	lacksGlow   bool // whether its vertices are stampVertex
	bounds      geom.Box
	clusters    clusters
	joints      []sphere // Each bounds the vertices that its joint moves. The radius is negative if there are none.
}

type sphere struct {
	at     geom.Vec3
	radius float32
}

// mesh returns the GPU copy of a scene's mesh, and uploads it again if its revision has changed.
func (r *Renderer) mesh(handle scene.Mesh) *mesh {
	source, revision := privileged.Of(&r.scene.Meshes).Revised(handle)
	m := slot(&r.meshes, handle)
	if m.revision == revision {
		return m
	}
	m.revision = revision
	m.stale = false
	m.count = 0
	if source == nil || len(source.Indices) == 0 {
		r.pool.release(&m.allocation)
		if stamps := &privileged.Of(r.scene).Baked().Stamps; handle == stamps.Mesh && stamps.Indices > 0 {
			m.uploadStamps(r.scene)
		}
		return m
	}
	m.measure(source)
	if m.isLarge() && !m.lightmapped && len(source.Indices) <= maxPooledIndices {
		m.deleteBuffers()
		r.pool.put(&m.allocation, source)
	} else {
		r.pool.release(&m.allocation)
		m.upload(source)
	}
	return m
}

// isLarge reports whether the mesh is large enough to be culled cluster by cluster.
func (m *mesh) isLarge() bool { return m.influences == 0 && m.bounds.Size().Len() > 2*largeMeshRadius }

func (m *mesh) isPooled() bool { return m.allocation != allocation{} }

// sharesBuffers reports whether two meshes are drawn from the same vertex array.
func (m *mesh) sharesBuffers(other *mesh) bool { return m == other || m.isPooled() && other.isPooled() }

func (m *mesh) createBuffers() {
	if m.array == 0 {
		m.array = gpu.NewVertexArray()
		m.indices = gpu.NewBuffer(gpu.IndexBuffer)
		m.vertices = gpu.NewBuffer(gpu.VertexBuffer)
		m.skin = gpu.NewBuffer(gpu.VertexBuffer)
		m.lightmap = gpu.NewBuffer(gpu.VertexBuffer)
	}
}

func (m *mesh) deleteBuffers() {
	if m.array != 0 {
		m.array.Delete()
		m.indices.Delete()
		m.vertices.Delete()
		m.skin.Delete()
		m.lightmap.Delete()
		m.array = 0
	}
}

func (m *mesh) upload(source *model.Mesh) {
	m.createBuffers()
	m.indices.Upload(gpu.Bytes(source.Indices), gpu.Static)
	m.array.SetIndices(m.indices)
	m.uploadVertices(m.vertices, gpu.Bytes(source.Vertices), vertexLayout)
	m.uploadVertices(m.skin, gpu.Bytes(source.Skin), skinLayout)
	m.uploadVertices(m.lightmap, gpu.Bytes(source.Lightmap), lightmapLayout)
}

func (m *mesh) uploadVertices(buffer gpu.Buffer, data []byte, layout gpu.Layout) {
	buffer.Upload(data, gpu.Static)
	if len(data) == 0 {
		m.array.DisableVertices(layout)
		return
	}
	m.array.SetVertices(buffer, layout)
}

func (m *mesh) measure(source *model.Mesh) {
	m.lightmapped = len(source.Lightmap) > 0
	m.lacksGlow = false
	m.influences = 0
	if len(source.Skin) > 0 {
		m.influences = 1
	}
	if slices.ContainsFunc(source.Skin, func(b model.Binding) bool { return b.Weights[0] < 1 }) {
		m.influences = 4
	}
	m.clusters.reset(len(source.Indices))
	m.addBounds(source)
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

// addBounds counts a mesh's triangles as following those so far, and grows the bounds and the clusters around them.
func (m *mesh) addBounds(source *model.Mesh) {
	box := m.clusters.add(source)
	if m.count == 0 {
		m.bounds = box
	}
	m.bounds = m.bounds.Union(box)
	m.count += len(source.Indices)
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
