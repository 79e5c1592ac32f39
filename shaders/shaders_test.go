package shaders_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/shaders"
)

// Mesa forgives what other drivers do not, so the reference compiler gets a say.
func TestEveryProgramSatisfiesTheReferenceCompiler(t *testing.T) {
	if _, err := exec.LookPath("glslangValidator"); err != nil {
		t.Skip("glslangValidator is not installed")
	}
	programs, _ := filepath.Glob("*.vert")
	if len(programs) == 0 {
		t.Fatal("found no shaders")
	}
	for _, vert := range programs {
		for _, definition := range []string{"SOFT_SHADOWS 0", "SOFT_SHADOWS 1"} {
			args := []string{"-l"}
			for _, name := range []string{vert, strings.Replace(vert, ".vert", ".frag", 1)} {
				source, err := shaders.Source(name, definition)
				if err != nil {
					t.Fatal(err)
				}
				args = append(args, filepath.Join(t.TempDir(), name))
				if err := os.WriteFile(args[len(args)-1], []byte(source), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if out, err := exec.Command("glslangValidator", args...).CombinedOutput(); err != nil {
				t.Errorf("%s with %s:\n%s", vert, definition, out)
			}
		}
	}
}

func ExampleSource() {
	source, _ := shaders.Source("depth.frag", "SOFT_SHADOWS 1")
	fmt.Print(source)
	// Output:
	// #version 330 core
	// #define SOFT_SHADOWS 1
	// void main() {}
}
