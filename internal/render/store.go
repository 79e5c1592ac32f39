//go:build cgo

package render

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/scene"
)

// store keeps OpenGL's copies of a scene's meshes and textures, and renews each when its revision changes.
type store struct {
	meshes     map[scene.Mesh]*mesh
	textures   map[scene.Texture]*texture
	filter     int32
	anisotropy float32
}

type mesh struct {
	array    uint32
	buffers  [2]uint32 // vertices and indices
	count    int32
	revision int
}

type texture struct {
	id       uint32
	revision int
}

func newStore() store {
	return store{meshes: map[scene.Mesh]*mesh{}, textures: map[scene.Texture]*texture{}}
}

func (st *store) setFilter(filter int32, anisotropy float32) {
	st.filter, st.anisotropy = filter, anisotropy
	for _, t := range st.textures {
		t.revision = -1
	}
}

func (st *store) drawMesh(s *scene.Scene, handle scene.Mesh) {
	source, revision := s.Meshes.Get(handle)
	if source == nil || len(source.Indices) == 0 {
		return
	}
	m := st.meshes[handle]
	if m == nil {
		m = newMesh()
		st.meshes[handle] = m
	}
	gl.BindVertexArray(m.array)
	if m.revision != revision {
		gl.BindBuffer(gl.ARRAY_BUFFER, m.buffers[0])
		upload(gl.ARRAY_BUFFER, source.Vertices, gl.STATIC_DRAW)
		upload(gl.ELEMENT_ARRAY_BUFFER, source.Indices, gl.STATIC_DRAW)
		m.count, m.revision = int32(len(source.Indices)), revision
	}
	gl.DrawElements(gl.TRIANGLES, m.count, gl.UNSIGNED_INT, nil)
}

func newMesh() *mesh {
	m := &mesh{}
	gl.GenVertexArrays(1, &m.array)
	gl.GenBuffers(2, &m.buffers[0])
	gl.BindVertexArray(m.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, m.buffers[0])
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, m.buffers[1])
	layOut[model.Vertex](floats(3), floats(3), floats(2), packedColour, floats(1))
	return m
}

// bindTexture binds a scene's texture, or a white one for the zero handle.
func (st *store) bindTexture(s *scene.Scene, handle scene.Texture) {
	source, revision := s.Textures.Get(handle)
	t := st.textures[handle]
	if t == nil {
		t = &texture{revision: -1}
		gl.GenTextures(1, &t.id)
		st.textures[handle] = t
	}
	gl.BindTexture(gl.TEXTURE_2D, t.id)
	if t.revision == revision {
		return
	}
	t.revision = revision
	if source == nil || source.Rect.Empty() {
		source = &image.RGBA{Pix: []uint8{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
	}
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(source.Stride/4))
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(source.Rect.Dx()), int32(source.Rect.Dy()), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(source.Pix))
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	gl.GenerateMipmap(gl.TEXTURE_2D)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, st.filter)
	gl.TexParameterf(gl.TEXTURE_2D, gl.TEXTURE_MAX_ANISOTROPY, st.anisotropy) // an extension; without it, nothing happens
}

// attribute is a field of a vertex.
type attribute struct {
	count int32
	kind  uint32
	bytes uintptr
}

func floats(n int32) attribute { return attribute{n, gl.FLOAT, 4 * uintptr(n)} }

// packedColour is a colour.RGBA, which a shader sees backward.
var packedColour = attribute{4, gl.UNSIGNED_BYTE, 4}

// layOut tells the bound vertex array of V's fields, in order.
func layOut[V any](fields ...attribute) {
	var vertex V
	var offset uintptr
	for i, field := range fields {
		gl.EnableVertexAttribArray(uint32(i))
		gl.VertexAttribPointerWithOffset(uint32(i), field.count, field.kind, true, int32(unsafe.Sizeof(vertex)), offset)
		offset += field.bytes
	}
}

func upload[T any](buffer uint32, data []T, usage uint32) {
	gl.BufferData(buffer, len(data)*int(unsafe.Sizeof(data[0])), unsafe.Pointer(unsafe.SliceData(data)), usage)
}
