//go:build cgo

package render

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/internal/gfx/gpu"
)

// pool is a shared vertex and index buffer for large meshes without a skin or a lightmap, such as terrain chunks, so that
// one call can draw many.
type pool struct {
	array    gpu.VertexArray
	vertices sharedBuffer[model.Vertex]
	indices  sharedBuffer[uint32]
	shifted  []uint32 // scratch
}

// allocation is a mesh's ranges in the pool. It is zero for a mesh that is not pooled.
type allocation struct{ vertices, indices span }

func (p *pool) put(b *allocation, source *model.Mesh) {
	if p.array == 0 {
		p.array = gpu.NewVertexArray()
		p.vertices.kind = gpu.VertexBuffer
		p.indices.kind = gpu.IndexBuffer
	}
	p.vertices.put(&b.vertices, source.Vertices)
	p.shifted = appendShifted(p.shifted[:0], source.Indices, b.vertices.from)
	p.indices.put(&b.indices, p.shifted)
	// Either buffer may have been replaced by a larger one.
	p.array.SetIndices(p.indices.buffer)
	p.array.SetVertices(p.vertices.buffer, vertexLayout)
}

func (p *pool) release(b *allocation) {
	p.vertices.release(b.vertices)
	p.indices.release(b.indices)
	*b = allocation{}
}

// isSparse reports whether the pool is large and mostly unused, as it is after a landscape.
func (p *pool) isSparse() bool {
	const minCapacity = 1 << 16 // vertices
	return p.vertices.capacity > minCapacity && p.vertices.used() < p.vertices.capacity/4
}

// free deletes the buffers. No mesh may be left in them.
func (p *pool) free() {
	p.array.Delete()
	p.vertices.buffer.Delete()
	p.indices.buffer.Delete()
	*p = pool{}
}

// sharedBuffer is a GPU buffer that is suballocated, and grows on demand.
type sharedBuffer[T any] struct {
	spanAllocator
	kind     gpu.BufferKind
	buffer   gpu.Buffer
	capacity int
}

func (s *sharedBuffer[T]) put(place *span, data []T) {
	const corners = 3 // Spans begin at multiples of three, so that gl_VertexID % 3 is the same as in the original mesh.
	*place = s.reallocate(*place, (len(data)+corners-1)/corners*corners)
	if s.end > s.capacity {
		s.grow(s.end + s.end/4)
	}
	s.buffer.Write(place.from*gpu.SizeOf[T](), gpu.Bytes(data))
}

// grow replaces the buffer with a larger one that has the same contents.
func (s *sharedBuffer[T]) grow(capacity int) {
	larger := gpu.NewBuffer(s.kind)
	larger.Allocate(capacity*gpu.SizeOf[T](), gpu.Static)
	if s.capacity > 0 {
		larger.CopyFrom(s.buffer, s.capacity*gpu.SizeOf[T]())
		s.buffer.Delete()
	}
	s.buffer = larger
	s.capacity = capacity
}
