//go:build cgo

package gpu

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// VertexArray says where a draw call finds its vertices and indices. The zero value is no vertex array.
type VertexArray uint32

// NewVertexArray returns a vertex array with no attributes.
func NewVertexArray() VertexArray { return VertexArray(newName(gl.GenVertexArrays)) }

// Delete frees the vertex array, but not its buffers.
func (a VertexArray) Delete() { deleteName(gl.DeleteVertexArrays, uint32(a)) }

// Attribute is the format of one field of a vertex.
type Attribute struct {
	count      int32
	kind       uint32
	bytes      uintptr
	normalised bool
}

// Floats is an attribute of n float32 values.
func Floats(n int32) Attribute { return Attribute{count: n, kind: gl.FLOAT, bytes: 4 * uintptr(n)} }

// These attributes have four bytes, which a shader reads as 0 to 255 and as 0 to 1.
var (
	FourBytes           = Attribute{count: 4, kind: gl.UNSIGNED_BYTE, bytes: 4}
	FourNormalisedBytes = Attribute{count: 4, kind: gl.UNSIGNED_BYTE, bytes: 4, normalised: true}
)

// These attributes have four bytes too: a vector of three signed 10-bit numbers, which a shader reads as -1 to 1, and two
// unsigned 16-bit numbers, which it reads as 0 to 1.
var (
	PackedVector        = Attribute{count: 4, kind: gl.INT_2_10_10_10_REV, bytes: 4, normalised: true}
	TwoNormalisedShorts = Attribute{count: 2, kind: gl.UNSIGNED_SHORT, bytes: 4, normalised: true}
)

// Layout is the format of the vertices in one buffer.
type Layout struct {
	First      uint32      // the shader location of the first attribute; the others follow
	Stride     int         // bytes from one vertex to the next
	Attributes []Attribute // in the order in which they lie in memory, with no gaps
}

// SetVertices has the vertex array read some of its attributes from a buffer.
func (a VertexArray) SetVertices(b Buffer, layout Layout) {
	gl.BindVertexArray(uint32(a))
	gl.BindBuffer(gl.ARRAY_BUFFER, b.id)
	var offset uintptr
	for i, field := range layout.Attributes {
		location := layout.First + uint32(i)
		gl.EnableVertexAttribArray(location)
		gl.VertexAttribPointerWithOffset(location, field.count, field.kind, field.normalised, int32(layout.Stride), offset)
		offset += field.bytes
	}
}

// DisableVertices turns off the attributes of a layout.
func (a VertexArray) DisableVertices(layout Layout) {
	gl.BindVertexArray(uint32(a))
	for i := range layout.Attributes {
		gl.DisableVertexAttribArray(layout.First + uint32(i))
	}
}

// ZeroAttribute makes a disabled attribute read as 0. In OpenGL 3.3 its value is undefined after any draw call in which it
// was enabled.
func ZeroAttribute(location uint32) { gl.VertexAttrib1f(location, 0) }

// SetIndices has the vertex array read 32-bit indices from a buffer.
func (a VertexArray) SetIndices(b Buffer) {
	gl.BindVertexArray(uint32(a))
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, b.id)
}

// indicesDrawn counts the vertices of every triangle submitted so far. Like the context, it belongs to one thread.
var indicesDrawn int64

// Triangles returns how many triangles have been submitted since the program started.
func Triangles() int64 { return indicesDrawn / 3 }

// Draw draws triangles from the first count vertices, without indices.
func (a VertexArray) Draw(count int) {
	gl.BindVertexArray(uint32(a))
	indicesDrawn += int64(count)
	gl.DrawArrays(gl.TRIANGLES, 0, int32(count))
}

// DrawInstanced draws several instances of the triangles in the first count indices.
func (a VertexArray) DrawInstanced(count int32, instances int) {
	gl.BindVertexArray(uint32(a))
	indicesDrawn += int64(count) * int64(instances)
	gl.DrawElementsInstanced(gl.TRIANGLES, count, gl.UNSIGNED_INT, nil, int32(instances))
}

// DrawRanges draws the triangles in one or more ranges of the indices, in one call. The offsets are in bytes.
func (a VertexArray) DrawRanges(counts []int32, offsets []uintptr) {
	gl.BindVertexArray(uint32(a))
	for _, count := range counts {
		indicesDrawn += int64(count)
	}
	gl.MultiDrawElements(gl.TRIANGLES, &counts[0], gl.UNSIGNED_INT, (*unsafe.Pointer)(unsafe.Pointer(&offsets[0])), int32(len(counts)))
}
