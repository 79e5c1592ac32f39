//go:build cgo

package render

import (
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
)

// quads gathers coloured quadrilaterals, to be drawn in one call.
type quads struct {
	array, buffer uint32
	none          uint32 // an empty vertex array, for a shader that makes up its own
	corners       []corner
}

type corner struct {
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

func (q *quads) add(a, b, c, d corner) { q.corners = append(q.corners, a, b, c, a, c, d) }

func (r *Renderer) drawQuads() {
	q := &r.quads
	if len(q.corners) == 0 {
		return
	}
	gl.BindVertexArray(q.array)
	sendVertices(q.buffer, q.corners, vertexAttributes, floats(3), floats(2), packedColour, floats(1))
	gl.Disable(gl.CULL_FACE)
	gl.DrawArrays(gl.TRIANGLES, 0, int32(len(q.corners)))
	gl.Enable(gl.CULL_FACE)
	q.corners = q.corners[:0]
	r.calls++
}
