package reflections

import (
	"image"
	"math/bits"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// These are as in atlas.glsl.
const (
	levels    = 7 // of roughness, evenly from 0 to 1
	extraSize = 8 // texels that are added to each map's side, so that the roughest is not too coarse
)

const faces = 6

// budget is what probes may cost at one quality.
type budget struct {
	probes, showing int // how many there are, and how many are active outside a fade
	captureSize     int // pixels along a side of the cube that is captured
	baseSize        int // texels along a side of the sharpest octahedral map, less extraSize; as in atlas.glsl
	// Metal is black in the first round of captures, as it has nothing to reflect yet. At low quality, nothing reflects in a
	// capture.
	rounds       int
	samples      [levels]int // for each texel of a level
	faceStrips   int         // the frames that one face of a capture is spread over
	frameSamples int         // the most that a frame spends on prefiltering
}

var budgets = [...]budget{
	scene.Low: {
		probes: 2, showing: 1, captureSize: 128, baseSize: 256, rounds: 1,
		samples: [levels]int{1, 4, 12, 16, 16, 16, 16}, faceStrips: 2, frameSamples: 25_000,
	},
	scene.Medium: {
		probes: maxProbes, showing: maxProbes, captureSize: 128, baseSize: 320, rounds: 2,
		samples: [levels]int{1, 10, 24, 40, 40, 40, 40}, faceStrips: 1, frameSamples: 100_000,
	},
	scene.High: {
		probes: maxProbes, showing: maxProbes, captureSize: 256, baseSize: 640, rounds: 2,
		samples: [levels]int{1, 12, 24, 40, 40, 40, 40}, faceStrips: 2, frameSamples: 200_000,
	},
}

// tile returns where one of a probe's octahedral maps lies in the atlas.
func (b *budget) tile(column, level int) image.Rectangle {
	halved := b.baseSize >> level
	corner := image.Pt(column*(b.baseSize+extraSize), 2*(b.baseSize-halved)+extraSize*level)
	return image.Rect(0, 0, halved+extraSize, halved+extraSize).Add(corner)
}

func (b *budget) atlasFormat(columns int) scene.TargetFormat {
	return scene.TargetFormat{Size: columns * (b.baseSize + extraSize), Height: 2*b.baseSize + extraSize*levels}
}

// atlas holds each probe as a column of octahedral maps, one for each level of roughness. A shader can then choose its
// probes for each pixel, which it cannot do among cube maps.
type atlas struct {
	*budget
	texture   scene.Target
	cube      scene.Target // what a capture sees, before it is prefiltered
	prefilter scene.Shader
}

func (a *atlas) prepare(s *scene.Scene) {
	a.texture = s.Targets.Add(scene.TargetFormat{})
	a.cube = s.Targets.Add(scene.TargetFormat{Cube: true})
	a.prefilter = s.Shaders.Add(program([]scene.Uniform{{Name: "capture", Target: a.cube}}, "atlas.glsl", "prefilter.glsl"))
}

func (a *atlas) resize(s *scene.Scene, b *budget) {
	const smallestMip = 2 // pixels a side
	a.budget = b
	s.Targets.Set(a.texture, b.atlasFormat(b.probes))
	s.Targets.Set(a.cube, scene.TargetFormat{Size: b.captureSize, Levels: bits.Len(uint(b.captureSize / smallestMip)), Cube: true, HDR: true})
}

// appendCapture appends the passes that capture the view from a point into a column. If they are sliced, each is small
// enough for one frame.
func (a *atlas) appendCapture(passes []scene.Pass, at geom.Vec3, column int, sliced bool) []scene.Pass {
	strips := 1
	if sliced {
		strips = a.faceStrips
	}
	for face := range faces {
		whole := scene.CubeView(at, face)
		for strip := range strips {
			area := image.Rect(a.captureSize*strip/strips, 0, a.captureSize*(strip+1)/strips, a.captureSize)
			passes = append(passes, scene.Pass{Into: a.cube, Face: face, Area: area, View: crop(whole, area, image.Pt(a.captureSize, a.captureSize))})
		}
	}
	for level, samples := range a.samples {
		tile := a.tile(column, level)
		rows := tile.Dy()
		if sliced {
			rows = a.frameSamples / (samples * tile.Dx())
		}
		values := [4]float32{float32(column), float32(level), float32(samples), float32(a.captureSize)}
		for y := tile.Min.Y; y < tile.Max.Y; y += rows {
			band := image.Rect(tile.Min.X, y, tile.Max.X, y+rows).Intersect(tile)
			passes = append(passes, scene.Pass{Into: a.texture, Area: band, Shader: a.prefilter, Values: values})
		}
	}
	return passes
}
