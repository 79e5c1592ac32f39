package shaders_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/shaders"
)

// The renderer falls back to the original silently, so only this notices a program that has lost its flat uniforms.
func TestEveryProgramLinksWithFlatUniforms(t *testing.T) {
	if _, err := exec.LookPath("glslangValidator"); err != nil {
		t.Skip("glslangValidator is not installed")
	}
	for name, all := range builtInHooks(t) {
		for _, hooks := range all {
			vertex, fragment := shaders.WithFlatUniforms(shaders.Program(name, shaders.Variant{Quality: 1, Shiny: true}, hooks))
			if !strings.Contains(fragment.Text, "flat in vec3 flat_eye;") || strings.Contains(fragment.Text, "place - eye") {
				t.Fatalf("%s still reads the uniform eye", name)
			}
			first, second := filepath.Join(t.TempDir(), "a.vert"), filepath.Join(t.TempDir(), "a.frag")
			for file, text := range map[string]string{first: vertex.Text, second: fragment.Text} {
				if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if out, err := exec.Command("glslangValidator", "-l", first, second).CombinedOutput(); err != nil {
				t.Errorf("%s: %.2000s", name, out)
			}
		}
	}
}
