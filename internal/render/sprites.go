//go:build cgo

package render

import (
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// sprites gathers coloured quadrilaterals, and draws them in one call.
type sprites struct {
	array, buffer uint32
	none          uint32 // an empty vertex array, for a shader that makes up its own
	corners       []corner
}

type corner struct {
	at     geom.Vec3
	u, v   float32
	colour colour.RGBA
}

func newSprites() sprites {
	var s sprites
	gl.GenVertexArrays(1, &s.none)
	gl.GenVertexArrays(1, &s.array)
	gl.GenBuffers(1, &s.buffer)
	gl.BindVertexArray(s.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, s.buffer)
	layOut[corner](floats(3), floats(2), packedColour)
	return s
}

func (s *sprites) add(a, b, c, d corner) { s.corners = append(s.corners, a, b, c, a, c, d) }

func (s *sprites) flush() {
	if len(s.corners) == 0 {
		return
	}
	gl.BindVertexArray(s.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, s.buffer)
	upload(gl.ARRAY_BUFFER, s.corners, gl.STREAM_DRAW)
	gl.DrawArrays(gl.TRIANGLES, 0, int32(len(s.corners)))
	s.corners = s.corners[:0]
}

func (r *Renderer) drawGlows(s *scene.Scene, held bool) {
	gl.UseProgram(r.glow.id)
	for _, g := range s.Glows {
		if g.Held == held {
			r.sprites.addGlow(g, s.Camera.Pose.At)
		}
	}
	r.sprites.flush()
}

// addGlow adds a ribbon that faces the eye, with a cap on each end.
func (s *sprites) addGlow(g scene.Glow, eye geom.Vec3) {
	side := g.From.Sub(eye).Cross(g.To.Sub(g.From)).Unit()
	if side == (geom.Vec3{}) {
		side, _ = g.From.Sub(eye).Unit().Tangents()
	}
	// rung returns the two corners across the ribbon, some radii beyond one of its ends.
	rung := func(end geom.Vec3, beyond float32) (left, right corner) {
		ray := end.Sub(eye)
		// Drawn nearer and smaller, it looks the same but does not cut into the wall that it lies on.
		nearer := max(0.5, 1-g.Radius/max(ray.Len(), 1e-3))
		radius := g.Radius * nearer
		middle := eye.Along(ray, nearer).Along(side.Cross(ray).Unit(), beyond*radius)
		return corner{middle.Along(side, -radius), beyond, -1, g.Colour}, corner{middle.Along(side, radius), beyond, 1, g.Colour}
	}
	a, b := rung(g.From, -1)
	c, d := rung(g.From, 0)
	e, f := rung(g.To, 0)
	h, i := rung(g.To, 1)
	s.add(a, b, d, c)
	s.add(c, d, f, e)
	s.add(e, f, i, h)
}
