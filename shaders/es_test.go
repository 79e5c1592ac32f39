package shaders_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/shaders"
)

func TestAScreenPassIsValidGLSLES(t *testing.T) {
	if _, err := exec.LookPath("glslangValidator"); err != nil {
		t.Skip("glslangValidator is not installed")
	}
	text, err := os.ReadFile("../examples/nightvision/nightvision.glsl")
	if err != nil {
		t.Fatal(err)
	}
	asES := func(s shaders.Source) shaders.Source {
		s.Text = strings.Replace(s.Text, "#version 330 core", "#version 300 es\nprecision highp float;\nprecision highp int;", 1)
		return s
	}
	for _, scaled := range []bool{false, true} {
		hooks := shaders.Hooks{Paint: assets.GLSL{Name: "nightvision.glsl", Text: string(text)}}
		vertex, fragment := shaders.Program("screenpass", shaders.Variant{Scaled: scaled}, hooks)
		if out, err := linkWithReferenceCompiler(t, asES(vertex), asES(fragment)); err != nil {
			t.Errorf("%.2000s", out)
		}
	}
}
