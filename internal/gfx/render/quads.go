//go:build cgo

package render

import (
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
)

// quads is a sprite batch: it collects coloured, textured quads for one draw call.
type quads struct {
	array, buffer uint32
	none          uint32 // an empty vertex array, for a shader that makes up its own
	vertices      []quadVertex
}

type quadVertex struct {
	at     geom.Vec3
	u, v   float32
	colour colour.RGBA
	glow   float32
}

func newQuads() quads {
	var q quads
	gl.GenVertexArrays(1, &q.none)
	gl.GenVertexArrays(1, &q.array)
	gl.GenBuffers(1, &q.buffer)
	return q
}

func (q *quads) add(a, b, c, d quadVertex) { q.vertices = append(q.vertices, a, b, c, a, c, d) }

func (r *Renderer) drawQuads() {
	q := &r.quads
	if len(q.vertices) == 0 {
		return
	}
	gl.BindVertexArray(q.array)
	sendVertices(q.buffer, q.vertices, vertexAttributes, floats(3), floats(2), packedColour, floats(1))
	gl.Disable(gl.CULL_FACE)
	gl.DrawArrays(gl.TRIANGLES, 0, int32(len(q.vertices)))
	gl.Enable(gl.CULL_FACE)
	q.vertices = q.vertices[:0]
	r.calls++
}
