//go:build cgo

package render

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/gfx/gpu"
)

// quads is a sprite batch: it collects coloured, textured quads for one draw call.
type quads struct {
	array      gpu.VertexArray
	buffer     gpu.Buffer
	emptyArray gpu.VertexArray // It has no attributes, for a shader that generates its own vertices.
	vertices   []quadVertex
}

type quadVertex struct {
	at     geom.Vec3
	u, v   float32
	colour colour.RGBA
	glow   float32
	radius float32 // of a billboard, in metres
}

func newQuads() quads {
	q := quads{array: gpu.NewVertexArray(), buffer: gpu.NewBuffer(gpu.VertexBuffer), emptyArray: gpu.NewVertexArray()}
	q.array.SetVertices(q.buffer, gpu.Layout{
		Stride:     gpu.SizeOf[quadVertex](),
		Attributes: []gpu.Attribute{gpu.Floats(3), gpu.Floats(2), packedColour, gpu.Floats(1), gpu.Floats(1)},
	})
	return q
}

func (q *quads) add(a, b, c, d quadVertex) { q.vertices = append(q.vertices, a, b, c, a, c, d) }

func (r *Renderer) drawQuads() {
	q := &r.quads
	if len(q.vertices) == 0 {
		return
	}
	q.buffer.Upload(gpu.Bytes(q.vertices), gpu.Static)
	gpu.SetCulling(false)
	q.array.Draw(len(q.vertices))
	gpu.SetCulling(true)
	q.vertices = q.vertices[:0]
	r.calls++
}
