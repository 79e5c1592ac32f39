//go:build cgo

package render

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/flinch-game/flinch/assets/model"
)

// pool is a shared vertex and index buffer for large meshes without a skin or a lightmap, such as terrain chunks, so that
// one call can draw many.
type pool struct {
	array    uint32
	vertices sharedBuffer[model.Vertex]
	indices  sharedBuffer[uint32]
	shifted  []uint32 // scratch
}

// allocation is a mesh's ranges in the pool. It is zero for a mesh that is not pooled.
type allocation struct{ vertices, indices span }

func (p *pool) put(b *allocation, source *model.Mesh) {
	p.vertices.put(&b.vertices, source.Vertices)
	p.shifted = p.shifted[:0]
	for _, i := range source.Indices {
		p.shifted = append(p.shifted, i+uint32(b.vertices.from))
	}
	p.indices.put(&b.indices, p.shifted)
	if p.array == 0 {
		gl.GenVertexArrays(1, &p.array)
	}
	gl.BindVertexArray(p.array) // as the buffers may be new
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, p.indices.buffer)
	gl.BindBuffer(gl.ARRAY_BUFFER, p.vertices.buffer)
	describe(source.Vertices, vertexAttributes, vertexFields[:]...)
}

func (p *pool) release(b *allocation) {
	p.vertices.release(b.vertices)
	p.indices.release(b.indices)
	*b = allocation{}
}

// sharedBuffer is a GPU buffer that is suballocated, and grows on demand.
type sharedBuffer[T any] struct {
	spanAllocator
	buffer   uint32
	capacity int
}

func (s *sharedBuffer[T]) put(place *span, data []T) {
	size := int(unsafe.Sizeof(data[0]))
	const corners = 3 // Spans begin at multiples of three, so that gl_VertexID % 3 is the same as in the original mesh.
	*place = s.reallocate(*place, (len(data)+corners-1)/corners*corners)
	if s.end > s.capacity {
		old, kept := s.buffer, s.capacity
		s.capacity = s.end + s.end/4
		gl.GenBuffers(1, &s.buffer)
		gl.BindBuffer(gl.COPY_WRITE_BUFFER, s.buffer)
		gl.BufferData(gl.COPY_WRITE_BUFFER, s.capacity*size, nil, gl.STATIC_DRAW)
		if kept > 0 {
			gl.BindBuffer(gl.COPY_READ_BUFFER, old)
			gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, 0, 0, kept*size)
			gl.DeleteBuffers(1, &old)
		}
	}
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, s.buffer)
	gl.BufferSubData(gl.COPY_WRITE_BUFFER, place.from*size, len(data)*size, unsafe.Pointer(&data[0]))
}
