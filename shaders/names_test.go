package shaders_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/shaders"
)

// The engine took most of these names after its first release, when a hook was free to use them.
const namesakes = `struct Lighting {
    vec3 tone;
};
const float depthChart = 2.0;
vec3 fromSRGB(vec3 c) { return c * c; }
  vec3 saturateSoftly (vec3 c)
{
    return c / (1.0 + c);
}
vec3 refracted = vec3(0.5), unused;
float inCascades(float x) { return x; }
vec3 tone() { return Lighting(saturateSoftly(fromSRGB(refracted))).tone * inCascades(depthChart) * night; }
`

func TestAHookMayDefineNamesThatTheEngineHas(t *testing.T) {
	if _, err := exec.LookPath("glslangValidator"); err != nil {
		t.Skip("glslangValidator is not installed")
	}
	hook := func(function string) assets.GLSL { return assets.GLSL{Name: "own.glsl", Text: namesakes + function} }
	environment := hook("vec3 environment(vec3 place, vec3 way, float roughness) { return tone() * bareEnvironment(way, roughness); }")
	for kind, hooks := range map[string]shaders.Hooks{
		"material":    {Material: hook("void material(inout Surface s) { s.colour = tone(); }")},
		"shape":       {Shape: hook("void shape(inout Vertex v) { v.colour = tone() * tint; }")},
		"environment": {Environment: environment},
		"both":        {Environment: environment, Material: hook("#define grain 0.5\nvoid material(inout Surface s) { s.colour = tone() * grain; }")},
	} {
		for quality, name := range []string{"simple", "surface"} {
			vertex, fragment := shaders.Program(name, shaders.Variant{Quality: quality, Shiny: true, Refracting: quality > 0}, hooks)
			if out, err := linkWithReferenceCompiler(t, vertex, fragment); err != nil {
				t.Errorf("%s with hooks (%s): %.2000s", name, kind, out)
			}
		}
	}
}

func linkWithReferenceCompiler(t *testing.T, vertex, fragment shaders.Source) ([]byte, error) {
	dir := t.TempDir()
	first, second := filepath.Join(dir, "a.vert"), filepath.Join(dir, "a.frag")
	if err := errors.Join(os.WriteFile(first, []byte(vertex.Text), 0o600), os.WriteFile(second, []byte(fragment.Text), 0o600)); err != nil {
		t.Fatal(err)
	}
	return exec.Command("glslangValidator", "-l", first, second).CombinedOutput()
}
