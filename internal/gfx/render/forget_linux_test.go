//go:build cgo

package render

import (
	"bytes"
	"maps"
	"testing"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/scene"
)

func TestAnotherSceneWithTheSameHandlesIsDrawnAsItselfAndReusesPrograms(t *testing.T) {
	r, warnings := newRenderer(t)
	draw := func(rgb string, y float32) []byte {
		r.ForgetScene()
		s := &scene.Scene{}
		finish := scene.Plain()
		finish.Shader = s.Shaders.Add(&scene.Program{GLSL: assets.GLSL{Name: "a.glsl", Text: "void material(inout Surface s) { s.colour = vec3(" + rgb + "); }"}})
		return pictureOf(t, r, s, scene.Object{Mesh: s.Meshes.Add(wall(40, y)), Material: s.Materials.Add(finish)})
	}
	first := draw("1, 0, 0", 0)
	objects := r.Objects()
	if bytes.Equal(draw("1, 0, 0", 3), first) || !maps.Equal(r.Objects(), objects) {
		t.Errorf("with another mesh the picture is the same, or there were %v, and are %v", objects, r.Objects())
	}
	if bytes.Equal(draw("0, 0, 1", 0), first) {
		t.Error("with another shader the picture is the same")
	}
	draw("1, 0, 0", 0)
	if !bytes.Equal(draw("1, 0, 0", 0), first) || !maps.Equal(r.Objects(), objects) || len(*warnings) > 0 {
		t.Errorf("the first picture does not come back, or there were %v, and are %v; it said %q", objects, r.Objects(), *warnings)
	}
}
