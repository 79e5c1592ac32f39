package view

import (
	"testing"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/base/occlusion"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/gfx/bake"
	"github.com/flinch-game/flinch/scene"
)

func TestOnlyMaterialsThatCannotBeSeenThroughOccludeAndOnlyWhileTheMapIsDrawn(t *testing.T) {
	s := &scene.Scene{}
	shader := func(text string) scene.Shader { return s.Shaders.Add(&scene.Program{GLSL: assets.GLSL{Text: text}}) }
	const opaque = 2 // how many of the finishes, from the first
	finishes := []scene.Finish{
		scene.Plain(),
		{Shader: shader("s.metal = 1.0;")},
		{Shader: shader("if (s.texel.a < 0.5) discard;")},
		{Shape: shader("v.place.y += 1.0;")},
		{Optics: assets.Optics{Transparency: 0.1}},
	}
	l := level{baked: &bake.Level{Occluders: occlusion.NewSet(nil, len(finishes))}}
	for _, finish := range finishes {
		l.occluders = append(l.occluders, s.Materials.Add(finish))
	}
	l.submitOccluders(s)
	for i, got := range privileged.Of(s).Baked().Occluders.Opaque {
		if got != (i < opaque) {
			t.Errorf("whether %+v occludes: got %v", finishes[i], got)
		}
	}
	s.Begin(640, 360)
	if privileged.Of(s).Baked().Occluders != nil {
		t.Error("the occluders outlast the frame")
	}
}

func TestAStampsBrushIsDrawnWhereverItMayOcclude(t *testing.T) {
	for quality, sizes := range detailDistance {
		if drawn := sizes*occlusion.MinSize - stampCullStride; drawn < occlusion.Reach*occlusion.MinSize {
			t.Errorf("at quality %d, the smallest occluder is drawn to only %g m", quality, drawn)
		}
	}
}
