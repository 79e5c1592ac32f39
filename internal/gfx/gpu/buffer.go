//go:build cgo

package gpu

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Buffer is a block of GPU memory. The zero value is no buffer.
type Buffer struct {
	id   uint32
	kind BufferKind
}

// BufferKind says what a buffer holds.
type BufferKind uint32

// The kinds of buffer. Indices are written through the copy target, since binding them as indices would change
// whichever vertex array is bound.
const (
	VertexBuffer  BufferKind = gl.ARRAY_BUFFER
	IndexBuffer   BufferKind = gl.COPY_WRITE_BUFFER
	UniformBuffer BufferKind = gl.UNIFORM_BUFFER
)

// Usage tells the driver how often a buffer's contents change.
type Usage uint32

// The usages.
const (
	Static Usage = gl.STATIC_DRAW
	Stream Usage = gl.STREAM_DRAW
)

// Bytes returns the memory of a slice, without copying it. T must hold no pointers.
func Bytes[T any](data []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(data))), len(data)*SizeOf[T]())
}

// SizeOf returns the size of a T in bytes.
func SizeOf[T any]() int {
	var element T
	return int(unsafe.Sizeof(element))
}

func pointerTo(data []byte) unsafe.Pointer {
	if len(data) == 0 {
		return nil
	}
	return unsafe.Pointer(&data[0])
}

// NewBuffer returns a buffer with no storage yet.
func NewBuffer(kind BufferKind) Buffer {
	return Buffer{newName(gl.GenBuffers), kind}
}

// Delete frees the buffer.
func (b Buffer) Delete() { deleteName(gl.DeleteBuffers, b.id) }

// Allocate gives the buffer new, undefined storage. Draw calls in flight keep the old, so no write waits for them
// (buffer orphaning).
func (b Buffer) Allocate(bytes int, usage Usage) {
	gl.BindBuffer(uint32(b.kind), b.id)
	gl.BufferData(uint32(b.kind), bytes, nil, uint32(usage))
}

// Upload gives the buffer new storage that holds a copy of the data.
func (b Buffer) Upload(data []byte, usage Usage) {
	gl.BindBuffer(uint32(b.kind), b.id)
	gl.BufferData(uint32(b.kind), len(data), pointerTo(data), uint32(usage))
}

// Write overwrites a part of the buffer, from an offset in bytes.
func (b Buffer) Write(offset int, data []byte) {
	gl.BindBuffer(uint32(b.kind), b.id)
	gl.BufferSubData(uint32(b.kind), offset, len(data), pointerTo(data))
}

// CopyFrom copies the first bytes of another buffer to the start of this one.
func (b Buffer) CopyFrom(source Buffer, bytes int) {
	gl.BindBuffer(gl.COPY_READ_BUFFER, source.id)
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id)
	gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, 0, 0, bytes)
}

// BindBlock attaches a uniform buffer to a binding point. Give the buffer its storage first, as some drivers take the
// size of the binding from the buffer at this moment.
func (b Buffer) BindBlock(binding uint32) { gl.BindBufferBase(gl.UNIFORM_BUFFER, binding, b.id) }
