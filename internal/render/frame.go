//go:build cgo

package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

const mostLights = 8

// frameBlock is laid out as the uniform block in frame.glsl.
type frameBlock struct {
	toClip, toShadow geom.Mat4
	eye              geom.Vec3
	seconds          float32
	sun              geom.Vec3
	shadowTexel      float32
	sunlight         geom.Vec3
	lightCount       int32
	lightPlaces      [mostLights]vec4
	lightColours     [mostLights]vec4
}

type vec4 struct {
	geom.Vec3
	w float32
}

// frame is the buffer that all programs read the camera and the light from.
type frame struct {
	buffer uint32
	block  []frameBlock // just one
	lights []scene.Light
}

func newFrame() frame {
	f := frame{block: make([]frameBlock, 1)}
	gl.GenBuffers(1, &f.buffer)
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, f.buffer)
	return f
}

func (f *frame) begin(s *scene.Scene) {
	b := &f.block[0]
	b.eye, b.seconds, b.sun = s.Camera.Pose.At, s.Sky.Seconds, s.Sky.Sun
	// The lower the sun, the more air it shines through, and the warmer its light.
	b.sunlight = geom.V(2.5, 1.6, 0.75).Lerp(geom.V(1.7, 1.5, 1.15), geom.Clamp(1.3*b.sun.Y, 0, 1))

	f.lights = append(f.lights[:0], s.Lights...)
	slices.SortFunc(f.lights, func(p, q scene.Light) int {
		return cmp.Compare(p.At.Dist(b.eye)-p.Range, q.At.Dist(b.eye)-q.Range)
	})
	b.lightCount = int32(min(len(f.lights), mostLights))
	for i, l := range f.lights[:b.lightCount] {
		b.lightPlaces[i] = vec4{l.At, 1 / max(l.Range*l.Range, 1e-6)}
		b.lightColours[i].Vec3 = l.Colour.Linear().Scale(2 * l.Strength)
	}
}

// project sends the block to the shaders, for a pass with that projection.
func (f *frame) project(toClip geom.Mat4) {
	f.block[0].toClip = toClip
	upload(gl.UNIFORM_BUFFER, f.block, gl.STREAM_DRAW)
}
