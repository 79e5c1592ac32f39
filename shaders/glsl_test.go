package shaders_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/reflections"
	"github.com/flinch-game/flinch/plugins/terrain"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/shaders"
)

// variants returns each variant that differs in something that a program's text asks about.
func variants(name string, hooks shaders.Hooks) (all []shaders.Variant) {
	vertex, fragment := shaders.Program(name, shaders.Variant{}, hooks)
	for i := range 3 * 3 << 6 {
		asks := func(macro string) bool { return strings.Count(vertex.Text+fragment.Text, macro) > 2 }
		on := func(macro string, bit int) bool { return asks(macro) && i/9>>bit&1 == 1 }
		v := shaders.Variant{
			ToneMap: on("TONE_MAP", 0), Lightmapped: on("LIGHTMAPPED", 1), Textured: on("TEXTURED", 2),
			Bumped: on("BUMPED", 3), Shiny: on("SHINY", 4), Starry: on("STARRY", 5), Relief: on("RELIEF", 1),
			Distant: on("BEYOND_SHADOWS", 3), PerVertex: on("PER_VERTEX", 3) && i/9&0b10110 == 0,
			Refracting: on("REFRACTING", 3), Soft: on("SOFT_PARTICLES", 1), Scaled: on("SCALED_INPUT", 1), Luma: on("LUMA_OUTPUT", 2),
		}
		if asks("QUALITY") {
			v.Quality = i % 3
		}
		if asks("INFLUENCES") {
			v.Influences = []int{0, 1, 4}[i/3%3]
		}
		if !slices.Contains(all, v) {
			all = append(all, v)
		}
	}
	return all
}

// builtInHooks returns the ways in which the built-in materials and plugins change a program.
func builtInHooks(t *testing.T) map[string][]shaders.Hooks {
	var surface, paint []shaders.Hooks
	for _, m := range assets.Materials() {
		if hooks := (shaders.Hooks{Material: m.Shader}); !slices.Contains(surface, hooks) {
			surface = append(surface, hooks)
		}
	}
	namesakes := assets.GLSL{Name: "namesakes.glsl", Text: `const float grain = 0.5, pattern = 2.0, shade = 1.0;
float sky(float bumped) { return grain * pattern * shade * bumped * night; }
void material(inout Surface s) { s.metal = sky(s.uv.x + s.place.y); }`}
	surface = append(surface, shaders.Hooks{Material: namesakes})
	s := &scene.Scene{}
	if err := reflections.Plugin().Present(&plugins.Client{Scene: s}); err != nil {
		t.Fatal(err)
	}
	for i := range s.Shaders.Len() {
		if p := s.Shaders.Get(scene.Shader(i + 1)); strings.Contains(p.Text, "vec4 paint(") {
			paint = append(paint, shaders.Hooks{Paint: p.GLSL})
		} else {
			surface = append(surface, shaders.Hooks{Environment: p.GLSL})
		}
	}
	return map[string][]shaders.Hooks{"surface": surface, "simple": surface, "paint": paint}
}

// Mesa forgives what other drivers do not, so the reference compiler gets a say.
func TestEveryVariantSatisfiesTheReferenceCompiler(t *testing.T) {
	if _, err := exec.LookPath("glslangValidator"); err != nil {
		t.Skip("glslangValidator is not installed")
	}
	programs, _ := filepath.Glob("*.frag")
	if len(programs) == 0 {
		t.Fatal("found no shaders")
	}
	hooksOf := builtInHooks(t)
	for _, file := range programs {
		name := strings.TrimSuffix(filepath.Base(file), ".frag")
		t.Run(name, func(t *testing.T) {
			dir, written := t.TempDir(), []string{}
			all := slices.Concat(hooksOf[name], []shaders.Hooks{{}})
			for n, hooks := range all {
				every := variants(name, hooks)
				for i, v := range every {
					if share := len(all); len(every) > 2*share && i%share != n {
						continue // the hooks deal the variants out among them
					}
					vertex, fragment := shaders.Program(name, v, hooks)
					for _, stage := range [][2]string{{"vert", vertex.Text}, {"frag", fragment.Text}} {
						written = append(written, filepath.Join(dir, fmt.Sprint(len(written), ".", stage[0])))
						if err := os.WriteFile(written[len(written)-1], []byte(stage[1]), 0o600); err != nil {
							t.Fatal(err)
						}
					}
				}
			}
			for _, args := range [][]string{written, {"-l", written[0], written[1]}} {
				if out, err := exec.Command("glslangValidator", args...).CombinedOutput(); err != nil {
					t.Fatalf("%.2000s", out[max(0, strings.Index(string(out), "ERROR")):])
				}
			}
		})
	}
}

func TestTheTerrainsShadersSatisfyTheReferenceCompiler(t *testing.T) {
	if _, err := exec.LookPath("glslangValidator"); err != nil {
		t.Skip("glslangValidator is not installed")
	}
	s := plugintest.New(t, "", terrain.Plugin()).Show().Scene
	file := func(shader scene.Shader) (f assets.GLSL) {
		if p := s.Shaders.Get(shader); p != nil {
			f = p.GLSL
		}
		return f
	}
	for i := range s.Materials.Len() {
		finish := s.Materials.Get(scene.Material(i + 1))
		for quality, name := range []string{"simple", "surface"} {
			vertex, fragment := shaders.Program(name, shaders.Variant{Quality: quality, Relief: true}, shaders.Hooks{Material: file(finish.Shader), Shape: file(finish.Shape)})
			if out, err := linkWithReferenceCompiler(t, vertex, fragment); err != nil {
				t.Fatalf("%s with %s: %.2000s", name, file(finish.Shape).Name, out)
			}
		}
	}
}

func TestEachDriversComplaintIsTracedToItsFileAndLine(t *testing.T) {
	own := assets.GLSL{Name: "rust.glsl", Text: "#version 330\nvoid material(inout Surface s) {\n    slip;\n}\n"}
	_, source := shaders.Program("surface", shaders.Variant{}, shaders.Hooks{Material: own})
	n := 1 + slices.Index(strings.Split(source.Text, "\n"), "    slip;")
	for _, format := range []string{
		"0:1(1): warning: harmless\n0:%d(5): error: what is slip?\n", "0(%d) : error what is slip?\n", "ERROR: 0:%d: what is slip?\nERROR: 1 compilation errors.",
	} {
		if file, line, problem := source.Explain(fmt.Sprintf(format, n)); file != "rust.glsl" || line != 3 || problem != "what is slip?" {
			t.Errorf("%q: got %s:%d: %s", format, file, line, problem)
		}
	}
	if file, _, problem := source.Explain("out of\nmemory\n"); file != "" || problem != "out of memory" {
		t.Errorf("got %q in %q", problem, file)
	}
}

func ExampleProgram() {
	own := assets.GLSL{Name: "gilt.glsl", Text: "void material(inout Surface s) { s.metal = 1.0; }"}
	_, fragment := shaders.Program("surface", shaders.Variant{Quality: 2, Shiny: true}, shaders.Hooks{Material: own})
	lines := strings.Split(strings.TrimSpace(fragment.Text), "\n")
	fmt.Printf("%s\n%s\n", lines[0], lines[len(lines)-1])
	// Output:
	// #version 330 core
	// void material(inout Surface s) { s.metal = 1.0; }
}
