//go:build cgo

package render

import (
	"cmp"
	"image"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/scene"
)

const far = 6000 // metres to the far plane

// frameBlock is laid out as the uniform block in frame.glsl.
type frameBlock struct {
	toClip, toRay                geom.Mat4
	toShadow                     [3]geom.Mat4
	shadowTexels                 [3]float32
	lightCount                   int32
	eye                          geom.Vec3
	seconds                      float32
	sun                          geom.Vec3
	exposure                     float32
	sunlight                     geom.Vec3
	night                        float32
	zenith                       geom.Vec3
	lamps                        float32
	horizon                      geom.Vec3
	haze                         float32
	sunGlow                      geom.Vec3
	discs                        float32
	skylight                     geom.Vec3
	cloudDrift                   float32
	groundlight                  vec4
	gridOrigin, gridScale        vec4
	reliefChart                  [4]float32
	lightPositions, lightColours [16]vec4
	clusterChart, depthChart     [4]float32
}

type vec4 struct {
	geom.Vec3
	w float32
}

// frame is the uniform buffer from which all programs read the camera and the lighting.
type frame struct {
	buffer gpu.Buffer
	block  []frameBlock // It has one element. Being a separate allocation with no pointers, it may be passed to C.
	lights []scene.Light

	clusters       lightClusters
	clusterTexture gpu.Texture
}

func newFrame() frame {
	f := frame{block: make([]frameBlock, 1), buffer: gpu.NewBuffer(gpu.UniformBuffer)}
	f.upload()
	f.buffer.BindBlock(frameBinding)
	f.clusterTexture = gpu.NewTexture(gpu.Texture2D)
	f.clusterTexture.Bind(clusterUnit)
	f.clusterTexture.Upload(gpu.Image{Format: gpu.R32UI, Width: clustersASide, Height: clustersASide})
	f.clusterTexture.SetFilter(gpu.Nearest, gpu.Nearest)
	return f
}

func (f *frame) begin(s *scene.Scene, d *qualityPreset) {
	b, sky := &f.block[0], &s.Sky
	b.sun = sky.Sun
	b.sunlight = sky.Sunlight
	b.sunGlow = sky.Glow
	b.zenith = sky.Zenith
	b.horizon = sky.Horizon
	b.skylight = sky.Skylight
	b.groundlight.Vec3 = sky.Groundlight
	b.night = sky.Night
	b.lamps = sky.Lamps
	b.haze = sky.Haze
	b.cloudDrift = sky.Drift
	b.seconds = sky.Seconds
	grid := privileged.Of(s).Baked().Within
	size := grid.Size()
	b.gridOrigin.Vec3 = grid.Min
	b.gridScale.Vec3 = geom.V(1/max(size.X, 1), 1/max(size.Y, 1), 1/max(size.Z, 1))
	f.chooseLights(s, d)
}

// chooseLights keeps the nearest point lights, and assigns them to clusters.
func (f *frame) chooseLights(s *scene.Scene, d *qualityPreset) {
	eye := s.Camera.Pose.At
	f.lights = append(f.lights[:0], s.Lights...)
	slices.SortFunc(f.lights, func(p, q scene.Light) int { return cmp.Compare(p.At.Dist(eye)-p.Range, q.At.Dist(eye)-q.Range) })
	f.lights = f.lights[:min(len(f.lights), d.lights)]
	if s.Quality == scene.Low { // It has so few lights that each pixel evaluates them all.
		return
	}
	f.clusters.assign(f.lights)
	f.block[0].clusterChart = f.clusters.chart
	f.clusterTexture.Bind(clusterUnit)
	f.clusterTexture.Write(image.Rect(0, 0, clustersASide, clustersASide), gpu.R32UI, gpu.Bytes(f.clusters.masks))
}

// setView uploads the uniform block with a view's camera and point lights.
func (f *frame) setView(v *scene.View) {
	b := &f.block[0]
	half := v.High.Sub(v.Low).Scale(0.5)
	middle := v.High.Lerp(v.Low, 0.5)
	b.eye = v.Eye.At
	b.lightCount = 0
	clear(b.lightColours[:])
	if v.Moving {
		b.lightCount = int32(len(f.lights))
	}
	for i, l := range f.lights[:b.lightCount] {
		b.lightPositions[i] = vec4{l.At, 1 / max(l.Range*l.Range, 1e-6)}
		b.lightColours[i].Vec3 = l.Colour.Linear().Scale(2 * l.Strength)
	}
	b.toRay = v.Eye.Matrix().Mul(geom.Mat4{0: half.X, 5: half.Y, 8: middle.X, 9: middle.Y, 10: middle.Z})
	slope := (1/float32(far) + 1/v.Low.Z) / (1 - viewModelDepth)
	b.depthChart = [4]float32{slope, 1/float32(far) - slope}
	f.setProjection(projectionOf(v))
}

func (f *frame) setProjection(toClip geom.Mat4) {
	f.block[0].toClip = toClip
	f.upload()
}

func (f *frame) upload() {
	f.buffer.Upload(gpu.Bytes(f.block), gpu.Stream)
}

// projectionOf returns a view's projection from the world to clip space.
func projectionOf(v *scene.View) geom.Mat4 {
	near := -v.Low.Z
	size := v.High.Sub(v.Low)
	sum := v.High.Add(v.Low)
	projection := geom.Mat4{
		0: 2 * near / size.X, 5: 2 * near / size.Y, 8: sum.X / size.X, 9: sum.Y / size.Y,
		10: (far + near) / (near - far), 11: -1, 14: 2 * far * near / (near - far),
	}
	return withNearPlane(projection.Mul(v.Eye.Inverse().Matrix()), v.Clip)
}
